// A visibility graph in floating point. Each obstacle is a set of half planes, pushed out by the
// unit's body and by a quarter of the tolerance, which shuts pinches.

#include <algorithm>
#include <complex>
#include <limits>
#include <numbers>

#include "tests/reference/reference_world.hpp"

namespace hullwalk::farm {
namespace {

using Spot = std::complex<double>;

Spot spot_of(Vec point) { return {in_cells(point.x), in_cells(point.y)}; }
Vec point_of(Spot spot) {
  return {std::llround(spot.real() * kCell), std::llround(spot.imag() * kCell)};
}
double along(Spot direction, Spot spot) {
  return direction.real() * spot.real() + direction.imag() * spot.imag();
}

struct HalfPlane {
  Spot normal;
  double offset;
};

struct GrownObstacle {
  std::vector<HalfPlane> sides;

  /// Whether the leg passes a point that is more than `depth` inside.
  bool is_cut_by(Spot from, Spot to, double depth) const {
    double enter = 0;
    double leave = 1;
    for (const auto& [normal, offset] : sides) {
      const double first = along(normal, from) - offset + depth;
      const double second = along(normal, to) - offset + depth;
      if (first >= 0 && second >= 0) return false;
      if (first > 0) enter = std::max(enter, first / (first - second));
      if (second > 0) leave = std::min(leave, first / (first - second));
    }
    return enter < leave;
  }
};

class ReferencePlane {
 public:
  ReferencePlane(const ReferenceWorld& world, const PathQuery& query)
      : world_(world),
        is_round_((world.traits.body == Body::disc) != world.has("other-body")),
        radius_(world.traits.radius ? in_cells(query.radius) : 0),
        margin_(in_cells(world.traits.tolerance) / 4),
        size_(spot_of(world.terrain.bounds().high())),
        nodes_{spot_of(query.start), spot_of(query.goal)} {
    if (world.has("thinner-body")) radius_ *= 0.9;
    const Terrain terrain = world.terrain.seen_by(query.costs);
    for (const std::vector<Box>& boxes : {terrain.blocks(), terrain.rects()}) {
      for (const Box& box : boxes) add(outline_of(box));
    }
    for (const Edit& polygon : terrain.polygons()) {
      Polyline outline = world.has("boxes-polygons") ? outline_of(polygon.box) : polygon.corners;
      if (world.has("keeps-six-corners") && outline.size() > 6) outline.resize(6);
      add(outline);
    }
  }

  PathReply answer() {
    if (!is_clear(nodes_[0], nodes_[0])) return {PathStatus::blocked};
    if (!is_clear(nodes_[1], nodes_[1])) return {PathStatus::none};
    std::erase_if(nodes_, [&](Spot node) { return !is_clear(node, node); });
    std::vector<double> spent(nodes_.size(), std::numeric_limits<double>::infinity());
    std::vector<std::size_t> before(nodes_.size());
    std::vector<std::size_t> open(nodes_.size());
    for (std::size_t i = 0; i < open.size(); ++i) open[i] = i;
    const double weight = world_.has("overestimates") ? 10 : 1;
    const auto estimate = [&](std::size_t i) {
      return spent[i] + weight * std::sqrt(std::norm(nodes_[i] - nodes_[1]));
    };
    for (spent[0] = 0;;) {
      const std::size_t best = *std::min_element(
          open.begin(), open.end(),
          [&](std::size_t a, std::size_t b) { return estimate(a) < estimate(b); });
      if (std::isinf(spent[best])) return {PathStatus::none};
      if (best == 1) break;
      std::erase(open, best);
      for (const std::size_t next : open) {
        const double length = spent[best] + std::sqrt(std::norm(nodes_[next] - nodes_[best]));
        if (length >= spent[next] || !is_clear(nodes_[best], nodes_[next])) continue;
        spent[next] = length;
        before[next] = best;
      }
    }
    Polyline path{point_of(nodes_[1])};
    for (std::size_t i = 1; i != 0; i = before[i])
      path.insert(path.begin(), point_of(nodes_[before[i]]));
    if (world_.has("goes-back-once") && path.size() > 2)
      path.insert(path.begin(), {path[0], path[1]});
    return {PathStatus::reached, path};
  }

 private:
  void add(const Polyline& outline) {
    // Enough sides to keep an arc's corners within the margin.
    const double arc = is_round_ ? std::numbers::pi / std::acos(radius_ / (radius_ + margin_)) : 0;
    const int directions = 4 * std::max(2, static_cast<int>(std::ceil(arc / 4)));
    std::vector<double> angles;
    angles.reserve(static_cast<std::size_t>(directions) + outline.size());
    for (int i = 0; i < directions; ++i)
      angles.push_back(std::numbers::pi * (2.0 * i / directions - 1));
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Spot side = spot_of(outline[(i + 1) % outline.size()] - outline[i]);
      angles.push_back(std::arg(side * Spot(0, -1)));
    }
    std::sort(angles.begin(), angles.end());
    GrownObstacle& obstacle = obstacles_.emplace_back();
    for (const double angle : angles) {
      const Spot normal = std::polar(1.0, angle);
      double offset = -std::numeric_limits<double>::infinity();
      for (const Vec corner : outline) offset = std::max(offset, along(normal, spot_of(corner)));
      const double body = is_round_ ? 1 : std::abs(normal.real()) + std::abs(normal.imag());
      obstacle.sides.push_back({normal, offset + radius_ * body + margin_});
    }
    add_corners(obstacle);
  }

  void add_corners(const GrownObstacle& obstacle) {
    // Where two sides are all but parallel, their corner is ill defined and of no use.
    constexpr double kLeastTurn = 1e-6;
    HalfPlane last = obstacle.sides.back();
    for (const HalfPlane& side : obstacle.sides) {
      const double turn = std::imag(std::conj(last.normal) * side.normal);
      if (turn > kLeastTurn)
        nodes_.push_back(Spot(0, 1) * (side.offset * last.normal - last.offset * side.normal) /
                         turn);
      last = side;
    }
  }

  bool is_clear(Spot from, Spot to) const {
    // A leg may dip a little into the margin, and the body itself stays clear.
    const double depth = margin_ / 2;
    const double edge = radius_ + margin_ - depth;
    for (const Spot end : {from, to}) {
      if (std::min({end.real(), end.imag(), size_.real() - end.real(), size_.imag() - end.imag()}) <
          edge)
        return false;
    }
    return std::none_of(obstacles_.begin(), obstacles_.end(), [&](const GrownObstacle& obstacle) {
      return obstacle.is_cut_by(from, to, depth);
    });
  }

  const ReferenceWorld& world_;
  bool is_round_;
  double radius_;
  double margin_;
  Spot size_;
  /// The start, the goal, and the corners.
  std::vector<Spot> nodes_;
  std::vector<GrownObstacle> obstacles_;
};

}  // namespace

PathReply reference_at_any_angle(const ReferenceWorld& world, const PathQuery& query) {
  return ReferencePlane(world, query).answer();
}

}  // namespace hullwalk::farm
