#pragma once

#include <set>
#include <utility>
#include "scene/edit.hpp"

namespace hullwalk::farm {

/// The rectangles and polygons that a scene has added so far, and may therefore remove.
class FreeObstacles {
 public:
  /// False, and nothing changes, if the edit removes one that is not there.
  bool admit(const Edit& edit) {
    if (edit.is_cells()) return true;
    if (edit.adds()) {
      present_.emplace(edit.box, edit.corners);
      return true;
    }
    const auto found = present_.find({edit.box, edit.corners});
    if (found == present_.end()) return false;
    present_.erase(found);
    return true;
  }

  std::size_t count() const { return present_.size(); }

 private:
  std::multiset<std::pair<Box, Polyline>> present_;
};

}  // namespace hullwalk::farm
