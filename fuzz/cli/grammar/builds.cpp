// The commands that build subjects.

#include "cli/grammar/command_line.hpp"

namespace hullwalk::farm {

void CommandLine::add_build_options(CLI::App* sub) {
  sub->add_option("--matrix", common_.matrix_file, "The matrix file (default: ci/matrix.toml)")
      ->type_name("FILE");
  add_jobs(sub);
  add_limits(sub);
}

void CommandLine::add_matrix() {
  CLI::App* sub = add("matrix", "Build the subject in many ways, and compare its answers",
                      "Examples:\n  hullwalk matrix --list\n"
                      "  hullwalk matrix --cell gcc-O2 --cell gcc-O0-x87 --flips",
                      matrix_command, matrix_);
  repeatable(sub, "--cell", matrix_.cells, "NAME", "Only this cell");
  repeatable(sub, "--subject", matrix_.planners, "PLANNER", "Only this planner");
  repeatable(sub, "--only", matrix_.only, "FILE", "Play this file, and no other scenes");
  sub->add_option("--paths", matrix_.paths, "Generated paths for each planner")
      ->type_name("N")
      ->check(from_to(0, 1e8));
  sub->add_option("--seed", matrix_.seed, "Of the generated scenes")
      ->type_name("N")
      ->check(from_to(0, 1.8446744073709552e19));
  sub->add_flag("--require", matrix_.require, "A cell that cannot run here is an error");
  sub->add_flag("--flips", matrix_.flips,
                "File scenes that a float planner gets right in one build and wrong in another");
  sub->add_flag("--list", matrix_.list, "Only list the cells, and what each lacks here");
  sub->add_flag("--packages", matrix_.packages, "Only print the packages that they lack");
  add_build_options(sub);
}

void CommandLine::add_bisect() {
  CLI::App* sub = add("bisect", "Name the flag, the file or the commit behind a failure",
                      "Examples:\n  hullwalk bisect flags CASE --good gcc-O0-x87 --bad gcc-O2\n"
                      "  hullwalk bisect files CASE --good gcc-O0-x87 --bad gcc-O2\n"
                      "  hullwalk bisect commits CASE --good v1.0 --bad HEAD\n"
                      "  hullwalk bisect commits scenes/ --good v1.0 --bad HEAD --max-length +2%",
                      bisect_command, bisect_);
  sub->add_option("WHAT", bisect_.kind, "flags, files or commits")
      ->type_name("")
      ->required()
      ->check(CLI::IsMember({"flags", "files", "commits"}).description(""));
  sub->add_option("CASE", bisect_.cases, "Cases of the suite, scene files or folders of them")
      ->type_name("")
      ->required();
  sub->add_option("--good", bisect_.good, "A cell, or for commits a revision, that passes")
      ->type_name("END");
  sub->add_option("--bad", bisect_.bad, "One that fails")->type_name("END");
  sub->add_option("--cell", bisect_.cell,
                  "Where commits are built (default: the case's, or the first)")
      ->type_name("NAME");
  sub->add_option("--subject", bisect_.subject,
                  "The planner (default: the case's, or any that turns)")
      ->type_name("PLANNER");
  sub->add_option("--max-length", bisect_.max_length,
                  "Bad is a longer mean path: cells, or +N% over good")
      ->type_name("LIMIT");
  sub->add_option("--max-work", bisect_.max_work,
                  "Bad is more mean work: a count, or +N% over good")
      ->type_name("LIMIT");
  sub->add_flag("--answers", bisect_.answers, "Bad is any answer that differs from the good end's");
  add_build_options(sub);
}

}  // namespace hullwalk::farm
