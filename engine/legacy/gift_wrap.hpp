#pragma once

#include <span>
#include <vector>

#include "legacy/shapes.hpp"

namespace hullwalk::legacy {

/// The convex hull of the points, with the inside on the right, as far as floats can tell.
std::vector<Vec> gift_wrap(std::span<const Vec> points);

}  // namespace hullwalk::legacy
