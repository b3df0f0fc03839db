#include "triage/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "invariants/answer_judge.hpp"
#include "invariants/metamorphic/variants.hpp"
#include "scene/files/scene_file.hpp"
#include "scene/transform.hpp"
#include "triage/grouping/scene_tags.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/minimizer.hpp"
#include "triage/plainer_failures.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::string_view kThrough = "through-obstacle";

/// A path along a seam, through a pinch or past a clipped corner is a fault of its own only if the
/// subject saw the obstacle. If it takes the same path when one is a cell larger, it did not.
std::optional<FailingScene> with_an_unseen_obstacle_grown(const Checker& checker,
                                                          const Reproducer& reproducer) {
  constexpr std::array<Box, 4> kGrowths{
      {{-kCell, 0, 0, 0}, {0, -kCell, 0, 0}, {0, 0, kCell, 0}, {0, 0, 0, kCell}}};
  const Scene& scene = reproducer.failing.scene;
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    const auto* edit = as<Edit>(scene.statements[i]);
    if (edit == nullptr || !edit->adds()) continue;
    for (const Box& by : kGrowths) {
      Scene larger = scene;
      as<Edit>(larger.statements[i])->box =
          Box::around(edit->box.low() + by.low(), edit->box.high() + by.high());
      repair(larger);
      Polyline last_path;
      const Verdict verdict = checker.check(
          larger, CheckDepth::direct, [&](const Answer& answer) { last_path = answer.points(); });
      const Failure* failure = verdict.failures.empty() ? nullptr : &verdict.failures.back();
      if (failure != nullptr && last_path == reproducer.answer->points() &&
          failure->witness == kThrough) {
        return FailingScene{larger, *failure};
      }
    }
  }
  return std::nullopt;
}

/// Whether the subject fails alike where the goal can be reached: between any two places once there
/// is room to go round, or with nothing in the way. The true status is then no part of the cause.
bool fails_within_reach_too(const Checker& checker, const FailingScene& failing) {
  constexpr Coord kPlacesAlongASide = 5;
  Failure wanted = failing.failure;
  wanted.truth = kTruths.front();
  const Probe probe = probe_for(checker, wanted);
  const Scene small = truncated(failing).scene;
  const Coord margin = round_up(2 * as<PathQuery>(small.statements.back())->radius + 1, kCell);
  Scene roomy = with_points_mapped(small, [&](Vec p) { return p + Vec{margin, margin}; });
  roomy.size = roomy.size + Vec{2 * margin, 2 * margin};
  repair(roomy);
  Scene bare = roomy;
  std::erase_if(bare.statements, [](const Statement& one) { return as<Edit>(one) != nullptr; });

  PathQuery query = *as<PathQuery>(roomy.statements.back());
  query.to.reset();
  Polyline places{query.start, query.goal};
  const Vec first = centre_of_cell({margin / 2, margin / 2});
  const Vec span = roomy.size - first - first;
  for (Coord y = 0; y < kPlacesAlongASide; ++y) {
    for (Coord x = 0; x < kPlacesAlongASide; ++x) {
      const Vec place = centre_of_cell(
          first + Vec{span.x * x / (kPlacesAlongASide - 1), span.y * y / (kPlacesAlongASide - 1)});
      if (std::find(places.begin(), places.end(), place) == places.end()) places.push_back(place);
    }
  }
  for (const Vec start : places) {
    for (const Vec goal : places) {
      query.start = start;
      query.goal = goal;
      roomy.statements.emplace_back(query);
    }
  }
  return probe(bare) || probe(roomy);
}

/// Something that a subject may be overlooking.
struct Hypothesis {
  std::string_view name;
  /// The tag of a scene that has the thing.
  std::string_view tag;
  bool (*drops)(const Edit& edit, bool after_a_query);
  /// The plainest scene that needs the thing, and the same puzzle with blocked cells alone.
  std::string_view trial;
  std::string_view control;
};

constexpr std::string_view kWall = "block 4 2 5 7\npath 1.5 4.5 7.5 4.5";

constexpr std::array<Hypothesis, 7> kHypotheses{{
    {"as-if-no-unrect", "removal",
     [](const Edit& edit, bool) { return edit.kind == Edit::Kind::unrect; },
     "rect 4 0 5 9\nunrect 4 0 5 9\npath 1.5 4.5 7.5 4.5", "path 1.5 4.5 7.5 4.5"},
    {"as-if-no-clear", "removal",
     [](const Edit& edit, bool) { return edit.kind == Edit::Kind::clear; },
     "block 4 0 5 9\nclear 4 2 5 7\npath 1.5 4.5 7.5 4.5",
     "block 4 0 5 2\nblock 4 7 5 9\npath 1.5 4.5 7.5 4.5"},
    {"as-if-no-radius", "radius", [](const Edit&, bool) { return false; },
     "block 4 2 5 4\npath 1.5 4.5 7.5 4.5 radius=1", kWall},
    {"as-if-no-rects", "rects", [](const Edit& edit, bool) { return edit.is_rect(); },
     "rect 4 2 5 7\npath 1.5 4.5 7.5 4.5", kWall},
    {"as-if-no-unpoly", "removal",
     [](const Edit& edit, bool) { return edit.kind == Edit::Kind::unpoly; },
     "poly 4 -1 6 -1 5 30\nunpoly 4 -1 6 -1 5 30\npath 1.5 4.5 7.5 4.5", "path 1.5 4.5 7.5 4.5"},
    {"as-if-no-polygons", "polygons", [](const Edit& edit, bool) { return edit.is_polygon(); },
     "poly 4 2 6 2 5 7\npath 1.5 4.5 7.5 4.5", kWall},
    // Last, since it would also explain a rectangle or a removal that merely came late.
    {"as-if-no-later-edits", "earlier-query", [](const Edit&, bool later) { return later; },
     "path 1.5 4.5 7.5 4.5\nblock 4 2 5 7\npath 1.5 4.5 7.5 4.5", kWall},
}};

bool is_right_without(const Hypothesis& hypothesis, const Traits& traits,
                      const FailingScene& failing, const Answer& answer) {
  const std::size_t last = failing.failing_statement();
  const auto* asked = as<PathQuery>(failing.scene.statements[last]);
  if (asked == nullptr || !SceneTags(failing.scene).has(hypothesis.tag)) return false;
  Scene as_seen{failing.scene.size};
  bool after_a_query = false;
  for (std::size_t i = 0; i < last; ++i) {
    const auto* edit = as<Edit>(failing.scene.statements[i]);
    if (edit != nullptr && !hypothesis.drops(*edit, after_a_query))
      as_seen.statements.emplace_back(*edit);
    after_a_query = after_a_query || edit == nullptr;
  }
  PathQuery query = *asked;
  query.expected = {};
  if (hypothesis.tag == "radius") query.radius = 0;
  as_seen.statements.emplace_back(query);
  return judge_last_path(as_seen, traits, answer).empty();
}

/// The last failure of this kind that the hypothesis explains.
MaybeFailure explained_by(const Hypothesis& hypothesis, const Checker& checker, const Scene& scene,
                          const Failure* kind) {
  if (!checker.applies(scene)) return std::nullopt;
  std::vector<Answer> answers;
  const Verdict verdict = checker.check(scene, CheckDepth::direct, [&](const Answer& answer) {
    answers.push_back({answer.as<TickReply>() != nullptr ? Reply{} : answer.reply});
  });
  const auto found =
      std::find_if(verdict.failures.rbegin(), verdict.failures.rend(), [&](const Failure& failure) {
        return (kind != nullptr ? failure.is_same_kind(*kind)
                                : failure.invariant.starts_with("path.")) &&
               is_right_without(hypothesis, checker.subject().traits(), {scene, failure},
                                answers[failure.query]);
      });
  return found == verdict.failures.rend() ? std::nullopt : MaybeFailure(*found);
}

bool is_blanket(const Hypothesis& hypothesis, const Checker& checker) {
  const auto scene = [](std::string_view statements) {
    return parse_scene("scene 1\nworld 9 9\n" + std::string(statements));
  };
  return explained_by(hypothesis, checker, scene(hypothesis.trial), nullptr) &&
         checker.check(scene(hypothesis.control), CheckDepth::direct).failures.empty();
}

}  // namespace

std::string_view overlooked_everywhere(const Checker& checker, const FailingScene& found) {
  if (!found.failure.invariant.starts_with("path.") ||
      is_cause_evident(found.failure, checker.subject().traits().floats))
    return {};
  for (const Hypothesis& hypothesis : kHypotheses) {
    if (!is_blanket(hypothesis, checker)) continue;
    const MaybeFailure failure = explained_by(hypothesis, checker, found.scene, &found.failure);
    if (failure && failure->query == found.failure.query) return hypothesis.name;
  }
  return {};
}

Probe probe_for(const Checker& checker, const Failure& failure, std::string_view hypothesis) {
  const auto* found = std::find_if(kHypotheses.begin(), kHypotheses.end(),
                                   [&](const Hypothesis& one) { return one.name == hypothesis; });
  if (found == kHypotheses.end()) return probe_for(checker, failure);
  return [&checker, failure, found](const Scene& scene) {
    return explained_by(*found, checker, scene, &failure);
  };
}

FailingScene as_direct_failure(const Checker& checker, const FailingScene& found) {
  if (!found.failure.needs_variants) return found;
  const std::vector<bool> swappable(found.scene.query_count(), true);
  for (const Variant& variant : variants_of(found.scene, checker.subject().traits(), swappable)) {
    if (!checker.applies(variant.scene)) continue;
    Scene scene = variant.scene;
    forget_expectations(scene);
    for (const Failure& failure : checker.check(scene, CheckDepth::direct).failures) {
      const bool is_of_a_hull = failure.invariant.starts_with("hull.");
      if (failure.query == found.failure.query && !is_of_a_hull) return {scene, failure};
    }
  }
  return found;
}

std::string diagnose(const Checker& checker, Reproducer reproducer, Clock::time_point deadline) {
  Failure& failure = reproducer.failing.failure;
  if (!reproducer.is_minimal || reproducer.is_flaky || is_cause_evident(failure, reproducer.floats))
    return cause_on_sight(reproducer);
  const auto move_on_to = [&](const std::optional<FailingScene>& other) {
    if (!other) return false;
    ShrinkResult small =
        minimize(*other, keeping_ends(*other, probe_for(checker, other->failure)), deadline);
    if (small.is_minimal) reproducer.failing = std::move(small.failing);
    return true;
  };
  if (failure.invariant.starts_with("path.") && has_start_for_goal(reproducer.failing)) {
    if (!move_on_to(with_ends_apart(checker, reproducer.failing))) return std::string(kStartIsGoal);
  } else if (reproducer.answer && failure.invariant == invariant::kPathValid &&
             failure.witness != kThrough) {
    move_on_to(with_an_unseen_obstacle_grown(checker, reproducer));
  }
  move_on_to(on_plain_ground(checker, reproducer.failing, deadline));
  if (!failure.truth.empty() && failure.truth != kTruths.front() &&
      !is_about_reaching(failure.witness) && fails_within_reach_too(checker, reproducer.failing))
    failure.truth = kTruths.front();
  return cause_on_sight(reproducer);
}

bool depends_on_history(const Checker& checker, const FailingScene& failing) {
  if (!failing.failure.invariant.starts_with("path.") || failing.failure.needs_variants ||
      is_cause_evident(failing.failure, checker.subject().traits().floats))
    return false;
  const SceneTags tags(truncated(failing).scene);
  if (!tags.has("earlier-query") && !tags.has("removal")) return false;
  const Scene afresh = snapshot(failing.scene, failing.failing_statement());
  return checker.applies(afresh) && checker.check(afresh, CheckDepth::direct).failures.empty();
}

Probe keeping_history(const Checker& checker, Probe probe) {
  return [&checker, probe = std::move(probe)](const Scene& scene) {
    const MaybeFailure failure = probe(scene);
    return failure && depends_on_history(checker, {scene, *failure}) ? failure : std::nullopt;
  };
}

}  // namespace hullwalk::farm
