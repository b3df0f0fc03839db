#pragma once

#include <cstddef>
#include <functional>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// Moves every point and corner of the statements; the world keeps its size.
Scene with_points_mapped(Scene scene, const std::function<Vec(Vec)>& map);

/// Left to right, and top to bottom.
Scene mirrored(const Scene& scene);
Scene flipped(const Scene& scene);
/// Mirrored in the diagonal, so that x and y change places.
Scene transposed(const Scene& scene);

/// Each coordinate becomes its rank, in cells. That keeps every contact, and no slope.
Scene ranked(const Scene& scene);

/// The window becomes the whole world, and what lies far outside it goes. Its sides are whole
/// cells.
Scene cropped(const Scene& scene, const Box& window);

/// The obstacles that the query at this statement sees, and that query alone.
Scene snapshot(const Scene& scene, std::size_t statement);

/// Makes any scene a legal one: numbers within their limits, no empty rectangle, no concave
/// polygon, and no `unrect` or `unpoly` of what is not there. A legal scene is left as it is.
void repair(Scene& scene);

void forget_expectations(Scene& scene);

/// The box round all its points; none if it has no statement with one.
std::optional<Box> extent_of(const Scene& scene);

}  // namespace hullwalk::farm
