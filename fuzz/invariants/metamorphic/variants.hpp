#pragma once

#include <string_view>
#include <vector>

#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

/// A scene with the same queries in the same order, and the same status, gap and optimum for each.
struct Variant {
  /// Such as "mirrored".
  std::string_view relation;
  Scene scene;
};

/// The scene mirrored, flipped, turned, transposed and shifted; with its obstacles reordered, split
/// and repeated; and with the ends of the queries marked `swappable` swapped. Only those that the
/// subject's movement rules allow, that differ from the scene, and that stay within the limits.
std::vector<Variant> variants_of(const Scene& scene, const Traits& traits,
                                 const std::vector<bool>& swappable);

}  // namespace hullwalk::farm
