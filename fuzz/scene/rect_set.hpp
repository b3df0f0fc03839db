#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// Boxes, found by place. A few are searched one by one; many get an index.
class RectSet {
 public:
  void add(const Box& box);
  /// One with these sides, if there is any.
  void remove(const Box& box);

  const std::vector<Box>& all() const { return boxes_; }

  template <class Visitor>
  void for_each_touching(const Box& window, const Visitor& visit) const {
    if (!index_.empty()) {
      for (const std::size_t place : look_up(window)) visit(boxes_[place]);
      return;
    }
    for (const Box& box : boxes_) {
      if (box.touches(window)) visit(box);
    }
  }

  /// Their places in all(), in rising order.
  std::vector<std::size_t> places_touching(const Box& window) const;

 private:
  /// Boxes that are less than `size` wide and high, in strips of that height, from left to right.
  struct Key {
    Coord size;
    Coord strip;
    Box box;
    std::size_t place;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  Key key_of(std::size_t place) const;
  static Key first_key_of(const Box& box);
  std::vector<std::size_t> look_up(const Box& window) const;

  std::vector<Box> boxes_;
  std::set<Key> index_;
};

}  // namespace hullwalk::farm
