// Long-range paths. Router::find_path() with its default options is what most games need.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "hullwalk/walk.hpp"

namespace hullwalk {

/// The algorithm that a Router uses. All give the right status for the obstacles that they see.
/// Only `automatic` and `shortest` see free rectangles.
enum class Planner : std::uint8_t {
  /// Plans as `hpa` does, and then adds short detours round free rectangles.
  automatic,
  /// A* on the grid: the cheapest path in 8 directions. It is slow on large maps.
  astar,
  /// Jump point search: a path as cheap as that of `astar`, found much faster. It runs as `astar`
  /// if terrain costs differ or the goal is not a point.
  jps,
  /// Hierarchical A* over tiles of 32 x 32 cells: nearly the cheapest path, and the quickest to
  /// find.
  hpa,
  /// The Euclidean shortest path, at any angle. It avoids impassable terrain, but ignores costs.
  shortest,
};

/// Options for a Router or for a request in a RouteQueue.
struct RouteOptions {
  /// The algorithm to use.
  Planner planner = Planner::automatic;
  /// Whether to pull the path taut, as far as that does not raise its cost. If this is unset,
  /// `automatic` and `hpa` do, and `astar` and `jps` do not. A `shortest` path is always taut.
  std::optional<bool> smooth{};
  /// The most steps that the query may take, as counted in Path::work. It gives Status::out_of_work
  /// if they do not suffice. The default is no limit.
  std::optional<std::uint64_t> work_budget{};
  /// If this is set, `automatic` runs only a short-range edge walk, as with
  /// WalkOptions::search_margin. The other planners ignore it.
  std::optional<Fixed> search_margin{};
  /// Checks the finished path, and gives Error::self_check_failed instead of a wrong one. The check
  /// is cheap enough to leave on in a shipped game.
  bool verify = true;
  /// Called if a self-check fails. It may be empty.
  std::function<void(const SelfCheckFailure&)> on_failure{};
  /// Makes sure that a smoothed path of `automatic` or `hpa` that reaches its goal costs at most
  /// 1.15 times the optimum, plus the cost of two cells. Without this, nearly all paths still do,
  /// and queries are quicker, above all where terrain costs differ. If the work budget runs out on
  /// this proof, the path is returned without it.
  bool guarantees_cost = true;
};

/// One of the two units of a rendezvous.
struct Traveller {
  /// Where the unit's centre is, in cells.
  Point at{};
  /// Half the side of the unit, from 0 to kMaxRadius cells.
  Fixed radius{};
  /// The terrain that the unit can cross. The default is land.
  ClassId movement{};
};

/// Two paths that end with a passenger and a transport on the same kLanding cell.
struct Rendezvous {
  /// `reached` if they can meet, `nearest` if they share no landing, and `blocked` if either does
  /// not fit where it is. It may also be `out_of_work` or `error`. Only `reached` comes with
  /// points.
  Status status = Status::blocked;
  /// What went wrong if the status is `error`, and otherwise Error::none.
  Error error = Error::none;
  /// The passenger's waypoints, from its position to the landing.
  std::vector<Point> passenger;
  /// The transport's waypoints, from its position to the landing.
  std::vector<Point> transport;
  /// The steps that the search took, as in Path::work.
  std::uint64_t work = 0;
};

/// Finds long-range paths. A router holds only scratch memory, so keep one for each thread and use
/// it with any world. The data that it needs about a world is built on first use, kept in that
/// world, and repaired after edits.
class Router {
 public:
  Router();
  /// A router that has been moved from may only be destroyed or assigned to.
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  /// Finds a path. The result is valid until this router's next query. A query that validate()
  /// refuses, or a margin that is out of range, gives Status::error.
  const Path& find_path(const World& world, const Query& query, const RouteOptions& options = {});

  /// Finds the landing where a passenger and a transport can meet at nearly the lowest total cost,
  /// and a path there for each. It ignores free rectangles, and always searches as `hpa` does,
  /// whatever `options.planner` is. The result is valid until this router's next query.
  const Rendezvous& find_rendezvous(const World& world, const Traveller& passenger,
                                    const Traveller& transport, const RouteOptions& options = {});

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

/// Builds or repairs the zones and portals for one size and class of unit now, so that no later
/// query has to. The first call for a size also works out which corners see each other at that very
/// radius, for up to about half a second. This is optional; call it while loading to avoid slow
/// first queries. Errors: `radius_out_of_range`, and `stale_id` for an unknown class.
Error prepare_routes(const World& world, Fixed radius, ClassId movement = {});

/// The memory and work behind a world's long-range routes, for profiling.
struct RoutingStats {
  /// The memory of the world's cells and of all that routing has derived from them, in bytes.
  std::size_t bytes = 0;
  /// The number of connectivity maps. There is one for each size of unit and set of passable
  /// terrain in use.
  std::size_t zone_layers = 0;
  /// The number of portal graphs in memory. Equal tiles share one, across the map and across
  /// classes.
  std::size_t tile_graphs = 0;
  /// The number of portal graphs built since the world was created.
  std::uint64_t tile_graphs_built = 0;
  /// The work spent on connectivity since the world was created, in visits to connected parts of
  /// tiles.
  std::uint64_t regions_visited = 0;
  /// The work spent on finding which corners see each other since the world was created, in looks
  /// at a row of cells or at an obstacle. No query counts this or the two above as its own work.
  std::uint64_t visibility_steps = 0;
};

/// Returns a world's current figures.
RoutingStats routing_stats(const World& world);

/// Rebuilds the world's routing data from nothing, and compares it with the data that was repaired.
/// This is slow, and meant for tests. Returns an empty string if they agree, or else the part that
/// differs: "nodes", "zones", "portals" or "corners".
std::string_view audit_routing(const World& world);

}  // namespace hullwalk
