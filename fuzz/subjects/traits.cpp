#include "subjects/traits.hpp"

#include <algorithm>
#include <array>

#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

struct Flag {
  std::string_view name;
  bool Traits::*member;
};

constexpr std::array<Flag, 16> kFlags{{
    {"edits", &Traits::edits},
    {"anywhere", &Traits::anywhere},
    {"rects", &Traits::rects},
    {"radius", &Traits::radius},
    {"nearest", &Traits::nearest},
    {"shortest", &Traits::shortest},
    {"octile", &Traits::octile},
    {"taut", &Traits::taut},
    {"from", &Traits::from},
    {"limits", &Traits::limits},
    {"terrain", &Traits::terrain},
    {"ranges", &Traits::ranges},
    {"routes", &Traits::routes},
    {"ferries", &Traits::ferries},
    {"crowd", &Traits::crowd},
    {"convex-hulls", &Traits::convex_hulls},
}};

bool is_printable(std::string_view word) {
  return std::none_of(word.begin(), word.end(),
                      [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; });
}

/// False if the word is no trait.
bool read_trait(const std::string& word, Traits& traits, Words& line) {
  for (const Flag& flag : kFlags) {
    if (word == flag.name) return traits.*flag.member = true;
  }
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos) return false;
  const std::string_view name = std::string_view(word).substr(0, equals);
  Words value(std::string_view(word).substr(equals + 1));
  if (name == "tolerance") {
    traits.tolerance = value.number(name, 0, kLargestRadius);
  } else if (name == "size") {
    traits.size = static_cast<Coord>(std::min<std::uint64_t>(value.count(name), 4096)) * kCell;
    if (traits.size == 0) value.complain("size must be 1 or more");
  } else if (name == "floats" && is_printable(word)) {
    traits.floats = value.next();
  } else {
    return false;
  }
  line.complain(value.problem());
  return true;
}

std::string_view missing_trait(const Traits& traits, const Edit& edit, bool after_a_query) {
  if (!traits.rects && !edit.is_cells()) return "rects";
  if (!traits.terrain && edit.kind == Edit::Kind::terrain) return "terrain";
  if (!traits.edits && (after_a_query || edit.removes())) return "edits";
  return {};
}

std::string_view missing_trait(const Traits& traits, const PathQuery& query, const Box& world) {
  if (query.ticks != 0) return {};
  const auto is_centre = [&](Vec p) { return p == centre_of_cell(p) && world.holds(p); };
  if (!traits.anywhere && !(is_centre(query.start) && is_centre(query.goal))) return "anywhere";
  if (!traits.radius && query.radius != 0) return "radius";
  if (!traits.from && query.from) return "from";
  if (!traits.limits && query.has_limits()) return "limits";
  if (!traits.terrain && query.costs != Costs::on_foot()) return "terrain";
  if (!traits.ranges && (query.to || query.range != 0)) return "ranges";
  if (!traits.routes && query.smooth) return "routes";
  if (!traits.ferries && query.ferry) return "ferries";
  return {};
}

}  // namespace

Traits Traits::any_scene() {
  Traits traits;
  traits.edits = traits.anywhere = traits.rects = traits.radius = true;
  traits.from = traits.limits = true;
  traits.size = kLargestSide;
  return traits;
}

Greeting parse_greeting(std::string_view line) {
  constexpr std::size_t kLongestName = 100;
  Greeting greeting;
  Words words(line);
  const bool greets = words.next() == "subject";
  greeting.name = words.next();
  if (!greets || greeting.name.empty() || greeting.name.size() > kLongestName ||
      !is_printable(greeting.name)) {
    words.complain("expected 'subject NAME TRAIT...', not " + in_quotes(line));
  }
  while (!words.at_end()) {
    const std::string word = lower_case(words.next());
    if (!read_trait(word, greeting.traits, words)) greeting.unknown_traits.push_back(word);
  }
  greeting.traits.anywhere = greeting.traits.anywhere || greeting.traits.rects;
  greeting.problem = words.problem();
  return greeting;
}

std::string format_greeting(std::string_view name, const Traits& traits) {
  std::string line = "subject " + std::string(name);
  for (const Flag& flag : kFlags) {
    if (traits.*flag.member) line += " " + std::string(flag.name);
  }
  if (traits.tolerance != 0) line += " tolerance=" + decimal(traits.tolerance);
  if (!traits.floats.empty()) line += " floats=" + traits.floats;
  return line + " size=" + decimal(traits.size);
}

std::string missing_trait(const Traits& traits, const Scene& scene) {
  const Coord side = std::max(scene.size.x, scene.size.y);
  if (side > traits.size) return "size=" + decimal(side);
  if (!traits.crowd && scene.has_crowd()) return "crowd";
  bool after_a_query = false;
  for (const Statement& statement : scene.statements) {
    std::string_view missing;
    if (const auto* edit = std::get_if<Edit>(&statement)) {
      missing = missing_trait(traits, *edit, after_a_query);
    } else if (const auto* query = std::get_if<PathQuery>(&statement)) {
      missing = missing_trait(traits, *query, scene.bounds());
      after_a_query = true;
    }
    if (!missing.empty()) return std::string(missing);
  }
  return {};
}

}  // namespace hullwalk::farm
