#include "cli/grammar/command_line.hpp"

int main(int argc, char** argv) { return hullwalk::farm::CommandLine().run(argc, argv); }
