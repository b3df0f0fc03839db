#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "scene/words.hpp"

namespace hullwalk::farm {

inline constexpr int kSceneVersion = 1;

struct BlankLine {};
struct SceneLine {};
struct WorldLine {
  Vec size;
};
struct MapLine {
  std::string file;
};
struct BadLine {
  std::string cause;
};

using Line =
    std::variant<BlankLine, SceneLine, WorldLine, MapLine, Edit, PathQuery, Command, BadLine>;

/// Reads one line of a scene, with no regard to those before it.
Line parse_line(std::string_view text);

/// Hands over each `name=value` up to the end of the line, with the value's colons as spaces.
void read_options(Words& words,
                  const std::function<void(const std::string& name, Words& value)>& read);
/// The value of `costs=KIND:COST,KIND:COST`.
void read_costs(Words& value, Costs& costs);

}  // namespace hullwalk::farm
