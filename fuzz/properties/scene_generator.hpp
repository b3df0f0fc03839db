#pragma once

#include <rapidcheck.h>

#include <ostream>

#include "scene/scene_text.hpp"

namespace hullwalk::farm {

// NOLINTNEXTLINE(readability-identifier-naming): RapidCheck looks for this name.
inline void showValue(const Scene& scene, std::ostream& out) { out << to_text(scene); }

/// A small world of edits and queries on multiples of `step`, which RapidCheck can shrink.
rc::Gen<Scene> scenes(Coord step);

/// The same where four tiles meet, with whatever else the planner takes: terrain, ranges, ferries.
rc::Gen<Scene> scenes_for(std::string_view planner);

}  // namespace hullwalk::farm
