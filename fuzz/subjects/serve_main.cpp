// hullwalk-subject: serves one planner over the subject protocol. It needs only the standard
// library and no exceptions, so that any compiler and target can build it.

#include <iostream>
#include <string_view>
#include <vector>

#include "subjects/planner_subject.hpp"
#include "subjects/server.hpp"

namespace hullwalk::farm {
namespace {

int run(const std::vector<std::string_view>& arguments) {
  const bool report_work = arguments.size() == 2 && arguments[1] == "--work";
  const bool only_hashes = arguments.size() == 2 && arguments[1] == "--hashes";
  const bool help = arguments.size() == 1 && (arguments[0] == "--help" || arguments[0] == "-h");
  if (!help && (arguments.size() == 1 || report_work || only_hashes)) {
    if (const PlannerInfo* planner = find_planner(arguments[0])) {
      PlannerSubject subject(*planner,
                             {.checks_determinism = !only_hashes, .reports_units = !only_hashes});
      return serve(subject, stdout, report_work);
    }
    std::cerr << "hullwalk-subject: there is no planner '" << arguments[0] << "'\n";
  }
  (help ? std::cout : std::cerr)
      << "Usage: hullwalk-subject PLANNER [--work | --hashes]\n"
      << "Reads scenes from standard input and answers each path with a line.\n\n"
      << "  PLANNER   one of: " << planner_names() << '\n'
      << "  --work    print 'work N' before each answer\n"
      << "  --hashes  for a crowd, print only the hash after each run of ticks\n";
  return help ? 0 : 2;
}

}  // namespace
}  // namespace hullwalk::farm

int main(int argc, char** argv) { return hullwalk::farm::run({argv + 1, argv + argc}); }
