#include "scene/transform.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "scene/roster.hpp"
#include "scene/terrain.hpp"

namespace hullwalk::farm {
namespace {

/// False if the command must go.
bool repair(Command& command, Roster& roster) {
  command.at = kCoordinateLimits.closest_to(command.at);
  command.radius = std::clamp<Coord>(command.radius, 1, kLargestUnitRadius);
  if (command.kind != Command::Kind::unit)
    std::erase_if(command.units, [&](std::uint32_t unit) { return !roster.has(unit); });
  return (command.kind == Command::Kind::crowd || !command.units.empty()) &&
         roster.admit(command).empty();
}

void repair(PathQuery& query) {
  if (query.ticks != 0) query = {.ticks = query.ticks};
  query.start = kCoordinateLimits.closest_to(query.start);
  query.goal = kCoordinateLimits.closest_to(query.goal);
  if (query.from) query.from = kCoordinateLimits.closest_to(*query.from);
  query.radius = std::clamp<Coord>(query.radius, 0, kLargestRadius);
  if (query.margin) query.margin = std::clamp<Coord>(*query.margin, 1, kLargestSide);
  if (query.to) query.to = kCoordinateLimits.closest_to(*query.to);
  query.range = std::clamp<Coord>(query.range, 0, kLargestSide);
  if (!query.ferry) return;
  query.from = query.to = std::nullopt;
  query.margin.reset();
  query.range = 0;
}

/// False if the edit must go.
bool repair(Edit& edit, std::multiset<Box>& rects) {
  edit.box = (edit.is_cells() ? edit.box.covering_cells() : edit.box).clipped(kCoordinateLimits);
  if (edit.box.is_empty()) return false;
  if (edit.kind != Edit::Kind::terrain) edit.terrain = kLandKind;
  if (edit.kind == Edit::Kind::rect) rects.insert(edit.box);
  if (edit.kind != Edit::Kind::unrect) return true;
  const auto rect = rects.find(edit.box);
  if (rect == rects.end()) return false;
  rects.erase(rect);
  return true;
}

}  // namespace

Scene with_points_mapped(Scene scene, const std::function<Vec(Vec)>& map) {
  for (Statement& statement : scene.statements) {
    if (auto* edit = std::get_if<Edit>(&statement)) {
      edit->box = Box::around(map(edit->box.low()), map(edit->box.high()));
    } else if (auto* command = std::get_if<Command>(&statement)) {
      if (command->has_place()) command->at = map(command->at);
    } else if (auto* query = std::get_if<PathQuery>(&statement); query->ticks == 0) {
      query->start = map(query->start);
      query->goal = map(query->goal);
      if (query->from) query->from = map(*query->from);
      if (query->to) query->to = map(*query->to);
    }
  }
  return scene;
}

Scene mirrored(const Scene& scene) {
  return with_points_mapped(scene, [&](Vec p) { return Vec{scene.size.x - p.x, p.y}; });
}

Scene transposed(const Scene& scene) {
  Scene result = with_points_mapped(scene, [](Vec p) { return Vec{p.y, p.x}; });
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
    auto* edit = std::get_if<Edit>(&statement);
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
  std::multiset<Box> rects;
  Roster roster;
  std::size_t kept = 0;
  for (Statement& statement : scene.statements) {
    if (auto* query = std::get_if<PathQuery>(&statement)) repair(*query);
    auto* edit = std::get_if<Edit>(&statement);
    auto* command = std::get_if<Command>(&statement);
    if (command != nullptr && !repair(*command, roster)) continue;
    if (edit == nullptr || repair(*edit, rects)) scene.statements[kept++] = statement;
  }
  scene.statements.resize(kept);
}

void forget_expectations(Scene& scene) {
  for (Statement& statement : scene.statements) {
    if (auto* query = std::get_if<PathQuery>(&statement)) query->expected = {};
  }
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
