#pragma once

#include "scene/line.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {

/// None if the keyword is not one of a crowd's.
std::optional<Line> read_crowd_statement(const std::string& keyword, Words& words);

/// Without its newline. `number` writes a coordinate.
std::string command_text(const Command& command, std::string (*number)(Coord));

}  // namespace hullwalk::farm
