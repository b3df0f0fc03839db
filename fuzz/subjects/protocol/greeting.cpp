#include "subjects/protocol/greeting.hpp"

#include "scene/trait_words.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {

Greeting parse_greeting(std::string_view line, std::string_view more_traits) {
  constexpr std::size_t kLongestName = 100;
  Words words(line);
  const bool greets = words.next() == "subject";
  const std::string name(words.next());
  if (!greets || name.empty() || name.size() > kLongestName || !is_printable(name))
    words.complain("expected 'subject NAME TRAIT...', not " + in_quotes(line));
  const TraitReading reading =
      read_traits(std::string(words.take_rest()).append(" ").append(more_traits));
  words.complain(reading.problem);
  return {name, reading.traits, reading.unknown, words.problem(), reading.left_out};
}

std::string format_greeting(std::string_view name, const Traits& traits) {
  return "subject " + std::string(name) + " " + to_text(traits);
}

}  // namespace hullwalk::farm
