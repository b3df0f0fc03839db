#pragma once

#include <list>
#include <map>

#include "flow/integration.hpp"
#include "hullwalk/flow.hpp"

namespace hullwalk::detail {

/// A stretch of a route: the tiles round it, and the node further on toward which they flow.
struct FlowSegment {
  Node target{};
  /// The tiles are sorted.
  std::vector<TileIndex> tiles{};
};

/// A cache of flow fields that evicts the least recently used. The key holds everything that a
/// field depends on, so no result depends on what is cached.
class FlowCache {
 public:
  FlowCache(const WorldData& world, std::size_t max_bytes) : world_(world), max_bytes_(max_bytes) {}

  /// Returns the field for a group's `guide`, extended for `follower` if that differs in size or
  /// class. The field is valid until trim() or an edit.
  const FlowField& field(const FlowSegment& segment, UnitProfile guide, UnitProfile follower);

  /// Drops the fields that edits have made stale, and then evicts fields until the rest fit.
  void trim();

  FlowStats stats() const { return {entries_.size(), bytes_, made_, peak_bytes_}; }

 private:
  struct Key {
    UnitProfile guide;
    UnitProfile follower;
    std::int32_t x;
    std::int32_t y;
    std::vector<TileIndex> tiles;

    bool operator<(const Key& other) const;
  };

  struct Entry {
    FlowField field;
    /// The lowest cost of the guide's class, which decides where the line-of-sight pass applies.
    std::uint8_t min_cost;
    std::list<const Key*>::iterator use;
  };

  bool is_stale(const Key& key, const Entry& entry) const;

  const WorldData& world_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::size_t peak_bytes_ = 0;

  std::uint64_t made_ = 0;
  std::uint64_t revision_ = world_.revision;
  std::map<Key, Entry> entries_;
  /// The keys of `entries_`, the least recently used first.
  std::list<const Key*> uses_;
  Key wanted_{};
  Integrator integrator_;
};

}  // namespace hullwalk::detail
