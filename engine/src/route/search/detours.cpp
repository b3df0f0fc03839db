#include "route/search/detours.hpp"

#include "geometry/polyline.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

// The edge walk doubles this margin once. A detour that needs more is left to the portal search.
constexpr Fixed kDetourMargin = Fixed::from_int(12);
// The route is abandoned once more than this many bends in a row are walled in by rectangles.
constexpr int kMaxBendsMissed = 2;

}  // namespace

const Path& Detours::walk(WalkContext<Fixed>& context, const World& world, const Query& query,
                          std::optional<Fixed> margin) {
  const WalkOptions options{
      .search_margin = margin,
      .work_budget = context.work.left(),
      .verify = context.options.verify,
      .on_failure = [&](const SelfCheckFailure& failure) { context.fail(failure.check); }};
  const Path& path = walker_.find_path(world, query, options);
  // If the walk ran out of work, one more step marks this meter as exhausted too.
  context.work.charge(path.work + (path.status == Status::out_of_work ? 1 : 0));
  return path;
}

void Detours::begin(std::vector<Point>& path) {
  route_.swap(path);
  path.assign(1, route_.front());
  next_ = 1;
  missed_ = 0;
  has_changed_ = false;
}

std::optional<Detours::Outcome> Detours::advance(WalkContext<Fixed>& context, const World& world,
                                                 const Query& query, Status status,
                                                 std::vector<Point>& path) {
  // The next leg starts at the end of the path so far, which is not a pinch unless it is the start.
  Query leg = query;
  const auto take = [&](std::span<const Point> points) {
    for (const Point point : points) extend_path(path, point);
    leg.start = path.back();
    leg.came_from = path.size() == 1 ? query.came_from : std::nullopt;
  };
  take({});
  for (; next_ < route_.size() && missed_ <= kMaxBendsMissed && !context.stopped(); ++next_) {
    if (context.must_pause()) return std::nullopt;
    const Point next = route_[next_];
    const bool is_last = next_ + 1 == route_.size();
    const Quadrants blocked = context.world.blocked_quadrants(to_vec<Fixed>(next));
    if (blocked == kAllQuadrants || (is_pinch(blocked) && !is_last)) {
      has_changed_ = true;
      continue;
    }
    if (can_move_straight(context.world, leg.start,
                          closed_quadrants(context.world, leg.start, leg.came_from), next,
                          context.work)) {
      take({&next, 1});
    } else {
      has_changed_ = true;
      const Path& detour =
          walk(context, world, {leg.start, next, leg.radius, leg.came_from, leg.movement},
               kDetourMargin);
      if (detour.status == Status::nearest) {
        ++missed_;
        continue;
      }
      take(detour.points);
      if (detour.status != Status::reached) return Outcome{Status::out_of_area, true};
    }
    missed_ = 0;
    if (is_last) return Outcome{status, has_changed_};
  }
  if (context.stopped() || route_.size() == 1) return Outcome{status, has_changed_};
  // The route's end is unreachable, so the edge walk decides how close the unit can get.
  const Path& rest = walk(context, world, leg, kDetourMargin);
  take(rest.points);
  return Outcome{rest.status, true};
}

}  // namespace hullwalk::detail
