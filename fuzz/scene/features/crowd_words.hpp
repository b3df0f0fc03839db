// The words and values that the statements of a crowd share.

#pragma once

#include <array>

#include "scene/command.hpp"
#include "scene/spelling.hpp"

namespace hullwalk::farm {

// Each is in the order of its enum.
inline constexpr std::array<std::string_view, 4> kStopWords{"stop", "work", "fight", "hold"};
inline constexpr std::array<std::string_view, 4> kFormationWords{"loose", "line", "column", "box"};
inline constexpr std::array<std::string_view, 3> kQueueWords{"off", "on", "patrol"};

std::uint32_t read_count(Words& words, const std::string& what, std::uint64_t least,
                         std::uint64_t most);
std::uint32_t read_unit(Words& words);
/// Such as `1-20,25`.
UnitList read_units(Words& words);
Vec read_place(Words& words);
std::uint16_t read_team(Words& value);
Coord read_unit_radius(Words& value);
Coord read_speed(Words& value);

/// `read` returns false for a name that its command does not take. `known` ends the complaint, as
/// in "a chase takes range".
void read_command_options(Words& words, std::string_view known,
                          const std::function<bool(const std::string& name, Words& value)>& read);
/// Complains of any option.
Command without_options(Words& words, Command command);

}  // namespace hullwalk::farm
