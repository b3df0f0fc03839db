#include "triage/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "oracles/metamorphic.hpp"
#include "oracles/path_oracle.hpp"
#include "scene/scene_file.hpp"
#include "scene/transform.hpp"
#include "triage/features.hpp"
#include "triage/minimizer.hpp"
#include "triage/signature.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::string_view kThrough = "through-obstacle";

/// A path along a seam, through a pinch or past a clipped corner is a fault of its own only if the
/// subject saw the obstacle. If it takes the same path when one is a cell larger, it did not.
std::optional<Exhibit> with_an_unseen_obstacle_grown(const Referee& referee,
                                                     const Evidence& evidence) {
  constexpr std::array<Box, 4> kGrowths{
      {{-kCell, 0, 0, 0}, {0, -kCell, 0, 0}, {0, 0, kCell, 0}, {0, 0, 0, kCell}}};
  const Scene& scene = evidence.exhibit.scene;
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    const auto* edit = std::get_if<Edit>(&scene.statements[i]);
    if (edit == nullptr || !edit->adds()) continue;
    for (const Box& by : kGrowths) {
      Scene larger = scene;
      std::get<Edit>(larger.statements[i]).box =
          Box::around(edit->box.low() + by.low(), edit->box.high() + by.high());
      repair(larger);
      Polyline last_path;
      const Verdict verdict = referee.check(
          larger, Scrutiny::direct, [&](const Answer& answer) { last_path = answer.points; });
      const Failure* failure = verdict.failures.empty() ? nullptr : &verdict.failures.back();
      if (failure != nullptr && last_path == evidence.answer->points &&
          failure->witness == kThrough) {
        return Exhibit{larger, *failure};
      }
    }
  }
  return std::nullopt;
}

/// Something that a subject may be overlooking.
struct Oversight {
  std::string_view name;
  bool Features::*needs;
  bool (*drops)(const Edit& edit, bool after_a_query);
  /// The plainest scene that needs the thing, and the same puzzle with blocked cells alone.
  std::string_view trial;
  std::string_view control;
};

constexpr std::string_view kWall = "block 4 2 5 7\npath 1.5 4.5 7.5 4.5";

constexpr std::array<Oversight, 5> kOversights{{
    {"as-if-no-unrect", &Features::removal,
     [](const Edit& edit, bool) { return edit.kind == Edit::Kind::unrect; },
     "rect 4 0 5 9\nunrect 4 0 5 9\npath 1.5 4.5 7.5 4.5", "path 1.5 4.5 7.5 4.5"},
    {"as-if-no-clear", &Features::removal,
     [](const Edit& edit, bool) { return edit.kind == Edit::Kind::clear; },
     "block 4 0 5 9\nclear 4 2 5 7\npath 1.5 4.5 7.5 4.5",
     "block 4 0 5 2\nblock 4 7 5 9\npath 1.5 4.5 7.5 4.5"},
    {"as-if-no-radius", &Features::radius, [](const Edit&, bool) { return false; },
     "block 4 2 5 4\npath 1.5 4.5 7.5 4.5 radius=1", kWall},
    {"as-if-no-rects", &Features::rects, [](const Edit& edit, bool) { return !edit.is_cells(); },
     "rect 4 2 5 7\npath 1.5 4.5 7.5 4.5", kWall},
    // Last, since it would also explain a rectangle or a removal that merely came late.
    {"as-if-no-later-edits", &Features::earlier_query,
     [](const Edit&, bool later) { return later; },
     "path 1.5 4.5 7.5 4.5\nblock 4 2 5 7\npath 1.5 4.5 7.5 4.5", kWall},
}};

bool is_right_without(const Oversight& oversight, const Traits& traits, const Exhibit& exhibit,
                      const Answer& answer) {
  if (!(Features(exhibit.scene).*oversight.needs)) return false;
  const std::size_t last = exhibit.failing_statement();
  Ground ground(exhibit.scene.size);
  bool after_a_query = false;
  for (std::size_t i = 0; i < last; ++i) {
    const auto* edit = std::get_if<Edit>(&exhibit.scene.statements[i]);
    if (edit != nullptr && !oversight.drops(*edit, after_a_query)) ground.apply(*edit);
    after_a_query = after_a_query || edit == nullptr;
  }
  PathQuery query = std::get<PathQuery>(exhibit.scene.statements[last]);
  query.expected = {};
  if (oversight.needs == &Features::radius) query.radius = 0;
  return !check_path({ground, traits, query, answer});
}

/// The last failure of this kind that the oversight explains.
MaybeFailure explained_by(const Oversight& oversight, const Referee& referee, const Scene& scene,
                          const Failure* kind) {
  if (!referee.applies(scene)) return std::nullopt;
  std::vector<Answer> answers;
  const Verdict verdict = referee.check(scene, Scrutiny::direct, [&](const Answer& answer) {
    answers.push_back({answer.reply, answer.points});
  });
  const auto found =
      std::find_if(verdict.failures.rbegin(), verdict.failures.rend(), [&](const Failure& failure) {
        return (kind != nullptr ? failure.is_same_kind(*kind)
                                : failure.invariant.starts_with("path.")) &&
               is_right_without(oversight, referee.subject().traits(), {scene, failure},
                                answers[failure.query]);
      });
  return found == verdict.failures.rend() ? std::nullopt : MaybeFailure(*found);
}

bool is_blanket(const Oversight& oversight, const Referee& referee) {
  const auto scene = [](std::string_view statements) {
    return parse_scene("scene 1\nworld 9 9\n" + std::string(statements));
  };
  return explained_by(oversight, referee, scene(oversight.trial), nullptr) &&
         referee.check(scene(oversight.control), Scrutiny::direct).failures.empty();
}

}  // namespace

std::string_view blanket_oversight(const Referee& referee, const Exhibit& found) {
  if (!found.failure.invariant.starts_with("path.") ||
      is_cause_evident(found.failure, referee.subject().traits().floats))
    return {};
  for (const Oversight& oversight : kOversights) {
    if (!is_blanket(oversight, referee)) continue;
    const MaybeFailure failure = explained_by(oversight, referee, found.scene, &found.failure);
    if (failure && failure->query == found.failure.query) return oversight.name;
  }
  return {};
}

Probe probe_for(const Referee& referee, const Failure& failure, std::string_view oversight) {
  const auto* found = std::find_if(kOversights.begin(), kOversights.end(),
                                   [&](const Oversight& one) { return one.name == oversight; });
  if (found == kOversights.end()) return probe_for(referee, failure);
  return [&referee, failure, found](const Scene& scene) {
    return explained_by(*found, referee, scene, &failure);
  };
}

Exhibit as_direct_failure(const Referee& referee, const Exhibit& found) {
  if (!found.failure.needs_variants) return found;
  const std::vector<bool> swappable(found.scene.queries().size(), true);
  for (const Variant& variant : variants_of(found.scene, swappable)) {
    if (!referee.applies(variant.scene)) continue;
    Scene scene = variant.scene;
    forget_expectations(scene);
    for (const Failure& failure : referee.check(scene, Scrutiny::direct).failures) {
      const bool is_of_a_hull = failure.invariant.starts_with("hull.");
      if (failure.query == found.failure.query && !is_of_a_hull) return {scene, failure};
    }
  }
  return found;
}

std::string diagnose(const Referee& referee, const Evidence& evidence, Clock::time_point deadline) {
  const Failure& failure = evidence.exhibit.failure;
  if (!evidence.answer || !evidence.is_minimal || evidence.is_flaky ||
      is_cause_evident(failure, evidence.floats) || failure.invariant != invariant::kPathValid ||
      failure.witness == kThrough) {
    return cause_on_sight(evidence);
  }
  const std::optional<Exhibit> graver = with_an_unseen_obstacle_grown(referee, evidence);
  if (!graver) return cause_on_sight(evidence);
  const Minimized small = minimize(*graver, probe_for(referee, graver->failure), deadline);
  if (!small.is_minimal) return cause_on_sight(evidence);
  return cause_on_sight(
      {.subject = evidence.subject, .exhibit = small.exhibit, .is_minimal = true});
}

}  // namespace hullwalk::farm
