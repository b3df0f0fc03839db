// DetourCrowd as a subject, with its sample's flags and ranges. It has one mesh, so its units have
// one size and its map never changes. It does not tell when a unit has arrived, so this file
// decides that as a game would.

#include "hullwalk/adapter.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <utility>
#include "detour/triangle_mesh.hpp"

namespace {

namespace farm = hullwalk::farm;
using Position = std::array<float, 3>;

constexpr farm::Coord kUnitRadius = farm::kCell * 2 / 5;
constexpr float kRadius = 0.4F;
constexpr int kMostUnits = 256;
// At this rate the usual unit has the sample's speed.
constexpr float kTicksInASecond = 28;
constexpr float kCloseEnough = 0.04F;
constexpr int kTicksOfPatience = 400;

Position on_the_ground(double x, double y) {
  return {static_cast<float>(x), 0, static_cast<float>(y)};
}

class DetourCrowdWorld {
 public:
  struct Unit {
    Position at;
    float speed;
    HullwalkAdapterUnitState state = HULLWALK_ADAPTER_ARRIVED;
    int agent = -1;
    Position goal{};
    bool has_new_order = false;
    /// Where it was when it last got a cell further, and how many ticks ago.
    Position milestone{};
    int ticks_since_milestone = 0;
  };

  DetourCrowdWorld(int width, int height) : terrain({width * farm::kCell, height * farm::kCell}) {}

  /// Made at the first need, when all obstacles are known.
  dtCrowd& crowd() {
    if (!mesh_) {
      crowd_.init(kMostUnits, kRadius, &mesh_.emplace(terrain, kUnitRadius, 1).polygons());
      dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
      avoidance.velBias = 0.5F;
      avoidance.adaptiveDivs = 7;
      avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
      crowd_.setObstacleAvoidanceParams(0, &avoidance);
    }
    return crowd_;
  }

  /// The polygon that is closest to a point, which is moved onto it; zero if the mesh is empty.
  dtPolyRef snap(Position& point) {
    const Position everywhere{static_cast<float>(farm::in_cells(terrain.bounds().x1)), 1,
                              static_cast<float>(farm::in_cells(terrain.bounds().y1))};
    const Position given{std::clamp(point[0], 0.0F, everywhere[0]), 0,
                         std::clamp(point[2], 0.0F, everywhere[2])};
    dtPolyRef polygon = 0;
    crowd().getNavMeshQuery()->findNearestPoly(given.data(), everywhere.data(),
                                               crowd().getFilter(0), &polygon, point.data());
    return polygon;
  }

  void tick() {
    // A unit that is put down in an obstacle is moved out, and does no more on that tick.
    const bool has_newcomers = std::count_if(units.begin(), units.end(),
                                             [&](auto& entry) { return admit(entry.second); }) > 0;
    if (has_newcomers) return;
    for (auto& [number, unit] : units) {
      if (unit.agent < 0 || !std::exchange(unit.has_new_order, false)) continue;
      Position target = unit.goal;
      const dtPolyRef polygon = snap(target);
      crowd().requestMoveTarget(unit.agent, polygon, target.data());
    }
    crowd().update(1 / kTicksInASecond, nullptr);
    for (auto& [number, unit] : units) {
      if (unit.agent >= 0) dtVcopy(unit.at.data(), crowd().getAgent(unit.agent)->npos);
    }
    for (auto& [number, unit] : units) {
      if (unit.state == HULLWALK_ADAPTER_MOVING) look_at(unit);
    }
  }

  void halt(Unit& unit, HullwalkAdapterUnitState state) {
    unit.state = state;
    unit.has_new_order = false;
    if (unit.agent >= 0) crowd().resetMoveTarget(unit.agent);
  }

  farm::Terrain terrain;
  std::map<int, Unit> units;

 private:
  /// True if the unit has just got its agent.
  bool admit(Unit& unit) {
    if (unit.agent >= 0) return false;
    if (snap(unit.at) == 0) {
      unit.state = HULLWALK_ADAPTER_NO_ROOM;
      return false;
    }
    dtCrowdAgentParams agent{};
    agent.radius = kRadius;
    agent.height = 2;
    agent.maxSpeed = unit.speed * kTicksInASecond;
    // The sample's 8, at its speed of 3.5. A faster unit needs more to turn as tightly.
    agent.maxAcceleration = 8 * std::max(1.0F, dtSqr(agent.maxSpeed / 3.5F));
    agent.collisionQueryRange = 12 * kRadius;
    agent.pathOptimizationRange = 30 * kRadius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        DT_CROWD_OBSTACLE_AVOIDANCE;
    unit.agent = crowd().addAgent(unit.at.data(), &agent);
    return unit.agent >= 0;
  }

  /// A unit has arrived at its goal, or against one that has arrived there before it.
  void look_at(Unit& unit) {
    const bool is_packed_in = std::any_of(units.begin(), units.end(), [&](const auto& entry) {
      const Unit& other = entry.second;
      return other.state == HULLWALK_ADAPTER_ARRIVED && other.goal == unit.goal &&
             dtVdist2D(other.at.data(), unit.at.data()) < 2.5F * kRadius &&
             dtVdist2D(other.at.data(), unit.goal.data()) <
                 dtVdist2D(unit.at.data(), unit.goal.data());
    });
    if (is_packed_in || dtVdist2D(unit.at.data(), unit.goal.data()) < kCloseEnough)
      return halt(unit, HULLWALK_ADAPTER_ARRIVED);
    if (dtVdist2D(unit.at.data(), unit.milestone.data()) > 1) {
      unit.milestone = unit.at;
      unit.ticks_since_milestone = 0;
    }
    if (++unit.ticks_since_milestone < kTicksOfPatience + static_cast<int>(1 / unit.speed)) return;
    const float* end =
        unit.agent < 0 ? unit.at.data() : crowd().getAgent(unit.agent)->corridor.getTarget();
    halt(unit, dtVdist2D(end, unit.goal.data()) < kCloseEnough ? HULLWALK_ADAPTER_HEMMED_IN
                                                               : HULLWALK_ADAPTER_UNREACHABLE);
  }

  std::optional<hullwalk::peers::TriangleMesh> mesh_;
  dtCrowd crowd_;
};

DetourCrowdWorld& world_at(void* world) { return *static_cast<DetourCrowdWorld*>(world); }

}  // namespace

void hullwalk_adapter_add_unit(void* world, int number, const HullwalkAdapterQuery* unit,
                               double speed) {
  world_at(world).units[number] = {on_the_ground(unit->start_x, unit->start_y),
                                   static_cast<float>(speed)};
}

void hullwalk_adapter_remove_unit(void* world, int number) {
  const int agent = world_at(world).units.extract(number).mapped().agent;
  if (agent >= 0) world_at(world).crowd().removeAgent(agent);
}

void hullwalk_adapter_order(void* world, const int* units, int count, double x, double y,
                            HullwalkAdapterFormation /*formation*/) {
  for (int i = 0; i < count; ++i) {
    DetourCrowdWorld::Unit& unit = world_at(world).units.at(units[i]);
    unit = {unit.at, unit.speed, HULLWALK_ADAPTER_MOVING, unit.agent, on_the_ground(x, y),
            true,    unit.at};
  }
}

void hullwalk_adapter_stop_unit(void* world, int number, bool /*busy*/) {
  DetourCrowdWorld::Unit& unit = world_at(world).units.at(number);
  world_at(world).halt(unit, HULLWALK_ADAPTER_ARRIVED);
  unit.goal = unit.at;
}

void hullwalk_adapter_tick(void* world) { world_at(world).tick(); }

HullwalkAdapterUnitState hullwalk_adapter_unit_state(void* world, int number, double* x,
                                                     double* y) {
  const DetourCrowdWorld::Unit& unit = world_at(world).units.at(number);
  *x = unit.at[0];
  *y = unit.at[2];
  return unit.state;
}

const HullwalkAdapter hullwalk_adapter{
    .name = "detour-crowd",
    .traits = "movers anywhere body=disc tolerance=0.05",
    .create = [](int width, int height) -> void* { return new DetourCrowdWorld(width, height); },
    .destroy = [](void* world) { delete &world_at(world); },
    .set_cells =
        [](void* world, int x0, int y0, int x1, int y1, bool /*blocked*/) {
          world_at(world).terrain.apply(
              {farm::Edit::Kind::block,
               {x0 * farm::kCell, y0 * farm::kCell, x1 * farm::kCell, y1 * farm::kCell}});
        },
    .find_path = nullptr,
    .set_rect = nullptr};
