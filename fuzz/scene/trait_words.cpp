#include "scene/trait_words.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>
#include "scene/named.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

/// A trait of the form `name=value`.
struct ValuedTrait {
  std::string_view name;
  void (*read)(std::string_view name, Words& value, Traits&);
  /// Empty if it goes without saying.
  std::string (*write)(const Traits&);
};

template <auto kMember, const auto& kNames>
ValuedTrait choice_trait(std::string_view trait) {
  using Choice = std::remove_reference_t<decltype(Traits().*kMember)>;
  return {
      trait,
      [](std::string_view name, Words& value, Traits& traits) {
        const std::string_view word = value.next();
        if (const std::optional<Choice> choice = named<Choice>(kNames, word)) {
          traits.*kMember = *choice;
          return;
        }
        std::string names;
        for (const std::string_view known : kNames) (names += names.empty() ? "" : ", ") += known;
        value.complain(std::string(name) + " must be one of " + names + ", not " + in_quotes(word));
      },
      [](const Traits& traits) {
        const auto index = static_cast<std::size_t>(traits.*kMember);
        return std::string(index == 0 ? "" : kNames[index]);
      }};
}

std::string shortest_form(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.13g", value);
  return digits.data();
}

void read_size(std::string_view name, Words& value, Traits& traits) {
  traits.size = static_cast<Coord>(std::min<std::uint64_t>(value.count(name), 4096)) * kCell;
  if (traits.size == 0) value.complain("size must be 1 or more");
}

void read_diagonal(std::string_view name, Words& value, Traits& traits) {
  constexpr double kLongest = 1000;
  // No path of ten thousand steps tells so close a figure from the root of two.
  constexpr double kAsGoodAsTrue = 1e-8;
  traits.diagonal = value.figure(name).value;
  if (traits.diagonal <= 0 || traits.diagonal > kLongest)
    value.complain("diagonal must be above 0 and at most 1000");
  if (std::abs(traits.diagonal - kTrueDiagonal) < kAsGoodAsTrue) traits.diagonal = kTrueDiagonal;
}

void read_optimal(std::string_view /*name*/, Words& value, Traits& traits) {
  std::string text(value.take_rest());
  const bool has_extra = text.find('+') != std::string::npos;
  std::replace(text.begin(), text.end(), '+', ' ');
  Words parts(text);
  CostBound& bound = traits.optimal.emplace();
  bound.factor = parts.figure("the F of optimal=F+C").value;
  if (has_extra) bound.extra = parts.figure("the C of optimal=F+C").value;
  parts.expect_end();
  if (bound.factor < 1) parts.complain("the F of optimal=F+C must be 1 or more");
  value.complain(parts.problem());
}

std::string write_optimal(const Traits& traits) {
  if (!traits.optimal) return {};
  const auto [factor, extra] = *traits.optimal;
  return shortest_form(factor) + (extra > 0 ? "+" + shortest_form(extra) : "");
}

std::span<const ValuedTrait> valued_traits() {
  static const std::array table{
      choice_trait<&Traits::moves, kMovesNames>("moves"),
      choice_trait<&Traits::corners, kCornersNames>("corners"),
      ValuedTrait{"diagonal", read_diagonal,
                  [](const Traits& traits) {
                    return traits.diagonal == kTrueDiagonal ? "" : shortest_form(traits.diagonal);
                  }},
      choice_trait<&Traits::price, kPriceNames>("price"),
      choice_trait<&Traits::body, kBodyNames>("body"),
      ValuedTrait{"optimal", read_optimal, write_optimal},
      ValuedTrait{
          "growth",
          [](std::string_view name, Words& value, Traits& traits) {
            traits.growth = value.figure(name).value;
            if (*traits.growth <= 0) value.complain("growth must be above 0");
          },
          [](const Traits& traits) { return traits.growth ? shortest_form(*traits.growth) : ""; }},
      ValuedTrait{"tolerance",
                  [](std::string_view name, Words& value, Traits& traits) {
                    traits.tolerance = value.number(name, 0, kLargestRadius);
                  },
                  [](const Traits& traits) {
                    return traits.tolerance == 0 ? "" : decimal(traits.tolerance);
                  }},
      ValuedTrait{"floats",
                  [](std::string_view /*name*/, Words& value, Traits& traits) {
                    traits.floats = value.next();
                  },
                  [](const Traits& traits) { return traits.floats; }},
      ValuedTrait{"size", read_size, [](const Traits& traits) { return decimal(traits.size); }}};
  return table;
}

/// False if the word is no trait.
bool read_trait(std::string_view word, Traits& traits, Words& line) {
  for (const NamedTrait& trait : named_traits()) {
    if (word == trait.name) return traits.*trait.flag = true;
  }
  if (word == "good-crowd") {
    for (const TraitFlag promise : kCrowdPromises) traits.*promise = true;
    return true;
  }
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos || !is_printable(word)) return false;
  for (const ValuedTrait& trait : valued_traits()) {
    if (word.substr(0, equals) != trait.name) continue;
    Words value(word.substr(equals + 1));
    trait.read(trait.name, value, traits);
    line.complain(value.problem());
    return true;
  }
  return false;
}

void leave_out(TraitReading& reading, std::initializer_list<TraitFlag> flags,
               const std::string& rule) {
  for (const TraitFlag flag : flags) {
    if (std::exchange(reading.traits.*flag, false))
      reading.left_out.push_back("the trait " + name_of(flag) + " has no meaning with " + rule);
  }
}

void settle_grid_traits(TraitReading& reading) {
  Traits& traits = reading.traits;
  leave_out(reading,
            {&Traits::anywhere, &Traits::rects, &Traits::polygons, &Traits::radius, &Traits::taut,
             &Traits::from, &Traits::limits, &Traits::ranges, &Traits::routes, &Traits::ferries,
             traits.movers ? &Traits::movers : &Traits::crowd},
            "moves=");
  traits.crowd = false;
  traits.body = Body::square;
  if (traits.moves != Moves::eight) {
    traits.corners = Corners::never;
    traits.diagonal = kTrueDiagonal;
  }
  // Both promise the optimum, and that follows the rules.
  const bool has_octile_rules = traits.moves == Moves::eight && traits.corners == Corners::never &&
                                traits.diagonal == kTrueDiagonal && traits.price == Price::mean;
  if (!traits.optimal && (traits.shortest || (traits.octile && !has_octile_rules)))
    traits.optimal = CostBound{};
  traits.shortest = false;
  traits.octile = traits.octile && has_octile_rules;
}

void settle(TraitReading& reading) {
  Traits& traits = reading.traits;
  traits.movers = traits.movers && !traits.crowd;
  traits.crowd = traits.crowd || traits.movers;
  if (traits.moves_on_a_grid()) return settle_grid_traits(reading);
  traits.anywhere = traits.anywhere || traits.rects || traits.polygons;
  if (traits.body == Body::disc && traits.tolerance == 0 && reading.problem.empty())
    reading.problem = "body=disc needs a tolerance, since no path follows an arc exactly";
  if (traits.polygons || traits.body == Body::disc) {
    leave_out(reading, {&Traits::from, &Traits::limits, &Traits::ferries},
              traits.polygons ? "polygons" : "body=disc");
  }
  if (traits.polygons) {
    leave_out(reading, {traits.movers ? &Traits::movers : &Traits::crowd}, "polygons");
    traits.crowd = false;
  }
}

}  // namespace

TraitReading read_traits(std::string_view words) {
  TraitReading reading;
  const std::string text = lower_case(words);
  Words line(text);
  bool names_moves = false;
  bool speaks_of_steps = false;
  while (!line.at_end()) {
    const std::string_view word = line.next();
    if (!read_trait(word, reading.traits, line)) reading.unknown.emplace_back(word);
    names_moves = names_moves || word.starts_with("moves=");
    speaks_of_steps = speaks_of_steps || word.starts_with("corners=") ||
                      word.starts_with("diagonal=") || word.starts_with("price=");
  }
  if (speaks_of_steps && !names_moves) reading.traits.moves = Moves::eight;
  reading.problem = line.problem();
  settle(reading);
  for (const TraitFlag promise : kCrowdPromises) {
    if (!reading.traits.crowd) leave_out(reading, {promise}, "a subject that has no crowd");
  }
  for (const TraitFlag feature : kCrowdFeatures) {
    if (!reading.traits.crowd) leave_out(reading, {feature}, "a subject that has no crowd");
  }
  return reading;
}

std::vector<std::string> trait_words(const Traits& traits) {
  std::vector<std::string> words;
  for (const NamedTrait& trait : named_traits()) {
    if (traits.*trait.flag && !(trait.flag == &Traits::crowd && traits.movers))
      words.push_back(trait.name);
  }
  for (const ValuedTrait& trait : valued_traits()) {
    if (const std::string value = trait.write(traits); !value.empty())
      words.push_back(std::string(trait.name).append("=").append(value));
  }
  return words;
}

std::string to_text(const Traits& traits) {
  std::string text;
  for (const std::string& word : trait_words(traits)) (text += text.empty() ? "" : " ") += word;
  return text;
}

}  // namespace hullwalk::farm
