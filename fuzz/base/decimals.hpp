#pragma once

#include <cmath>

namespace hullwalk::farm {

/// The decimals that it takes to print two figures of a message so that they differ.
inline int decimals_to_tell_apart(double a, double b, int at_least = 5) {
  constexpr int kMost = 17;
  int decimals = at_least;
  while (decimals < kMost && std::abs(a - b) <= std::pow(10.0, -decimals)) ++decimals;
  return decimals;
}

}  // namespace hullwalk::farm
