#pragma once

#include <string>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// What a scene uses beyond blocked cells and one plain query. The minimizer removes each if it
/// can, so those left in a minimized scene are what the fault needs, and tell faults apart.
struct Features {
  bool earlier_query = false;
  bool removal = false;
  bool radius = false;
  bool rects = false;
  bool from = false;
  bool limits = false;
  bool terrain = false;
  bool range = false;
  bool ferry = false;

  explicit Features(const Scene& scene);

  int count() const;
  /// Such as "earlier-query+removal", or "plain".
  std::string text() const;
};

}  // namespace hullwalk::farm
