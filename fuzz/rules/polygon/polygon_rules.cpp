// The rules of `polygons` and `body=disc`: a square or round unit moves at any angle among cells,
// rectangles and convex polygons. It may touch them, and may not squeeze between them.

#include <map>
#include <utility>
#include "rules/any_angle/any_angle_rules.hpp"
#include "rules/any_angle/corner_search.hpp"
#include "rules/polygon/clearance.hpp"
#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

// Zones keep this far from every obstacle, so that pinches are shut, and a point of a zone is
// still free once it is rounded.
constexpr Coord kZoneMargin = 2;
// A start or a goal that touches an obstacle is joined to a zone by a leg of at most this length.
constexpr double kLongestLink = 256;

class PolygonRules final : public AnyAngleRules {
 public:
  using AnyAngleRules::AnyAngleRules;

  bool fits(const PathQuery& query, Coord growth) override {
    return !collision_of_leg(query, query.start, query.start, query.start, growth);
  }

  std::optional<Collision> find_collision(const PathQuery& query, const Polyline& path,
                                          Coord growth) override {
    const Polyline points = without_repeats(path);
    if (points.size() == 1) return collision_of_leg(query, points[0], points[0], points[0], growth);
    std::optional<Collision> gravest;
    for (std::size_t i = 1; i < points.size(); ++i) {
      keep_gravest(gravest, collision_of_leg(query, points[i > 1 ? i - 2 : 0], points[i - 1],
                                             points[i], growth));
    }
    return gravest;
  }

  std::optional<ClosestReachable> closest_reachable(const PathQuery& query, Coord growth,
                                                    const std::optional<Box>& /*area*/) override {
    if (!fits(query, growth)) return std::nullopt;
    const auto is_linked = [&](Vec from, Vec to) {
      return distance_in_cells(from, to) * kCell <= kLongestLink &&
             !collision_of_leg(query, from, from, to, growth);
    };
    const Region start = Region::of_leg(query.start, query.start);
    Vec best = query.start;
    for (const Region& zone : space(query, query.radius + growth + kZoneMargin).zones()) {
      if (!is_linked(query.start, zone.point_closest_to(start))) continue;
      const Vec point = zone.point_closest_to(Region::of_box(query.goal_box()));
      if (squared_gap(query, point) < squared_gap(query, best)) best = point;
    }
    if (is_linked(best, aim_from(query, best))) best = aim_from(query, best);
    return ClosestReachable{best, ends_on_centres() ? closest_centre(query, growth) : best};
  }

  bool is_closest_free_point(const PathQuery& /*query*/, Vec /*end*/) override { return false; }

  OptimalPath shortest_path(const PathQuery& query, Coord growth, double at_most) override {
    const PolygonSpace& grown = space(query, query.radius + growth);
    if (!grown.has_room_at(query.start)) return {};
    std::vector<Corner> corners;
    for (const Polyline& outline : grown.obstacles()) {
      for (std::size_t i = 0; i < outline.size() && corners.size() <= kMostCorners; ++i) {
        const Vec at = outline[(i + 1) % outline.size()];
        if (is_on_the_way(query, at, at_most) && !grown.find_collision(at, at, at))
          corners.push_back({at, outline[i] - at, outline[(i + 2) % outline.size()] - at});
      }
    }
    const auto is_clear = [&](Vec before, Vec from, Vec to) {
      return !grown.find_collision(before, from, to);
    };
    return search_corners(query, corners, is_clear, at_most);
  }

 private:
  /// Valid until the next edit.
  PolygonSpace& space(const PathQuery& query, Coord radius) {
    const Ground& ground = ground_of(query);
    if (auto& revision = revisions_[&ground];
        std::exchange(revision, ground.revision()) != ground.revision())
      std::erase_if(spaces_, [&](const auto& entry) { return entry.first.first == &ground; });
    // No more than 64 sides to a disc, or no search would get past its corners.
    const Coord slack = std::max(traits().tolerance / 2, radius / 800);
    return spaces_.try_emplace({&ground, radius}, ground.terrain(), traits().body, radius, slack)
        .first->second;
  }

  std::optional<Collision> collision_of_leg(const PathQuery& query, Vec before, Vec from, Vec to,
                                            Coord growth) {
    const Coord radius = query.radius + growth;
    if (radius < 0) return find_cut_deeper_than(space(query, 0), from, to, -radius);
    if (radius > 0 && traits().body == Body::disc)
      return find_overlap_of_disc(space(query, 0), from, to, radius);
    return space(query, radius).find_collision(before, from, to);
  }

  /// Of the centres of cells in the start's own zone.
  Vec closest_centre(const PathQuery& query, Coord growth) {
    const Region start = Region::of_leg(query.start, query.start);
    Vec best = query.start;
    for (const Region& zone : space(query, query.radius + growth + kZoneMargin).zones()) {
      if (zone.distance_to(start) > 0) continue;
      const Vec size = ground_of(query).terrain().bounds().high();
      for (Vec centre = centre_of({}); centre.y < size.y; centre.y += kCell) {
        for (centre.x = kCell / 2; centre.x < size.x; centre.x += kCell) {
          if (squared_gap(query, centre) < squared_gap(query, best) &&
              zone.distance_to(Region::of_leg(centre, centre)) == 0)
            best = centre;
        }
      }
    }
    return best;
  }

  std::map<const Ground*, std::size_t> revisions_;
  std::map<std::pair<const Ground*, Coord>, PolygonSpace> spaces_;
};

}  // namespace

RulesEntry polygon_rules() {
  return {[](const Traits& traits) { return traits.polygons || traits.body == Body::disc; },
          create_rules<PolygonRules>};
}

}  // namespace hullwalk::farm
