#include "triage/excerpt.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include "base/errors.hpp"
#include "scene/transform.hpp"
#include "subjects/crowd_inspector.hpp"
#include "triage/reductions.hpp"
#include "triage/restart.hpp"

namespace hullwalk::farm {
namespace {

// Long enough for a jam to show as one.
constexpr std::uint32_t kTicksOfAftermath = 60;
constexpr Seconds kLongestCutting{60};

/// The crowd after the scene's first so many statements.
std::unique_ptr<CrowdInspector> played(const Scene& scene, std::size_t statements) {
  std::unique_ptr<CrowdInspector> crowd = CrowdInspector::create(scene.size, [] { return true; });
  for (std::size_t i = 0; i < statements; ++i) crowd->play(scene.statements[i]);
  return crowd;
}

std::uint64_t ticks_in(const Scene& scene) {
  std::uint64_t ticks = 0;
  const std::unique_ptr<CrowdInspector> crowd =
      CrowdInspector::create(scene.size, [&] { return ++ticks > 0; });
  for (const Statement& statement : scene.statements) crowd->play(statement);
  return ticks;
}

/// The unit and its neighbours at the end of a scene, and how the unit's order ends if nothing more
/// happens.
class Jam {
 public:
  Jam(const Scene& scene, std::uint32_t centre, Coord reach) : centre_(centre) {
    constexpr Coord kNeighbourhood = 2 * kCell;
    const std::unique_ptr<CrowdInspector> crowd = played(scene, scene.statements.size());
    const Vec at = crowd->unit(centre).value().at;
    const Box near = Box::around(at, at).grown(std::min(reach, kNeighbourhood));
    for (const std::uint32_t number : crowd->units()) {
      if (const Vec place = crowd->unit(number).value().at; near.holds(place))
        places_[number] = place;
    }
    fate_ = fate_in(*crowd);
  }

  /// `origin` is where the scene's corner lies in the replay.
  bool is_shown_by(const Scene& scene, Vec origin = {}) const {
    constexpr double kCellsOfLeeway = 1;
    const std::unique_ptr<CrowdInspector> crowd = played(scene, scene.statements.size());
    return std::all_of(places_.begin(), places_.end(),
                       [&](const auto& entry) {
                         const std::optional<CrowdInspector::Unit> unit = crowd->unit(entry.first);
                         return unit && distance_in_cells(entry.second, unit->at + origin) <=
                                            kCellsOfLeeway;
                       }) &&
           fate_in(*crowd) == fate_;
  }

 private:
  UnitReport::State fate_in(CrowdInspector& crowd) const {
    crowd.play(kSettle);
    return crowd.unit(centre_).value().state;
  }

  std::uint32_t centre_;
  std::map<std::uint32_t, Vec> places_;
  UnitReport::State fate_;
};

/// From as late as will do. The replay itself always does.
Scene begun_late(const Scene& replay, std::uint64_t tick, const Jam& jam) {
  for (std::uint64_t earlier = 0; earlier < tick; earlier = 3 * earlier / 2 + 8) {
    const auto [split, statement] = split_after_tick(replay, tick - earlier);
    if (Scene late = restarted_at(split, statement); jam.is_shown_by(late)) return late;
  }
  return replay;
}

}  // namespace

Excerpt excerpt_of(const Scene& replay, std::uint64_t tick, std::uint32_t unit, Coord reach) {
  auto [scene, end] = split_after_tick(replay, tick);
  const std::optional<CrowdInspector::Unit> centre = played(scene, end)->unit(unit);
  if (!centre) throw InputError(fmt::format("there is no unit {} on tick {}", unit, tick));
  const Vec at = centre->at;
  scene.statements.resize(end);
  scene.statements.emplace_back(Tick{kTicksOfAftermath});
  forget_expectations(scene);
  const Jam jam(scene, unit, reach);

  const Probe probe = [&](const Scene& candidate) -> MaybeFailure {
    const auto* last = as<Tick>(candidate.statements.back());
    if (last == nullptr || last->count != kTicksOfAftermath || !jam.is_shown_by(candidate))
      return std::nullopt;
    Failure same("", "", "", at);
    same.query = candidate.query_count() - 1;
    return same;
  };
  scene = begun_late(scene, tick, jam);
  Shrinker shrinker({scene, probe(scene).value()}, probe, from_now(kLongestCutting));
  drop_units(shrinker);
  // The map round the unit stays as it is, so that the scene looks like the moment.
  const Box window = Box::around(at, at).grown(reach).covering_cells().clipped(scene.bounds());
  for (Coord margin = 0; margin < kLargestSide; margin = 2 * margin + reach) {
    Scene candidate = shrinker.scene();
    std::erase_if(candidate.statements, [&](const Statement& statement) {
      return as<PathQuery>(statement) != nullptr ||
             (as<Edit>(statement) != nullptr &&
              !as<Edit>(statement)->box.touches(window.grown(margin)));
    });
    if (candidate == shrinker.scene() || shrinker.attempt(std::move(candidate))) break;
  }
  drop_units(shrinker);
  scene = shrinker.scene();
  if (!window.is_empty() && jam.is_shown_by(cropped(scene, window), window.low()))
    scene = cropped(scene, window);
  const std::uint64_t moment = ticks_in(scene) - kTicksOfAftermath;
  scene.statements.emplace_back(kSettle);
  return {std::move(scene), moment};
}

}  // namespace hullwalk::farm
