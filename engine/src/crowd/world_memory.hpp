#pragma once

#include <memory>

#include "crowd/state.hpp"
#include "world/world_data.hpp"

namespace hullwalk::detail {

/// The world as it was on the last tick. It tells a new building from an old wall.
class WorldMemory {
 public:
  explicit WorldMemory(const WorldData& world) : world_(world) {}

  /// Null before the first tick.
  const WorldData* before() const { return before_.get(); }
  WorldChanges changes() const;
  /// Lets before() answer for the movement classes that have been added since.
  void learn_classes();
  /// Forgets the past, given what changes() has just returned.
  void catch_up(const WorldChanges& changes);
  /// For a crowd that is being loaded.
  void restore(const WorldChanges& changes);

 private:
  void set_rects(const std::vector<Rect>& rects);

  const WorldData& world_;
  std::unique_ptr<WorldData> before_;
  std::vector<RectId> rect_ids_;
  /// The two worlds were equal at these revisions, unless this was just loaded.
  std::uint64_t revision_ = 0;
  std::uint64_t rect_revision_ = 0;
  bool is_restored_ = false;
};

}  // namespace hullwalk::detail
