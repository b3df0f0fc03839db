// Convex obstacles at any angle.

#include "scene/feature.hpp"

namespace hullwalk::farm {
namespace {

template <Edit::Kind kKind>
Statement read_polygon(Words& words) {
  Polyline points;
  while (!words.at_end() && !words.failed())
    points.push_back({words.coordinate("a corner's x"), words.coordinate("a corner's y")});
  const Polyline outline = convex_outline(points);
  if (points.size() < 3) {
    words.complain("a polygon needs three corners or more");
  } else if (outline.empty()) {
    words.complain("the polygon is not convex or has no area; split a concave one into several");
  } else if (outline.size() > kMostPolygonCorners) {
    words.complain("a polygon has at most " + std::to_string(kMostPolygonCorners) + " corners");
  }
  return Edit::of_polygon(kKind, outline);
}

bool edits_a_polygon(const Statement& statement, const Position& /*position*/) {
  const auto* edit = as<Edit>(statement);
  return edit != nullptr && edit->is_polygon();
}

void turn_polygons_into_rects(Scene& scene) {
  for (Edit* edit : every<Edit>(scene)) {
    if (edit->is_polygon())
      *edit = {edit->adds() ? Edit::Kind::rect : Edit::Kind::unrect, edit->box};
  }
}

}  // namespace

Feature polygons_feature() {
  return {.keywords = {{"poly", read_polygon<Edit::Kind::poly>},
                       {"unpoly", read_polygon<Edit::Kind::unpoly>}},
          .tags = {{"polygons"}},
          .is_otherwise_used_by = edits_a_polygon,
          .strip_other_uses = turn_polygons_into_rects};
}

}  // namespace hullwalk::farm
