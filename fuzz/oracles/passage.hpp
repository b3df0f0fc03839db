#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "oracles/space.hpp"
#include "subjects/answer.hpp"

namespace hullwalk::farm {

/// A place where a line goes and a unit cannot.
struct Trespass {
  /// From the gravest to the slightest.
  enum class Kind : std::uint8_t { outside, through, seam, clip, pinch };

  Kind kind;
  Vec spot;

  /// Such as "through-obstacle", and "passes through an obstacle".
  std::string_view witness() const;
  std::string_view phrase() const;
};

/// How deep, in cells, the segment cuts into the box; empty if it at most touches it.
std::optional<double> depth_of_cut(Vec a, Vec b, const Box& box);

/// The gravest trespass between the ends of a segment.
std::optional<Trespass> find_trespass(const Space& space, Vec a, Vec b);

/// The gravest along a path, bends included.
std::optional<Trespass> find_trespass(const Space& space, const Polyline& path);

Polyline without_repeats(Polyline points);

}  // namespace hullwalk::farm
