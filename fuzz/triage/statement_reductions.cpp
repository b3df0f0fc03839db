#include <algorithm>
#include <cstddef>
#include <utility>

#include "scene/feature.hpp"
#include "scene/terrain.hpp"
#include "scene/transform.hpp"
#include "triage/grouping/scene_tags.hpp"
#include "triage/reductions.hpp"

namespace hullwalk::farm {
namespace {

Scene with_each_query(Scene scene, void (*change)(PathQuery&)) {
  for (PathQuery* query : every<PathQuery>(scene)) change(*query);
  return scene;
}

Scene with_rects_as_cells(Scene scene) {
  for (Statement& statement : scene.statements) {
    if (auto* edit = as<Edit>(statement); edit != nullptr && !edit->is_cells()) {
      edit->kind = edit->adds() ? Edit::Kind::block : Edit::Kind::clear;
    }
  }
  return scene;
}

/// The obstacles grow and the unit shrinks to a point. The edge of the world moves in with them on
/// two sides, and on the other two to the next whole cell.
Scene with_radius_absorbed(Scene scene, Coord radius) {
  for (Statement& statement : scene.statements) {
    if (auto* edit = as<Edit>(statement)) {
      *edit = {edit->adds() ? Edit::Kind::rect : Edit::Kind::unrect, edit->box.grown(radius)};
    }
  }
  scene = with_each_query(std::move(scene), [](PathQuery& query) { query.radius = 0; });
  scene.size = scene.size - Vec{2 * radius, 2 * radius};
  return with_points_mapped(std::move(scene), [&](Vec p) { return p - Vec{radius, radius}; });
}

Scene scaled(const Scene& scene, Coord factor) {
  const auto place = [&](Vec p) { return Vec{p.x * factor, p.y * factor}; };
  Scene result = with_points_mapped(scene, place);
  result.size = place(scene.size);
  for (PathQuery* query : every<PathQuery>(result)) query->radius *= factor;
  return result;
}

/// As it is, by rank, and magnified until rounding to cells hardly changes it.
void attempt_on_cells(Shrinker& shrinker, const Scene& scene) {
  if (shrinker.attempt(with_rects_as_cells(scene)) ||
      shrinker.attempt(with_rects_as_cells(ranked(scene))))
    return;
  for (Coord factor = 2;
       factor <= 64 && factor * std::max(scene.size.x, scene.size.y) <= kLargestSide; factor *= 2) {
    if (shrinker.attempt(with_rects_as_cells(scaled(scene, factor)))) return;
  }
}

/// If a tick failed, a path with no options stands in.
PathQuery failing_path(const FailingScene& failing) {
  const auto* query = as<PathQuery>(failing.scene.statements[failing.failing_statement()]);
  return query != nullptr ? *query : PathQuery{};
}

void drop_options(Shrinker& shrinker) {
  // The radius comes last, since a fault that needs either it or another option is the plainer
  // without the other.
  std::vector<QueryOption> options(query_options().begin(), query_options().end());
  std::stable_partition(options.begin(), options.end(),
                        [](const QueryOption& option) { return option.name != "radius"; });
  for (const QueryOption& option : options)
    shrinker.attempt(with_each_query(shrinker.scene(), option.clear));
}

/// With what the unit cannot enter as blocked cells, and all else as plain ground.
void drop_terrain(Shrinker& shrinker) {
  const std::size_t statement = shrinker.best().failing_statement();
  const Terrain terrain = Terrain::before(shrinker.scene(), statement);
  if (terrain.paints().empty() || shrinker.scene().has_crowd()) return;
  PathQuery query = failing_path(shrinker.best());
  Scene plain = terrain.seen_by(std::exchange(query.costs, Costs::on_foot())).to_scene();
  plain.statements.emplace_back(query);
  shrinker.attempt(std::move(plain));
}

void drop_costs(Shrinker& shrinker) {
  const std::size_t statement = shrinker.best().failing_statement();
  const Costs costs = failing_path(shrinker.best()).costs;
  for (const auto& change : costs.changes()) {
    Scene candidate = shrinker.scene();
    if (auto* query = as<PathQuery>(candidate.statements[statement]))
      query->costs.set(change.first, Costs::on_foot().of(change.first));
    shrinker.attempt(std::move(candidate));
  }
}

}  // namespace

void cut_out(Shrinker& shrinker) {
  shrinker.attempt(snapshot(shrinker.scene(), shrinker.best().failing_statement()));
  const FailingScene whole = shrinker.best();
  const PathQuery query = failing_path(whole);
  const bool is_tick = as<Tick>(whole.scene.statements[whole.failing_statement()]) != nullptr;
  const Vec spot = whole.failure.spot.value_or(query.start);
  const Box focus =
      is_tick ? Box::around(spot, spot) : Box::around(query.start, query.goal).including(spot);
  for (Coord margin = 4 * kCell; margin < kLargestSide; margin *= 4) {
    const Box window =
        focus.grown(margin + query.radius).covering_cells().clipped(whole.scene.bounds());
    if (window.is_empty() || window == whole.scene.bounds()) continue;
    // A fault of rounding may need the very coordinates that it had.
    Scene in_place = whole.scene;
    std::erase_if(in_place.statements, [&](const Statement& statement) {
      const auto* edit = as<Edit>(statement);
      return edit != nullptr && !edit->box.touches(window);
    });
    if (shrinker.attempt(cropped(whole.scene, window)) || shrinker.attempt(std::move(in_place)))
      return;
  }
}

void drop_statements(Shrinker& shrinker) {
  const auto count = [&] { return std::ssize(shrinker.scene().statements); };
  for (std::ptrdiff_t chunk = count() / 2; chunk > 0;
       chunk = chunk > 2 ? (chunk + 1) / 2 : chunk - 1) {
    for (std::ptrdiff_t begin = 0; begin < count() && !shrinker.is_out_of_time();) {
      // The failing query stays, or every chunk that holds it would be tried in vain.
      const auto query = static_cast<std::ptrdiff_t>(shrinker.best().failing_statement());
      std::ptrdiff_t end = std::min(begin + chunk, count());
      if (begin <= query && query < end) end = std::max(query, begin + 1);
      Scene candidate = shrinker.scene();
      candidate.statements.erase(candidate.statements.begin() + begin,
                                 candidate.statements.begin() + end);
      if (!shrinker.attempt(std::move(candidate))) begin = end;
    }
  }
}

void merge_rectangles(Shrinker& shrinker) {
  shrinker.attempt(snapshot(shrinker.scene(), shrinker.best().failing_statement()));
  const auto count = [&] { return shrinker.scene().statements.size(); };
  for (std::size_t i = 0; i < count() && !shrinker.is_out_of_time(); ++i) {
    for (std::size_t j = i + 1; j < count(); ++j) {
      const auto* first = as<Edit>(shrinker.scene().statements[i]);
      const auto* second = as<Edit>(shrinker.scene().statements[j]);
      if (first == nullptr || second == nullptr || first->adds() != second->adds() ||
          first->removes() != second->removes() ||
          !first->box.grown(2 * kCell).touches(second->box)) {
        continue;
      }
      Scene candidate = shrinker.scene();
      candidate.statements[i] = Edit{
          std::max(first->kind, second->kind),
          first->box.including(second->box.low()).including(second->box.high()), first->terrain};
      candidate.statements.erase(candidate.statements.begin() + static_cast<std::ptrdiff_t>(j));
      if (shrinker.attempt(std::move(candidate))) j = i;
    }
  }
}

void drop_features(Shrinker& shrinker) {
  drop_options(shrinker);
  drop_costs(shrinker);
  drop_terrain(shrinker);
  const Coord radius = failing_path(shrinker.best()).radius;
  // Only as cells: trading the radius for free rectangles could trade one fault for another.
  if (radius != 0) attempt_on_cells(shrinker, with_radius_absorbed(shrinker.scene(), radius));
  if (SceneTags(shrinker.scene()).has("rects")) attempt_on_cells(shrinker, Scene(shrinker.scene()));
  for (std::size_t i = 0; i < shrinker.scene().statements.size(); ++i) {
    Scene candidate = shrinker.scene();
    auto* edit = as<Edit>(candidate.statements[i]);
    if (edit == nullptr || (edit->kind != Edit::Kind::rect && edit->kind != Edit::Kind::terrain))
      continue;
    edit->kind = Edit::Kind::block;
    shrinker.attempt(std::move(candidate));
  }
}

}  // namespace hullwalk::farm
