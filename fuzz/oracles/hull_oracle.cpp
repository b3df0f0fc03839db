#include "oracles/hull_oracle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include "oracles/passage.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

/// An edge, and the point before it, which makes its first end a bend.
struct Edge {
  Vec before;
  Vec from;
  Vec to;
  Box span;
};

std::vector<Edge> edges_of(const Polyline& hull) {
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vec to = hull[(i + 1) % hull.size()];
    edges.push_back(
        {hull[(i + hull.size() - 1) % hull.size()], hull[i], to, Box::around(hull[i], to)});
  }
  return edges;
}

MaybeFailure check_closed(const Polyline& hull) {
  if (hull.size() < 3) {
    return Failure(invariant::kHullClosed, "too-few-points",
                   fmt::format("a hull has only {} of the 3 points that it takes", hull.size()),
                   hull.front());
  }
  if (hull.front() != hull.back()) return std::nullopt;
  return Failure(invariant::kHullClosed, "repeats-first-point",
                 "a hull repeats its first point " + to_text(hull.front()), hull.front());
}

MaybeFailure check_turns(const std::vector<Edge>& edges) {
  int turns = 0;
  for (const Edge& edge : edges) {
    if (!edge.span.is_empty()) return std::nullopt;
    turns += sign(cross(edge.from - edge.before, edge.to - edge.from));
  }
  if (std::abs(turns) == 4) return std::nullopt;
  return Failure(invariant::kHullTurns, "not-four",
                 fmt::format("an outline's turns sum to {}, not to 4 or -4", turns), edges[0].from);
}

/// Whether a direction lies strictly within the turn to the right from `first` to `second`.
bool is_between(Vec first, Vec direction, Vec second) {
  const bool after_first = cross(first, direction) > 0;
  const bool before_second = cross(direction, second) > 0;
  return cross(first, second) >= 0 ? after_first && before_second : after_first || before_second;
}

bool is_inside_of(const Edge& edge, Vec point) {
  return point != edge.from && point != edge.to && edge.span.holds(point) &&
         cross(edge.to - edge.from, point - edge.from) == 0;
}

/// Two edges may share an end. Where two bends share a point, neither may pass through the other.
std::optional<Vec> find_crossing(const Edge& a, const Edge& b) {
  for (const Vec end : {b.from, b.to}) {
    if (is_inside_of(a, end)) return end;
  }
  for (const Vec end : {a.from, a.to}) {
    if (is_inside_of(b, end)) return end;
  }
  if ((a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from)) return a.from;
  if (a.from == b.from) {
    const auto is_inward = [&](Vec p) {
      return is_between(a.to - a.from, p - a.from, a.before - a.from);
    };
    if (is_inward(b.before) != is_inward(b.to)) return a.from;
  }
  const auto straddles = [](const Edge& line, const Edge& other) {
    const Vec along = line.to - line.from;
    return sign(cross(along, other.from - line.from)) * sign(cross(along, other.to - line.from)) <
           0;
  };
  if (!straddles(a, b) || !straddles(b, a)) return std::nullopt;
  const Box both = a.span.clipped(b.span);
  return Vec{(both.x0 + both.x1) / 2, (both.y0 + both.y1) / 2};
}

MaybeFailure check_simple(std::vector<Edge> edges) {
  std::stable_sort(edges.begin(), edges.end(),
                   [](const Edge& a, const Edge& b) { return a.span.x0 < b.span.x0; });
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    for (auto b = a + 1; b != edges.end() && b->span.x0 <= a->span.x1; ++b) {
      if (!a->span.touches(b->span)) continue;
      if (const std::optional<Vec> spot = find_crossing(*a, *b)) {
        return Failure(invariant::kHullSimple, "crosses-itself",
                       "a hull runs into itself at " + to_text(*spot), spot);
      }
    }
  }
  return std::nullopt;
}

Failure entering(const Trespass& trespass) {
  return {invariant::kHullClear, trespass.witness(),
          fmt::format("a hull {} at {}", trespass.phrase(), to_text(trespass.spot)), trespass.spot};
}

MaybeFailure check_clear(const Trial& trial, const std::vector<Edge>& edges) {
  for (const Edge& edge : edges) {
    std::optional<Trespass> trespass = find_trespass(trial.exact(), edge.from, edge.to);
    if (trespass && trial.traits.tolerance > 0) {
      trespass = find_trespass(trial.loose(), edge.from, edge.to);
    }
    if (trespass && trespass->kind != Trespass::Kind::pinch) return entering(*trespass);
  }
  return std::nullopt;
}

/// The grown obstacles that lend the hull a vertex, as far as they lie between start and goal. A
/// convex hull knows nothing of what is beyond its search area, and may well cross that.
std::vector<Box> wrapped_obstacles(const Trial& trial, const Polyline& hull) {
  // Enough to recognize a corner that was rounded to a float.
  const Coord slack = kCell / 256 + trial.traits.tolerance;
  const Coord radius = trial.query.radius;
  const Box searched = Box::around(trial.query.start, trial.query.goal).grown(radius);
  const Terrain& terrain = trial.ground.terrain();
  std::vector<Box> wrapped;
  for (const Vec vertex : hull) {
    const Box near = Box::around(vertex, vertex).grown(slack);
    const auto consider = [&](const Box& obstacle, const Box& known_part) {
      const auto corners = corners_of(obstacle.grown(radius));
      const Box solid = known_part.grown(radius - trial.traits.tolerance);
      if (!known_part.is_empty() && !solid.is_empty() &&
          std::any_of(corners.begin(), corners.end(), [&](Vec c) { return near.holds(c); })) {
        wrapped.push_back(solid);
      }
    };
    terrain.for_each_rect(searched, [&](const Box& rect) { consider(rect, rect); });
    terrain.for_each_run(near.grown(radius), [&](const Box& run) {
      consider(run, run.clipped(searched.covering_cells()));
    });
  }
  return wrapped;
}

MaybeFailure check_wraps(const Trial& trial, const Polyline& hull, const std::vector<Edge>& edges) {
  const Terrain wrapped(kCoordinateLimits, wrapped_obstacles(trial, hull));
  for (const Edge& edge : edges) {
    const std::optional<Trespass> trespass = find_trespass(Space(wrapped, 0), edge.from, edge.to);
    if (trespass && trespass->kind != Trespass::Kind::pinch) return entering(*trespass);
  }
  return std::nullopt;
}

MaybeFailure check_hull(const Trial& trial, Polyline hull) {
  if (MaybeFailure failure = check_closed(hull)) return failure;
  std::rotate(hull.begin(), std::min_element(hull.begin(), hull.end()), hull.end());
  std::pair key(trial.query.radius, std::move(hull));
  if (trial.ground.sound_hulls().contains(key)) return std::nullopt;

  const std::vector<Edge> edges = edges_of(key.second);
  MaybeFailure failure = check_turns(edges);
  if (!failure) failure = check_simple(edges);
  if (!failure) {
    failure = trial.traits.convex_hulls ? check_wraps(trial, key.second, edges)
                                        : check_clear(trial, edges);
  }
  // Bounds the memory of a scene with thousands of queries and no edits.
  constexpr std::size_t kLongestKept = 1000;
  if (!failure && edges.size() <= kLongestKept) trial.ground.sound_hulls().insert(std::move(key));
  return failure;
}

}  // namespace

MaybeFailure check_hulls(const Trial& trial) {
  for (const Polyline& hull : trial.answer.hulls) {
    if (MaybeFailure failure = check_hull(trial, without_repeats(hull))) return failure;
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
