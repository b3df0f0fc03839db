#include "scene/crowd_line.hpp"

#include <algorithm>
#include <array>

#include "scene/named.hpp"

namespace hullwalk::farm {
namespace {

using Kind = Command::Kind;

constexpr std::array<std::string_view, 8> kCommandWords{"crowd", "unit", "order", "meet",
                                                        "stop",  "work", "fight", "remove"};
constexpr std::array<std::string_view, 4> kFormationWords{"loose", "line", "column", "box"};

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

/// Such as `1-20,25`.
std::vector<std::uint32_t> read_units(Words& words) {
  std::vector<std::uint32_t> units;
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

void read_command_option(const std::string& name, Words& value, Command& command) {
  if (command.kind == Kind::unit && name == "radius") {
    command.radius = value.number(name, 1, kLargestUnitRadius);
  } else if (command.kind == Kind::unit && name == "speed") {
    command.speed = value.number(name, kLeastSpeed, kGreatestSpeed);
  } else if (command.kind == Kind::unit && name == "costs") {
    read_costs(value, command.costs);
  } else if (command.kind == Kind::crowd && name == "slip") {
    command.slip_after = read_count(value, name, 0, kMostTicks);
  } else if (command.kind == Kind::order && name == "formation") {
    const auto shape = named<Command::Shape>(kFormationWords, lower_case(value.next()));
    if (!shape) return value.complain("formation must be loose, line, column or box");
    command.shape = *shape;
  } else {
    value.complain("unknown option " + in_quotes(name) +
                   "; a unit takes radius, speed and costs, an order formation, and a crowd slip");
  }
}

Command read_command(Kind kind, Words& words) {
  Command command{kind};
  if (kind == Kind::crowd) {
    const std::string mode = lower_case(words.next());
    if (mode != "steering" && mode != "bumping")
      words.complain("a crowd is steering or bumping, not " + in_quotes(mode));
    command.is_bumping = mode == "bumping";
  } else {
    command.units = kind == Kind::unit ? std::vector{read_unit(words)} : read_units(words);
  }
  if (command.has_place()) command.at = {words.coordinate("x"), words.coordinate("y")};
  if (kind == Kind::meet) command.transport = read_unit(words);
  read_options(words, [&](const std::string& name, Words& value) {
    read_command_option(name, value, command);
  });
  return command;
}

std::string units_text(const std::vector<std::uint32_t>& units) {
  std::string text;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::size_t first = i;
    while (i + 1 < units.size() && units[i + 1] == units[i] + 1) ++i;
    text += (first == 0 ? " " : ",") + std::to_string(units[first]) +
            (i > first ? "-" + std::to_string(units[i]) : "");
  }
  return text;
}

}  // namespace

std::optional<Line> read_crowd_statement(const std::string& keyword, Words& words) {
  if (keyword == "tick")
    return PathQuery{.ticks = read_count(words, "the number of ticks", 1, kMostTicks)};
  if (keyword == "settle") return PathQuery{.ticks = kUntilSettled};
  const auto kind = named<Kind>(kCommandWords, keyword);
  if (!kind) return std::nullopt;
  return read_command(*kind, words);
}

std::string command_text(const Command& command, std::string (*number)(Coord)) {
  const Command usual;
  std::string text = std::string(kCommandWords[static_cast<std::size_t>(command.kind)]) +
                     units_text(command.units);
  if (command.kind == Kind::crowd) text += command.is_bumping ? " bumping" : " steering";
  if (command.kind == Kind::meet) text += " " + std::to_string(command.transport);
  if (command.has_place()) text += " " + number(command.at.x) + " " + number(command.at.y);
  if (command.radius != usual.radius) text += " radius=" + number(command.radius);
  if (command.speed != usual.speed) text += " speed=" + number(command.speed);
  if (command.slip_after != usual.slip_after) text += " slip=" + std::to_string(command.slip_after);
  if (command.shape != usual.shape)
    (text += " formation=") += kFormationWords[static_cast<std::size_t>(command.shape)];
  return text;
}

}  // namespace hullwalk::farm
