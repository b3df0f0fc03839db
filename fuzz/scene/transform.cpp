#include "scene/transform.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "scene/feature.hpp"
#include "scene/free_obstacles.hpp"
#include "scene/roster.hpp"
#include "scene/terrain.hpp"

namespace hullwalk::farm {
namespace {

template <class Map>
void map_points(PathQuery& query, const Map& map) {
  query.start = map(query.start);
  query.goal = map(query.goal);
  for (const QueryOption& option : query_options()) {
    if (Vec* place = option.place != nullptr ? option.place(query) : nullptr) *place = map(*place);
  }
}

template <class Map>
void map_points(Command& command, const Map& map) {
  if (Vec* place = place_of(command)) *place = map(*place);
  if (auto* order = std::get_if<MoveUnits>(&command); order != nullptr && order->to)
    order->to = map(*order->to);
}

/// For a map that turns or mirrors, and so changes directions too.
template <class Map>
Scene with_directions_mapped(const Scene& scene, const Map& map) {
  Scene result = with_points_mapped(scene, map);
  for (MoveUnits* order : every<MoveUnits>(result)) {
    if (order->facing) order->facing = map(*order->facing) - map(Vec{});
  }
  return result;
}

/// False if the command must go.
bool repair(Command& command, Roster& roster) {
  map_points(command, [](Vec point) { return kCoordinateLimits.closest_to(point); });
  if (auto* chase = std::get_if<ChaseUnit>(&command)) std::erase(chase->units, chase->target);
  if (const auto* change = std::get_if<ChangeUnits>(&command);
      change != nullptr && change->is_empty())
    return false;
  if (auto* unit = std::get_if<AddUnit>(&command))
    unit->radius = std::clamp<Coord>(unit->radius, 1, kLargestUnitRadius);
  if (UnitList* units = unit_list_of(command)) {
    std::erase_if(*units, [&](std::uint32_t unit) { return !roster.has(unit); });
    if (units->empty()) return false;
  }
  return roster.admit(command).empty();
}

void repair(PathQuery& query) {
  map_points(query, [](Vec point) { return kCoordinateLimits.closest_to(point); });
  for (const QueryOption& option : query_options()) {
    if (option.repair != nullptr) option.repair(query);
  }
  for (const Feature& feature : features()) {
    if (feature.drop_conflicts != nullptr) feature.drop_conflicts(query);
  }
}

Polyline stretched(Polyline corners, const Box& to) {
  const Box from = bounds_of(corners);
  if (from == to) return corners;
  for (Vec& corner : corners) {
    corner = {to.x0 + (corner.x - from.x0) * (to.x1 - to.x0) / (from.x1 - from.x0),
              to.y0 + (corner.y - from.y0) * (to.y1 - to.y0) / (from.y1 - from.y0)};
  }
  return corners;
}

/// An outline that has become concave is filled out.
Edit polygon_through(Edit::Kind kind, const Polyline& points) {
  const Polyline outline = convex_outline(points);
  return Edit::of_polygon(kind, outline.empty() ? convex_hull(points) : outline);
}

/// False if the edit must go.
bool repair(Edit& edit, FreeObstacles& obstacles) {
  edit.box = (edit.is_cells() ? edit.box.covering_cells() : edit.box).clipped(kCoordinateLimits);
  if (!edit.is_polygon()) {
    edit.corners.clear();
  } else if (edit.box.is_empty() || edit.corners.empty()) {
    return false;
  } else {
    edit = polygon_through(edit.kind, stretched(edit.corners, edit.box));
  }
  if (edit.kind != Edit::Kind::terrain) edit.terrain = kLandKind;
  return !edit.box.is_empty() && edit.corners.size() <= kMostPolygonCorners &&
         obstacles.admit(edit);
}

template <class Map>
void map_points(Edit& edit, const Map& map) {
  if (!edit.is_polygon()) {
    edit.box = Box::around(map(edit.box.low()), map(edit.box.high()));
    return;
  }
  Polyline corners = edit.corners;
  std::transform(corners.begin(), corners.end(), corners.begin(), map);
  edit = polygon_through(edit.kind, corners);
}

}  // namespace

Scene with_points_mapped(Scene scene, const std::function<Vec(Vec)>& map) {
  for (Statement& statement : scene.statements) {
    match(
        statement, [&](Edit& edit) { map_points(edit, map); },
        [&](PathQuery& query) { map_points(query, map); },
        [&](Command& command) { map_points(command, map); }, [](Tick&) {});
  }
  return scene;
}

Scene mirrored(const Scene& scene) {
  return with_directions_mapped(scene, [&](Vec p) { return Vec{scene.size.x - p.x, p.y}; });
}

Scene flipped(const Scene& scene) {
  return with_directions_mapped(scene, [&](Vec p) { return Vec{p.x, scene.size.y - p.y}; });
}

Scene transposed(const Scene& scene) {
  Scene result = with_directions_mapped(scene, [](Vec p) { return Vec{p.y, p.x}; });
  std::swap(result.size.x, result.size.y);
  return result;
}

Scene ranked(const Scene& scene) {
  std::set<Coord> xs{0, scene.size.x};
  std::set<Coord> ys{0, scene.size.y};
  with_points_mapped(scene, [&](Vec p) {
    xs.insert(p.x);
    ys.insert(p.y);
    return p;
  });
  const auto rank = [](const std::set<Coord>& values, Coord value) {
    return kCell * (std::distance(values.begin(), values.find(value)) -
                    std::distance(values.begin(), values.find(0)));
  };
  const auto place = [&](Vec p) { return Vec{rank(xs, p.x), rank(ys, p.y)}; };
  Scene result = with_points_mapped(scene, place);
  result.size = place(scene.size);
  return result;
}

Scene cropped(const Scene& scene, const Box& window) {
  Scene result = with_points_mapped(scene, [&](Vec p) { return p - window.low(); });
  result.size = window.high() - window.low();
  for (Statement& statement : result.statements) {
    auto* edit = as<Edit>(statement);
    if (edit != nullptr && (edit->is_cells() || !edit->box.touches(result.bounds()))) {
      edit->box = edit->box.clipped(result.bounds());
    }
  }
  repair(result);
  return result;
}

Scene snapshot(const Scene& scene, std::size_t statement) {
  Scene result = Terrain::before(scene, statement).to_scene();
  result.statements.push_back(scene.statements[statement]);
  return result;
}

void repair(Scene& scene) {
  scene.size = {std::clamp(round_up(scene.size.x, kCell), kCell, kLargestSide),
                std::clamp(round_up(scene.size.y, kCell), kCell, kLargestSide)};
  FreeObstacles obstacles;
  Roster roster;
  std::size_t kept = 0;
  for (Statement& statement : scene.statements) {
    const bool stays = match(
        statement, [&](Edit& edit) { return repair(edit, obstacles); },
        [&](Command& command) { return repair(command, roster); },
        [](PathQuery& query) {
          repair(query);
          return true;
        },
        [](Tick&) { return true; });
    if (stays) scene.statements[kept++] = statement;
  }
  scene.statements.resize(kept);
}

void forget_expectations(Scene& scene) {
  scene.growth.reset();
  for (PathQuery* query : every<PathQuery>(scene)) query->expected = {};
}

std::optional<Box> extent_of(const Scene& scene) {
  std::optional<Box> extent;
  with_points_mapped(scene, [&](Vec p) {
    extent = extent.value_or(Box::around(p, p)).including(p);
    return p;
  });
  return extent;
}

}  // namespace hullwalk::farm
