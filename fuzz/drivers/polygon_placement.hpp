#pragma once

#include <vector>
#include "scene/random.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// Puts convex polygons where mesh builders and funnels go wrong. Each function returns outlines,
/// which are empty where rounding has left no area.
struct PolygonPlacement {
  Random& random;
  const Traits& traits;
  /// Where things go.
  Box area;
  /// The lattice of new numbers.
  Coord step = 1;
  /// The unit that gaps are made to fit.
  Coord radius = 0;
  /// What is there already.
  std::vector<Polyline> obstacles{};

  /// One of those below.
  std::vector<Polyline> any();

  Polyline blob();
  /// A triangle that is hardly more than a line.
  Polyline sliver();
  /// With one more corner, on a side or a hair outside it.
  Polyline with_flat_corner(Polyline outline);
  /// One that shares a corner, a side or part of a side with an obstacle, has a corner on its side,
  /// overlaps it, or leaves a gap beside it.
  Polyline neighbour();
  /// A wall right across the area at any angle, with a gap that just fits or just does not.
  std::vector<Polyline> gated_wall();
  /// Walls round a yard. They share their ends, or meet in pinches.
  std::vector<Polyline> ring();

  /// Often a corner of an obstacle or a point on its side, or just clear of one.
  Vec point();
  /// A little, or nothing: one unit, or enough to get past the tolerance.
  Coord hair();

 private:
  struct Side {
    Vec from;
    Vec to;
  };

  Side any_side();
  /// Exactly on it, where the lattice allows.
  Vec point_on(const Side& side);
  /// The width across `way` that the unit needs, give or take a hair.
  Coord gap_across(Vec way);
};

}  // namespace hullwalk::farm
