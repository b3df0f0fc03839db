// Paths along flow fields. A Crowd uses flow fields by itself; this header is for single queries.

#pragma once

#include <memory>

#include "hullwalk/router.hpp"

namespace hullwalk {

/// Options for FlowRouter::find_path().
struct FlowOptions {
  /// Computes one field over the whole map, instead of small ones along a route. This is slow, and
  /// is meant as a reference to compare against.
  bool whole_map = false;
  /// Pulls the path taut. If this is off, the path is the track along which the flow carries a
  /// unit.
  bool smooth = true;
  /// Checks the finished path, and gives Error::self_check_failed instead of a wrong one.
  bool verify = true;
  /// Called if that check fails. It may be empty.
  std::function<void(const SelfCheckFailure&)> on_failure{};
};

/// The state of a cache of flow fields. Each field covers one segment of a route.
struct FlowStats {
  /// The number of fields in the cache now.
  std::size_t segments = 0;
  /// The memory that those fields take, in bytes.
  std::size_t bytes = 0;
  /// The number of fields computed so far, including those that have been dropped.
  std::uint64_t segments_made = 0;
  /// The most that `bytes` has ever been.
  std::size_t peak_bytes = 0;
};

/// The default size of a cache of flow fields: 32 MiB.
inline constexpr std::size_t kDefaultFlowCacheBytes = std::size_t{32} << 20U;

/// Finds paths by following flow fields, as the units of a crowd do. It heeds cells and terrain
/// costs, and ignores free rectangles. It caches fields between queries, so keep one for each world
/// and thread.
class FlowRouter {
 public:
  /// The world must outlive the router and must not be moved. You may edit it between queries. The
  /// cache holds at most `cache_bytes` and the field in use, and its size changes no result.
  explicit FlowRouter(const World& world, std::size_t cache_bytes = kDefaultFlowCacheBytes);
  /// A router that has been moved from may only be destroyed or assigned to.
  FlowRouter(FlowRouter&& other) noexcept;
  FlowRouter& operator=(FlowRouter&& other) noexcept;
  ~FlowRouter();

  /// Finds a path. The result is valid until this router's next query. A query that validate()
  /// refuses gives Status::error.
  const Path& find_path(const Query& query, const FlowOptions& options = {});

  /// Returns the cost from the query's start to its goal, read from a field over the whole map. The
  /// cost is in cells times terrain cost, between the grid positions nearest the two points.
  /// Returns nothing if there is no path or the query is invalid.
  std::optional<double> integrated_cost(const Query& query);

  /// Returns the state of the cache.
  FlowStats stats() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hullwalk
