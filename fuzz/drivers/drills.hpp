#pragma once

#include <span>
#include <string_view>
#include "scene/random.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// A kind of small scene that puts a crowd in one situation that players know well.
struct Drill {
  std::string_view name;
  Scene (*set_up)(Random&);

  /// Turned and mirrored at random, and fitted to a crowd with these traits.
  Scene make(Random& random, const Traits& traits) const;
};

std::span<const Drill> drills();

}  // namespace hullwalk::farm
