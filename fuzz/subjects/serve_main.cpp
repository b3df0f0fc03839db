// hullwalk-subject: serves one planner over the subject protocol. It needs only the standard
// library and no exceptions, so that any compiler and target can build it.

#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/line.hpp"
#include "scene/roster.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {
namespace {

class Server {
 public:
  Server(const PlannerInfo& planner, bool report_work)
      : planner_(planner), plan_(planner.create()), report_work_(report_work) {}

  // Each returns what is wrong with the line, if anything.
  std::string operator()(BlankLine /*line*/) const { return {}; }
  std::string operator()(const BadLine& line) const { return line.cause; }
  std::string operator()(const MapLine& /*line*/) const {
    return "a subject takes 'world' and 'block' in place of 'map'";
  }
  std::string operator()(SceneLine /*line*/) {
    world_.reset();
    return {};
  }
  std::string operator()(WorldLine line) {
    world_.emplace(line.size);
    roster_ = {};
    if (planner_.lasts_one_scene) plan_ = planner_.create();
    return {};
  }
  std::string operator()(const Edit& edit) {
    if (!world_) return kNoWorld;
    return world_->apply(edit) == Error::none ? "" : "there is no such rect to remove";
  }
  std::string operator()(const Command& command) {
    if (!world_) return kNoWorld;
    if (!planner_.traits.crowd) return kNoCrowd;
    std::string problem = roster_.admit(command);
    if (problem.empty()) world_->apply(command);
    return problem;
  }

  std::string operator()(const PathQuery& query) {
    if (!world_) return kNoWorld;
    if (query.ticks != 0 && !planner_.traits.crowd) return kNoCrowd;
    Answer answer = plan_(*world_, query);
    if (!report_work_) answer.work.reset();
    std::cout << format_answer(answer) << std::flush;
    return {};
  }

 private:
  static constexpr const char* kNoWorld = "'world W H' must come first";
  static constexpr const char* kNoCrowd = "only the subject 'crowd' has a crowd";

  const PlannerInfo& planner_;
  PlannerInfo::Planner plan_;
  bool report_work_;
  std::optional<SceneWorld> world_;
  Roster roster_;
};

int serve(const PlannerInfo& planner, bool report_work) {
  std::ios::sync_with_stdio(false);
  std::cout << format_greeting(planner.name, planner.traits) << '\n' << std::flush;
  Server server(planner, report_work);
  std::string line;
  for (std::size_t number = 1; std::getline(std::cin, line); ++number) {
    const std::string problem = std::visit(server, parse_line(line));
    if (!problem.empty()) {
      std::cerr << "stdin:" << number << ": " << problem << '\n';
      return 2;
    }
  }
  return 0;
}

int run(const std::vector<std::string_view>& arguments) {
  const bool report_work = arguments.size() == 2 && arguments[1] == "--work";
  const bool help = arguments.size() == 1 && (arguments[0] == "--help" || arguments[0] == "-h");
  if (!help && (arguments.size() == 1 || report_work)) {
    if (const PlannerInfo* planner = find_planner(arguments[0]))
      return serve(*planner, report_work);
    std::cerr << "hullwalk-subject: there is no planner '" << arguments[0] << "'\n";
  }
  (help ? std::cout : std::cerr)
      << "Usage: hullwalk-subject PLANNER [--work]\n"
      << "Reads scenes from standard input and answers each path with a line.\n\n"
      << "  PLANNER  one of: " << planner_names() << '\n'
      << "  --work   print 'work N' before each answer\n";
  return help ? 0 : 2;
}

}  // namespace
}  // namespace hullwalk::farm

int main(int argc, char** argv) { return hullwalk::farm::run({argv + 1, argv + argc}); }
