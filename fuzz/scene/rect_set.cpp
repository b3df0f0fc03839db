#include "scene/rect_set.hpp"

#include <algorithm>
#include <limits>

namespace hullwalk::farm {
namespace {

constexpr std::size_t kMostWithNoIndex = 256;

}  // namespace

RectSet::Key RectSet::first_key_of(const Box& box) {
  Coord size = 2 * kCell;
  while (size <= std::max(box.x1 - box.x0, box.y1 - box.y0)) size *= 4;
  return {size, round_down(box.y0, size), box, 0};
}

RectSet::Key RectSet::key_of(std::size_t place) const {
  Key key = first_key_of(boxes_[place]);
  key.place = place;
  return key;
}

void RectSet::add(const Box& box) {
  boxes_.push_back(box);
  if (index_.empty() && boxes_.size() <= kMostWithNoIndex) return;
  while (index_.size() < boxes_.size()) index_.insert(key_of(index_.size()));
}

void RectSet::remove(const Box& box) {
  if (index_.empty()) {
    const auto found = std::find(boxes_.begin(), boxes_.end(), box);
    if (found != boxes_.end()) boxes_.erase(found);
    return;
  }
  const auto found = index_.lower_bound(first_key_of(box));
  if (found == index_.end() || found->box != box) return;
  const std::size_t place = found->place;
  index_.erase(found);
  index_.erase(key_of(boxes_.size() - 1));
  boxes_[place] = boxes_.back();
  boxes_.pop_back();
  if (place < boxes_.size()) index_.insert(key_of(place));
}

std::vector<std::size_t> RectSet::places_touching(const Box& window) const {
  std::vector<std::size_t> places = look_up(window);
  std::sort(places.begin(), places.end());
  for (std::size_t place = index_.size(); place < boxes_.size(); ++place) {
    if (boxes_[place].touches(window)) places.push_back(place);
  }
  return places;
}

std::vector<std::size_t> RectSet::look_up(const Box& window) const {
  constexpr Coord kFar = std::numeric_limits<Coord>::max();
  std::vector<std::size_t> found;
  for (auto next = index_.begin(); next != index_.end();) {
    const auto& [size, strip, box, place] = *next;
    if (strip + 2 * size < window.y0) {
      next = index_.lower_bound({size, window.y0 - 2 * size, {-kFar}, 0});
    } else if (strip > window.y1) {
      next = index_.lower_bound({size, kFar, {}, 0});
    } else if (box.x0 + size < window.x0) {
      next = index_.lower_bound({size, strip, {window.x0 - size, -kFar}, 0});
    } else if (box.x0 > window.x1) {
      next = index_.lower_bound({size, strip, {kFar}, 0});
    } else {
      if (box.touches(window)) found.push_back(place);
      ++next;
    }
  }
  return found;
}

}  // namespace hullwalk::farm
