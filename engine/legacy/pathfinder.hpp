#pragma once

#include <functional>
#include <span>

#include "hullwalk/path.hpp"
#include "hullwalk/world.hpp"
#include "legacy/obstructions.hpp"

namespace hullwalk::legacy {

/// The short-range pathfinder of 1999: convex hulls in float. It is a subject and a baseline, and
/// fails in the ways that rounding and its design make it fail.
class Pathfinder {
 public:
  using HullCallback = std::function<void(std::span<const Point>)>;

  /// The result stays valid until the next query. It counts no work.
  const Path& find_path(const World& world, const Query& query, const HullCallback& on_hull = {});

 private:
  Obstructions obstructions_;
  Path path_;
};

}  // namespace hullwalk::legacy
