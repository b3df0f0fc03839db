// Whatever a subject prints: its greeting, its answers and its dying words.

#include "oracles/breakdown.hpp"
#include "oracles/crash_cause.hpp"
#include "oracles/hull_oracle.hpp"
#include "oracles/path_oracle.hpp"
#include "scene/text_file.hpp"
#include "targets/target.hpp"

namespace hullwalk::farm {
namespace {

void require_round_trip(const Answer& answer) {
  Answer again;
  const std::string text = format_answer(answer);
  for (TextLines lines("again", text); lines.advance();) read_answer_line(lines.line(), again);
  require(format_answer(again) == text, "an answer reads back the same");
}

/// The oracles must survive any answer that parses.
void judge(const Traits& traits, const Answer& answer) {
  Ground ground({8 * kCell, 8 * kCell});
  ground.apply({Edit::Kind::block, {3 * kCell, 3 * kCell, 5 * kCell, 5 * kCell}});
  const PathQuery query{{3 * kCell / 2, 3 * kCell / 2}, {13 * kCell / 2, 13 * kCell / 2}};
  const Trial trial{ground, traits, query, answer};
  check_path(trial);
  check_hulls(trial);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = as_text(data, size);
  require(crash_cause("exit status 1", text).find_first_of(" \n") == std::string::npos,
          "a cause is one word");
  TextLines lines("output", text);
  const Greeting greeting = parse_greeting(lines.advance() ? lines.line() : "");
  if (greeting.problem.empty()) {
    const std::string line = format_greeting(greeting.name, greeting.traits);
    const Greeting again = parse_greeting(line);
    require(format_greeting(again.name, again.traits) == line, "a greeting reads back the same");
  }
  for (Answer answer; lines.advance();) {
    if (!read_answer_line(lines.line(), answer)) continue;
    if (!answer.is_breakdown()) require_round_trip(answer);
    if (!check_breakdown(answer)) judge(greeting.traits, answer);
    answer = {};
  }
  return 0;
}

}  // namespace hullwalk::farm
