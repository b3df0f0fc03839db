#pragma once

#include "scene/costs.hpp"
#include "scene/polygon.hpp"

namespace hullwalk::farm {

/// A statement that changes the obstacles or the terrain within a box.
struct Edit {
  enum class Kind : std::uint8_t { block, clear, rect, unrect, terrain, poly, unpoly };

  Kind kind = Kind::block;
  Box box{};
  /// The kind that `terrain` paints.
  std::uint8_t terrain = kLandKind;
  /// Of a polygon, as convex_outline() gives them. If its box is changed, repair() stretches the
  /// polygon to fill the box again.
  Polyline corners{};

  /// With no corners, it is an edit that repair() drops.
  static Edit of_polygon(Kind which, const Polyline& outline) {
    return {which, outline.empty() ? Box{} : bounds_of(outline), kLandKind, outline};
  }

  bool is_rect() const { return kind == Kind::rect || kind == Kind::unrect; }
  bool is_polygon() const { return kind == Kind::poly || kind == Kind::unpoly; }
  bool is_cells() const { return !is_rect() && !is_polygon(); }
  bool removes() const {
    return kind == Kind::clear || kind == Kind::unrect || kind == Kind::unpoly;
  }
  bool adds() const { return kind == Kind::block || kind == Kind::rect || kind == Kind::poly; }
  friend bool operator==(const Edit&, const Edit&) = default;
};

}  // namespace hullwalk::farm
