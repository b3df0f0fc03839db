#include "scene/features/crowd_words.hpp"

#include <algorithm>

namespace hullwalk::farm {

std::uint32_t read_count(Words& words, const std::string& what, std::uint64_t least,
                         std::uint64_t most) {
  const std::uint64_t count = words.count(what);
  if (count < least || count > most)
    words.complain(what + " must be from " + std::to_string(least) + " to " + std::to_string(most));
  return static_cast<std::uint32_t>(std::clamp(count, least, most));
}

std::uint32_t read_unit(Words& words) {
  return read_count(words, "a unit's number", 0, kHighestUnit);
}

UnitList read_units(Words& words) {
  UnitList units;
  for (const std::string_view range : parts_of(words.next(), ',')) {
    if (words.failed()) break;
    const std::size_t dash = range.find('-');
    Words low(range.substr(0, dash));
    Words high(dash == std::string_view::npos ? range : range.substr(dash + 1));
    const std::uint32_t first = read_unit(low);
    const std::uint32_t last = read_unit(high);
    words.complain(low.problem());
    words.complain(high.problem());
    if (last < first || (!units.empty() && first <= units.back()))
      words.complain("units must be listed in rising order, as in 1-20,25");
    for (std::uint32_t unit = first; unit <= last && !words.failed(); ++unit) units.push_back(unit);
  }
  return units;
}

Vec read_place(Words& words) { return {words.coordinate("x"), words.coordinate("y")}; }

std::uint16_t read_team(Words& value) {
  return static_cast<std::uint16_t>(read_count(value, "team", 0, UINT16_MAX));
}

Coord read_unit_radius(Words& value) { return value.number("radius", 1, kLargestUnitRadius); }

Coord read_speed(Words& value) { return value.number("speed", kLeastSpeed, kGreatestSpeed); }

void read_command_options(Words& words, std::string_view known,
                          const std::function<bool(const std::string&, Words&)>& read) {
  read_options(words, [&](const std::string& name, Words& value) {
    if (!read(name, value))
      value.complain("unknown option " + in_quotes(name) + "; " + std::string(known));
  });
}

Command without_options(Words& words, Command command) {
  read_command_options(words, "this statement takes none",
                       [](const std::string& /*name*/, Words& /*value*/) { return false; });
  return command;
}

}  // namespace hullwalk::farm
