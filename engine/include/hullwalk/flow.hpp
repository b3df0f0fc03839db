#pragma once

#include <memory>

#include "hullwalk/router.hpp"

namespace hullwalk {

struct FlowOptions {
  /// One field over the whole map in place of segments along the route: slow, and the yardstick.
  bool whole_map = false;
  /// Pull the path tight. Without it, the path is where the flow would carry a unit.
  bool smooth = true;
  bool verify = true;
  std::function<void(const SelfCheckFailure&)> on_failure{};
};

struct FlowStats {
  /// In the cache now.
  std::size_t segments = 0;
  std::size_t bytes = 0;
  std::uint64_t segments_made = 0;
};

inline constexpr std::size_t kDefaultFlowCacheBytes = std::size_t{32} << 20U;

/// Paths along flow fields, as a crowd's units follow them. It sees no free rectangles. It keeps
/// the fields that it has made, so it serves one world, which must outlive it, and one thread.
class FlowRouter {
 public:
  explicit FlowRouter(const World& world, std::size_t cache_bytes = kDefaultFlowCacheBytes);
  FlowRouter(FlowRouter&& other) noexcept;
  FlowRouter& operator=(FlowRouter&& other) noexcept;
  ~FlowRouter();

  /// The result stays valid until this router's next query.
  const Path& find_path(const Query& query, const FlowOptions& options = {});

  /// What the whole-map field toward the query's goal holds at its start: the cost of the way, in
  /// cells, between the grid's places nearest the two. None if there is no way, or the query is
  /// bad.
  std::optional<double> integrated_cost(const Query& query);

  FlowStats stats() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hullwalk
