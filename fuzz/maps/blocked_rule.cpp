#include "maps/blocked_rule.hpp"

#include <charconv>
#include <cmath>

#include "base/errors.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {

BlockedRule::BlockedRule(std::string_view words) {
  const std::string lower = lower_case(words);
  Words rest(lower);
  is_negated_ = Words(lower).next() == "not";
  if (is_negated_) rest.next();
  for (const std::string_view part : parts_of(rest.take_rest(), ',')) {
    if (const std::string_view term = Words(part).take_rest(); !term.empty())
      terms_.emplace_back(term);
  }
  if (is_negated_ && terms_.empty()) throw InputError("--blocked: say after `not` what is free");
}

std::optional<double> number_in(std::string_view text) {
  double value = 0;
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value)
             ? std::optional(value)
             : std::nullopt;
}

std::optional<NumberRange> NumberRange::of(std::string_view term) {
  const std::size_t dash = term.find('-', 1);
  const std::optional<double> least = number_in(term.substr(0, dash));
  const std::optional<double> most =
      dash == std::string_view::npos ? least : number_in(term.substr(dash + 1));
  return least && most ? std::optional(NumberRange{*least, *most}) : std::nullopt;
}

}  // namespace hullwalk::farm
