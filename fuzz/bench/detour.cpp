// Detour and DetourCrowd, set up as Recast's samples do.

#include <DetourCrowd.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>

#include "bench.hpp"
#include "detour/navmesh.hpp"

namespace hullwalk::bench {
namespace {

using peers::Navmesh;
using Position = std::array<float, 3>;

Position position_of(Point point) {
  return {static_cast<float>(point.x.to_double()), 0, static_cast<float>(point.y.to_double())};
}

dtPolyRef polygon_under(const dtNavMeshQuery& query, Position& point) {
  const Position given = point;
  const Position extents{0.5F, 1, 0.5F};
  const dtQueryFilter filter;
  dtPolyRef polygon = 0;
  query.findNearestPoly(given.data(), extents.data(), &filter, &polygon, point.data());
  return polygon;
}

/// A map's mesh, with a voxel for each cell.
class DetourMap {
 public:
  DetourMap(const World& world, const peers::NavmeshOptions& options)
      : mesh_(world.width(), world.height(), options) {
    for (std::int32_t y = 0; y < world.height(); ++y) {
      for (std::int32_t x = 0; x < world.width(); ++x) {
        if (world.is_blocked(x, y)) mesh_.set_cells(x, y, x + 1, y + 1, true);
      }
    }
    mesh_.update();
  }

  static DetourMap& of(const RealMap& map, const peers::NavmeshOptions& options = {}) {
    static std::map<std::tuple<const RealMap*, int, float>, DetourMap> built;
    return built
        .try_emplace({&map, options.tile_side, options.simplification}, map.make_world(), options)
        .first->second;
  }

  void set_cells(const CellRect& cells, bool blocked) {
    mesh_.set_cells(cells.x0, cells.y0, cells.x1, cells.y1, blocked);
    mesh_.update();
  }

  /// False if it finds no whole path.
  bool find_path(const Query& asked) {
    const dtNavMeshQuery& query = mesh_.query();
    Position start = position_of(asked.start);
    Position goal = position_of(asked.goal);
    const dtPolyRef first = polygon_under(query, start);
    const dtPolyRef last = polygon_under(query, goal);
    const dtQueryFilter filter;
    int count = 0;
    return query.findPath(first, last, start.data(), goal.data(), &filter, corridor_.data(), &count,
                          kLongestPath) == DT_SUCCESS &&
           query.findStraightPath(start.data(), goal.data(), corridor_.data(), count,
                                  points_.front().data(), nullptr, nullptr, &point_count_,
                                  kLongestPath) == DT_SUCCESS;
  }

  /// Whether the last path goes through the inside of a blocked cell.
  bool clips_a_wall(const World& world) const {
    // Rounding could put a corner, or a leg along a wall, just inside it.
    constexpr float kForgiven = 0.01F;
    const auto is_inside_a_wall = [&](float x, float y) {
      const auto is_blocked = [&](float dx, float dy) {
        return world.is_blocked(static_cast<std::int32_t>(x + dx),
                                static_cast<std::int32_t>(y + dy));
      };
      return is_blocked(-kForgiven, -kForgiven) && is_blocked(kForgiven, -kForgiven) &&
             is_blocked(-kForgiven, kForgiven) && is_blocked(kForgiven, kForgiven);
    };
    for (std::size_t i = 1; i < static_cast<std::size_t>(point_count_); ++i) {
      const Position& a = points_[i - 1];
      const Position& b = points_[i];
      const int samples = 1 + static_cast<int>(16 * std::hypot(b[0] - a[0], b[2] - a[2]));
      for (int sample = 0; sample < samples; ++sample) {
        const float share = static_cast<float>(sample) / static_cast<float>(samples);
        if (is_inside_a_wall(std::lerp(a[0], b[0], share), std::lerp(a[2], b[2], share)))
          return true;
      }
    }
    return false;
  }

  double length() const {
    double sum = 0;
    for (std::size_t i = 1; i < static_cast<std::size_t>(point_count_); ++i)
      sum += std::hypot(points_[i][0] - points_[i - 1][0], points_[i][2] - points_[i - 1][2]);
    return sum;
  }

 private:
  static constexpr int kLongestPath = 4096;

  Navmesh mesh_;
  std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(kLongestPath);
  std::vector<Position> points_ = std::vector<Position>(kLongestPath);
  int point_count_ = 0;
};

void time_detour(benchmark::State& state, const RealMap& map,
                 const peers::NavmeshOptions& options) {
  DetourMap& detour = DetourMap::of(map, options);
  time_queries(state, map.queries.size(), [&](std::size_t i) { detour.find_path(map.queries[i]); });
}

/// Not a time: the length of our paths over that of Detour's, where it finds one, and how
/// often its path clips a wall or is missing.
void compare_lengths(benchmark::State& state, const RealMap& map,
                     const peers::NavmeshOptions& options) {
  DetourMap& detour = DetourMap::of(map, options);
  const World world = map.make_world();
  Router router;
  while (state.KeepRunning()) {
    std::array<double, 2> sums{};
    double longer = 0;
    double clipping = 0;
    double found = 0;
    for (const Query& query : map.queries) {
      if (!detour.find_path(query)) continue;
      ++found;
      clipping += detour.clips_a_wall(world) ? 1 : 0;
      const double ours = length_of(router.find_path(world, query).points);
      sums = {sums[0] + ours, sums[1] + detour.length()};
      longer += ours > detour.length() + 0.01 ? 1 : 0;
    }
    state.counters["length_ratio"] = sums[0] / sums[1];
    state.counters["share_clipping"] = clipping / found;
    state.counters["share_found"] = found / static_cast<double>(map.queries.size());
    state.counters["share_longer"] = longer / static_cast<double>(map.queries.size());
  }
}

/// Buildings go up and come down, each edit before a row from all over the scenario file.
template <class Edit, class Ask>
void time_edits(benchmark::State& state, const RealMap& map, const Edit& edit, const Ask& ask) {
  constexpr std::size_t kEdits = 400;
  const std::vector<CellRect> sites = map.building_sites(kEdits / 2);
  time_queries(state, kEdits, [&](std::size_t i) {
    edit(sites[i / 2], i % 2 == 0);
    ask(map.queries[i * map.queries.size() / kEdits]);
  });
}

void time_our_edits(benchmark::State& state, const RealMap& map) {
  World world = map.make_world();
  prepare_routes(world, {});
  Router router;
  time_edits(
      state, map,
      [&](const CellRect& cells, bool blocks) { blocks ? world.block(cells) : world.clear(cells); },
      [&](const Query& query) { router.find_path(world, query); });
}

void time_detour_edits(benchmark::State& state, const RealMap& map) {
  DetourMap& detour = DetourMap::of(map);
  time_edits(
      state, map, [&](const CellRect& cells, bool blocks) { detour.set_cells(cells, blocks); },
      [&](const Query& query) { detour.find_path(query); });
}

/// With the crowd sample's defaults: its flags, its ranges and its finest avoidance.
void set_out(dtCrowd& crowd, Navmesh& mesh, const March& march, float ticks_in_a_second) {
  const auto radius = static_cast<float>(UnitOptions{}.radius.to_double());
  crowd.init(static_cast<int>(march.armies.size() * march.armies.front().places.size()), radius,
             &mesh.polygons());
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDivs = 7;
  avoidance.adaptiveRings = 3;
  avoidance.adaptiveDepth = 3;
  crowd.setObstacleAvoidanceParams(0, &avoidance);
  dtCrowdAgentParams agent{};
  agent.radius = radius;
  agent.height = 2;
  agent.maxAcceleration = 8;
  agent.maxSpeed = static_cast<float>(UnitOptions{}.speed.to_double()) * ticks_in_a_second;
  agent.collisionQueryRange = 12 * radius;
  agent.pathOptimizationRange = 30 * radius;
  agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                      DT_CROWD_OBSTACLE_AVOIDANCE;
  for (const March::Army& army : march.armies) {
    Position goal = position_of(army.goal);
    const dtPolyRef last = polygon_under(mesh.query(), goal);
    for (const Point place : army.places)
      crowd.requestMoveTarget(crowd.addAgent(position_of(place).data(), &agent), last, goal.data());
  }
}

void time_detour_crowd(benchmark::State& state, const March& march) {
  // At which our units have the sample's speed.
  constexpr float kTicksInASecond = 28;
  Navmesh mesh(march.side, march.side);
  for (const CellRect& cells : march.buildings)
    mesh.set_cells(cells.x0, cells.y0, cells.x1, cells.y1, true);
  mesh.update();
  dtCrowd crowd;
  time_queries(
      state, March::kTicks,
      [&](std::size_t /*tick*/) { crowd.update(1 / kTicksInASecond, nullptr); },
      [&] { set_out(crowd, mesh, march, kTicksInASecond); });
}

void add_set_up(const std::string& label, const peers::NavmeshOptions& options) {
  for (const std::string& name : kMaps) {
    const RealMap* map = real_map(name);
    if (map == nullptr) continue;
    for (const auto& [kind, run] :
         {std::pair("maps/", &time_detour), {"lengths/", &compare_lengths}})
      add(fmt::format("{}{}/{}", kind, label, name),
          [map, options, run = run](benchmark::State& state) { run(state, *map, options); });
  }
  add_ratios(label + " over auto", "maps/" + label + "/", "maps/auto/", kMaps);
}

}  // namespace

void add_detour_benchmarks() {
  add("crowd/detour/1600", [](benchmark::State& state) { time_detour_crowd(state, March(1600)); });
  add_ratio("a tick of DetourCrowd over ours", "crowd/detour/1600", "crowd/tick/1600");
  for (const std::string& name : kMaps) {
    const RealMap* map = real_map(name);
    if (map == nullptr) continue;
    for (const auto& [label, run] :
         {std::pair("edits/auto/", &time_our_edits), {"edits/detour/", &time_detour_edits}})
      add(label + name, [map, run = run](benchmark::State& state) { run(state, *map); });
  }
  add_set_up("detour-exact", {});
  for (const int side : {32, 64, 128, 200})
    add_set_up(fmt::format("detour-simplified-{}", side),
               {.tile_side = side, .simplification = 1.3F});
  add_ratios("Detour over auto, for an edit and a query", "edits/detour/", "edits/auto/", kMaps);
}

}  // namespace hullwalk::bench
