#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "scene/scene.hpp"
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

using Line = std::variant<BlankLine, SceneLine, WorldLine, MapLine, Growth, Statement, BadLine>;

/// Reads one line of a scene, with no regard to those before it.
Line parse_line(std::string_view text);

}  // namespace hullwalk::farm
