// Finds the corners that are visible from a point, among cells and free rectangles. It casts beams
// outward in square rings, and the shadows of the boxes in each ring split the beams.

#include "route/visibility/box_sweep.hpp"

#include <algorithm>

#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

constexpr Fixed kFirstRing = Fixed::from_int(4);
// Each corner in a ring is tested against each box in it, so a ring with more boxes is made
// thinner.
constexpr std::size_t kMaxBoxesPerRing = 48;

Box<Fixed> to_local_box(const QuadrantFrame& frame, const Box<Fixed>& box) {
  const Offset a = frame.to_local({box.x0, box.y0});
  const Offset b = frame.to_local({box.x1, box.y1});
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

Fixed depth_of(Offset offset) { return std::max(offset.x, offset.y); }

Offset at_depth(Offset offset, Fixed depth) {
  return scaled(offset, depth.raw(), depth_of(offset).raw());
}

/// Whether the line of sight to a point touches the box before it ends.
bool hides(const Box<Fixed>& box, Offset point) {
  return point.x > box.x0 && point.y > box.y0 && !is_steeper(point, {box.x0, box.y1}) &&
         !is_steeper({box.x1, box.y0}, point);
}

}  // namespace

void BoxSweep::find_visible(const GrownWorld<Fixed>& world, const QuadrantFrame& frame,
                            VisibleSet& visible) {
  world_ = &world;
  frame_ = frame;
  visible_ = &visible;
  scan_axis(false);
  scan_axis(true);
  // The loop ends, since the edge of the world stops every beam.
  for (beams_.assign(1, {{{{}, kOneCell}, {kOneCell, {}}}, {}, kFirstRing}); !beams_.empty();) {
    Beam beam = beams_.back();
    beams_.pop_back();
    gather(beam, beam.depth + beam.stride);
    while (boxes_.size() > kMaxBoxesPerRing && beam.stride > kOneCell) {
      beam.stride = Fixed::from_raw(beam.stride.raw() / 2);
      gather(beam, beam.depth + beam.stride);
    }
    add_visible_corners(beam, beam.depth + beam.stride);
    split_beam(beam, beam.depth + beam.stride);
  }
  std::vector<Vertex>& vertices = visible.vertices;
  std::sort(vertices.begin(), vertices.end(), [&](const Vertex& a, const Vertex& b) {
    return is_steeper(frame.to_local(a.at), frame.to_local(b.at));
  });
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  // Beams come in no order of angle, so each gap is taken to be as deep as the whole view.
  visible.depths.assign(vertices.size() + 1, visible.depth());
}

void BoxSweep::scan_axis(bool along_row) {
  const auto offset_of = [&](Fixed far) { return along_row ? Offset{far, {}} : Offset{{}, far}; };
  for (Fixed depth = kFirstRing;; depth = depth * 2) {
    std::optional<Vertex> first;
    Fixed nearest = depth;
    const auto consider = [&](const Box<Fixed>& obstacle) {
      Box<Fixed> box = to_local_box(frame_, obstacle);
      if (!along_row) box = {box.y0, box.x0, box.y1, box.x1};
      if (box.x1 <= Fixed{} || box.x1 > nearest || (box.y0 != Fixed{} && box.y1 != Fixed{})) return;
      const Vertex end = frame_.end_of_wall(along_row, box.x1, box.y0 == Fixed{});
      if (world_->blocked_quadrants(to_vec<Fixed>(end.at)) != quadrant_bit(end.obstacle_quadrant()))
        return;
      first = end;
      nearest = box.x1;
    };
    world_->for_each_obstacle(bounding_rect(frame_.origin, frame_.to_world(offset_of(depth))),
                              along_row ? RunDirection::along_rows : RunDirection::along_columns,
                              consider);
    visible_->extend_to(offset_of(nearest));
    WorkMeter unmetered;
    if (!can_move_straight(*world_, frame_.origin, 0, frame_.to_world(offset_of(nearest)),
                           unmetered))
      return;
    if (first) return visible_->vertices.push_back(*first);
  }
}

void BoxSweep::gather(const Beam& beam, Fixed depth) {
  const Offset low{at_depth(beam.arc.steep, beam.depth).x, at_depth(beam.arc.flat, beam.depth).y};
  // The division rounds down, so one raw unit is added.
  const Offset high = Offset{at_depth(beam.arc.flat, depth).x, at_depth(beam.arc.steep, depth).y} +
                      Offset{Fixed::from_raw(1), Fixed::from_raw(1)};
  visible_->extend_to(high);
  boxes_.clear();
  world_->for_each_obstacle(
      bounding_rect(frame_.to_world(low), frame_.to_world(high)),
      high.x - low.x >= high.y - low.y ? RunDirection::along_rows : RunDirection::along_columns,
      [&](const Box<Fixed>& obstacle) {
        ++visible_->steps;
        Box<Fixed> box = to_local_box(frame_, obstacle);
        box.x0 = std::max(box.x0, Fixed{});
        box.y0 = std::max(box.y0, Fixed{});
        if (box.x1 > Fixed{} && box.y1 > Fixed{} && box.x0 <= depth && box.y0 <= depth &&
            is_steeper({box.x0, box.y1}, beam.arc.flat) &&
            is_steeper(beam.arc.steep, {box.x1, box.y0}))
          boxes_.push_back(box);
      });
}

void BoxSweep::add_visible_corners(const Beam& beam, Fixed depth) {
  for (const Box<Fixed>& box : boxes_) {
    for (const bool has_horizontal_wall : {true, false}) {
      const Offset offset = has_horizontal_wall ? Offset{box.x0, box.y1} : Offset{box.x1, box.y0};
      const Vertex vertex{frame_.to_world(offset), frame_.quadrant, has_horizontal_wall};
      if (depth_of(offset) <= depth && is_steeper(beam.arc.steep, offset) &&
          is_steeper(offset, beam.arc.flat) &&
          std::none_of(boxes_.begin(), boxes_.end(),
                       [&](const Box<Fixed>& other) { return hides(other, offset); }) &&
          world_->blocked_quadrants(to_vec<Fixed>(vertex.at)) ==
              quadrant_bit(vertex.obstacle_quadrant()))
        visible_->vertices.push_back(vertex);
    }
  }
}

/// Passes the unshadowed parts of a beam on to the next ring. Only the part of a box within this
/// ring casts a shadow, since there may be corners in front of the rest.
void BoxSweep::split_beam(const Beam& beam, Fixed depth) {
  shadows_.clear();
  for (const Box<Fixed>& box : boxes_)
    shadows_.push_back({{box.x0, std::min(box.y1, depth)}, {std::min(box.x1, depth), box.y0}});
  std::sort(shadows_.begin(), shadows_.end(),
            [](const Arc& a, const Arc& b) { return is_steeper(a.steep, b.steep); });
  const Fixed stride = boxes_.size() * 4 < kMaxBoxesPerRing
                           ? std::min(beam.stride * 2, Fixed::from_int(kMaxWorldSide / 8))
                           : beam.stride;
  Offset steep = beam.arc.steep;
  const auto pass_up_to = [&](Offset flat) {
    if (is_steeper(beam.arc.flat, flat)) flat = beam.arc.flat;
    if (is_steeper(steep, flat)) beams_.push_back({{steep, flat}, depth, stride});
  };
  for (const Arc& shadow : shadows_) {
    pass_up_to(shadow.steep);
    if (is_steeper(steep, shadow.flat)) steep = shadow.flat;
  }
  pass_up_to(beam.arc.flat);
}

}  // namespace hullwalk::detail
