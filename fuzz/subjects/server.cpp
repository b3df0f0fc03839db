#include "subjects/server.hpp"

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
  std::string operator()(const Edit& edit) {
    if (!has_world_) return kNoWorld;
    return subject_.apply(edit) ? "" : "there is no such rect to remove";
  }
  std::string operator()(const Command& command) {
    if (!has_world_) return kNoWorld;
    if (!subject_.traits().crowd) return kNoCrowd;
    std::string problem = roster_.admit(command);
    if (problem.empty()) subject_.obey(command);
    return problem;
  }

  std::string operator()(const PathQuery& query) {
    if (!has_world_) return kNoWorld;
    if (query.ticks != 0 && !subject_.traits().crowd) return kNoCrowd;
    Answer answer = subject_.answer(query);
    if (!report_work_) answer.work.reset();
    say(format_answer(answer));
    return {};
  }

 private:
  static constexpr const char* kNoWorld = "'world W H' must come first";
  static constexpr const char* kNoCrowd = "only the subject 'crowd' has a crowd";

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
