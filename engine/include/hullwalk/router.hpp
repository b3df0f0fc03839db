#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "hullwalk/walk.hpp"

namespace hullwalk {

/// All give the right status. Only `automatic` and `shortest` see free rectangles.
enum class Planner : std::uint8_t {
  /// `hpa`, with edge-walk detours round free rectangles.
  automatic,
  /// The cheapest way in 8 directions.
  astar,
  /// The same, much faster where all passable terrain costs the same and the goal is a point.
  jps,
  /// Over the portals between tiles: nearly the cheapest, and the quickest to find.
  hpa,
  /// The Euclidean shortest, at any angle. It heeds which terrain is passable, not what it costs.
  shortest,
};

struct RouteOptions {
  Planner planner = Planner::automatic;
  /// Pull the path tight, as far as that makes it no dearer. Unset, `automatic` and `hpa` do.
  std::optional<bool> smooth{};
  /// Give up rather than spend more steps than this.
  std::optional<std::uint64_t> work_budget{};
  /// Makes `automatic` a short-range edge walk, as in WalkOptions. The others ignore it.
  std::optional<Fixed> search_margin{};
  /// Check the finished path.
  bool verify = true;
  std::function<void(const SelfCheckFailure&)> on_failure{};
};

/// Where a unit is, and what it is.
struct Traveller {
  Point at{};
  Fixed radius{};
  ClassId movement{};
};

/// Two paths that end with both units on one kLanding cell.
struct Rendezvous {
  /// `reached`; `blocked` if either does not fit where it is; `nearest`, with no points, if they
  /// share no landing place; or `out_of_work` or `error`.
  Status status = Status::blocked;
  Error error = Error::none;
  std::vector<Point> passenger;
  std::vector<Point> transport;
  std::uint64_t work = 0;
};

/// Long-range paths. A router holds only scratch memory: keep one for each thread. What it needs
/// to know of the world is built on first use, kept in the world and repaired after edits.
class Router {
 public:
  Router();
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  /// The result stays valid until this router's next query.
  const Path& find_path(const World& world, const Query& query, const RouteOptions& options = {});

  /// The landing place that costs the two nearly the least in all, by one search over both their
  /// portal graphs. It sees no free rectangles, and takes `planner` for `hpa`.
  const Rendezvous& find_rendezvous(const World& world, const Traveller& passenger,
                                    const Traveller& transport, const RouteOptions& options = {});

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

/// Builds or repairs now all that routes for such a unit need, so that no query has to.
Error prepare_routes(const World& world, Fixed radius, ClassId movement = {});

struct RoutingStats {
  /// Of the world's cells and all that routing has derived from them.
  std::size_t bytes = 0;
  /// One for each size of unit and set of passable terrain in use.
  std::size_t zone_layers = 0;
  /// Tiles that are alike share one graph, across the map and across classes.
  std::size_t tile_graphs = 0;
  // Since the world was made.
  std::uint64_t tile_graphs_built = 0;
  std::uint64_t regions_visited = 0;
};

RoutingStats routing_stats(const World& world);

/// Builds everything again from nothing and compares: slow, and for tests. Returns what differs,
/// such as "zones", or nothing.
std::string_view audit_routing(const World& world);

}  // namespace hullwalk
