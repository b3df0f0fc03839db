#include "subjects/protocol/server.hpp"

#include <iostream>
#include <string>

#include "scene/line.hpp"
#include "scene/roster.hpp"

namespace hullwalk::farm {
namespace {

class Server {
 public:
  Server(InProcessSubject& subject, std::FILE* output, bool report_work)
      : subject_(subject), output_(output), report_work_(report_work) {
    say(format_greeting(subject.name(), subject.traits()) + '\n');
  }

  // Each returns what is wrong with the line, if anything.
  std::string operator()(BlankLine /*line*/) const { return {}; }
  std::string operator()(const Growth& /*expectation*/) const { return {}; }
  std::string operator()(const BadLine& line) const { return line.cause; }
  std::string operator()(const MapLine& /*line*/) const {
    return "a subject takes 'world' and 'block' in place of 'map'";
  }
  std::string operator()(SceneLine /*line*/) {
    has_world_ = false;
    return {};
  }
  std::string operator()(WorldLine line) {
    subject_.begin(line.size);
    has_world_ = true;
    roster_ = {};
    return {};
  }
  std::string operator()(const Statement& statement) {
    if (!has_world_) return "'world W H' must come first";
    if (is_for_a_crowd(statement) && !subject_.traits().crowd)
      return "only the subject 'crowd' has a crowd";
    std::string problem;
    match(
        statement,
        [&](const Edit& edit) {
          if (edit.is_polygon() && !subject_.traits().polygons) {
            problem = "this subject takes no polygons";
          } else if (!subject_.apply(edit)) {
            problem = "there is no such rect to remove";
          }
        },
        [&](const Command& command) {
          problem = roster_.admit(command);
          if (problem.empty()) subject_.obey(command);
        },
        [&](const PathQuery& query) { send(subject_.find_path(query)); },
        [&](const Tick& tick) {
          send(subject_.tick(tick, [&](auto reports) { say(format_reports(reports)); }));
        });
    return problem;
  }

 private:
  void send(Answer answer) const {
    if (!report_work_) answer.work.reset();
    say(format_answer(answer));
  }

  void say(const std::string& text) const {
    std::fwrite(text.data(), 1, text.size(), output_);
    std::fflush(output_);
  }

  InProcessSubject& subject_;
  std::FILE* output_;
  bool report_work_;
  bool has_world_ = false;
  Roster roster_;
};

}  // namespace

int serve(InProcessSubject& subject, std::FILE* output, bool report_work) {
  std::ios::sync_with_stdio(false);
  Server server(subject, output, report_work);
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

}  // namespace hullwalk::farm
