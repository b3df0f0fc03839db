#include <algorithm>
#include "triage/reductions.hpp"

namespace hullwalk::farm {
namespace {

/// Null if the statement is no `poly`.
const Edit* polygon_at(const Scene& scene, std::size_t index) {
  const Edit* edit = index < scene.statements.size() ? as<Edit>(scene.statements[index]) : nullptr;
  return edit != nullptr && edit->kind == Edit::Kind::poly ? edit : nullptr;
}

/// The `unpoly` statements that remove it follow.
Scene with_obstacle_replaced(Scene scene, const Edit& old, const Edit& replacement) {
  for (Edit* edit : every<Edit>(scene)) {
    if (edit->corners != old.corners) continue;
    const bool removes = edit->removes();
    *edit = replacement;
    if (!removes) continue;
    edit->kind = replacement.is_polygon()
                     ? Edit::Kind::unpoly
                     : (replacement.is_rect() ? Edit::Kind::unrect : Edit::Kind::clear);
  }
  return scene;
}

Edit polygon_round(const Polyline& points) {
  return Edit::of_polygon(Edit::Kind::poly, convex_hull(points));
}

/// Other corners for one, each of which may be simpler.
Polyline simpler_corners(const Polyline& corners, std::size_t index, const Box& world) {
  const Vec corner = corners[index];
  const Vec next = corners[(index + 1) % corners.size()];
  const Vec before = corners[(index + corners.size() - 1) % corners.size()];
  Polyline choices{next, world.closest_to(corner), point_along(corner, next, 0.5),
                   point_along(corner, before, 0.5)};
  for (const Coord step : {kCell, kCell / 2, kCell / 8}) {
    for (const Vec way : {next - corner, before - corner, Vec{}})
      choices.push_back({round_down(corner.x + way.x / 2 + step / 2, step),
                         round_down(corner.y + way.y / 2 + step / 2, step)});
  }
  for (const Coord x : rounder_values(corner.x)) choices.push_back({x, corner.y});
  for (const Coord y : rounder_values(corner.y)) choices.push_back({corner.x, y});
  return choices;
}

/// True once one of them is taken.
bool attempt_simpler_polygon(Shrinker& shrinker, const Edit& polygon) {
  const auto attempt = [&](const Edit& replacement) {
    return !replacement.box.is_empty() &&
           shrinker.attempt(with_obstacle_replaced(shrinker.scene(), polygon, replacement));
  };
  if (attempt({Edit::Kind::block, polygon.box}) || attempt({Edit::Kind::rect, polygon.box}))
    return true;
  for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
    for (const Vec choice : simpler_corners(polygon.corners, i, shrinker.scene().bounds())) {
      Polyline corners = polygon.corners;
      corners[i] = choice;
      if (attempt(polygon_round(corners))) return true;
    }
  }
  return false;
}

void merge_polygons(Shrinker& shrinker) {
  for (std::size_t i = 0; i < shrinker.scene().statements.size(); ++i) {
    for (std::size_t j = i + 1;
         j < shrinker.scene().statements.size() && !shrinker.is_out_of_time(); ++j) {
      const Edit* first = polygon_at(shrinker.scene(), i);
      const Edit* second = polygon_at(shrinker.scene(), j);
      if (first == nullptr || second == nullptr || !first->box.grown(kCell).touches(second->box))
        continue;
      Polyline both = first->corners;
      both.insert(both.end(), second->corners.begin(), second->corners.end());
      Scene candidate = shrinker.scene();
      candidate.statements[i] = polygon_round(both);
      candidate.statements.erase(candidate.statements.begin() + static_cast<std::ptrdiff_t>(j));
      shrinker.attempt(std::move(candidate));
    }
  }
}

}  // namespace

void simplify_polygons(Shrinker& shrinker) {
  merge_polygons(shrinker);
  for (std::size_t i = 0; i < shrinker.scene().statements.size(); ++i) {
    while (const Edit* polygon = polygon_at(shrinker.scene(), i)) {
      if (!attempt_simpler_polygon(shrinker, Edit(*polygon))) break;
    }
  }
}

}  // namespace hullwalk::farm
