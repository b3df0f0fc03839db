#include "triage/investigation.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "scene/scene_text.hpp"
#include "scene/transform.hpp"
#include "triage/diagnosis.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/minimizer.hpp"
#include "triage/plainer_failures.hpp"

namespace hullwalk::farm {
namespace {

// A failure that shows every other time passes for certain once in 32 investigations.
constexpr int kRepeats = 5;
// While shrinking, a hang must not cost the whole timeout each time.
constexpr Seconds kShortestTimeout{0.25};
constexpr double kSlowerThanBefore = 10;

class Investigation {
 public:
  Investigation(SubjectSpec spec, Reproducer& reproducer, Clock::time_point deadline,
                const ShrinkingObserver& observe)
      : spec_(std::move(spec)),
        reproducer_(reproducer),
        found_(reproducer.failing),
        deadline_(deadline),
        observe_(observe) {
    // All that follows is the confirmation.
    spec_.limits.confirms_hangs = false;
  }

  /// Only the other queries go, and only if the wrong answer stays. Any other scene might fail for
  /// the sake of a fault that the subject had all along.
  void isolate() {
    if (!repeats_at_all()) return;
    const Checker checker(spec_.start_strictly());
    Scene alone = found_.scene;
    std::erase_if(alone.statements, is_query);
    alone.statements.push_back(found_.scene.statements[found_.failing_statement()]);
    if (found_.scene.query_count() > 1 && !alone.has_crowd()) {
      const std::vector<Answer> before = checker.subject().answers_to(found_.scene);
      const MaybeFailure failure = probe_for(checker, found_.failure)(alone);
      if (failure && before.back().points() == checker.subject().answers_to(alone).back().points())
        keep({{alone, *failure}, false});
    }
    if (!is_hang()) take_notes(checker);
  }

  void run() {
    // Its scene is a small example already, and the check has repeated its own runs.
    if (found_.failure.invariant == invariant::kSubjectGrowth) return keep({found_, true});
    found_.scene.growth.reset();
    const auto start = Clock::now();
    // A hang has just taken the whole timeout twice, which is proof enough until the end.
    if (!is_hang() && !repeats_at_all()) return;
    SubjectSpec hasty = spec_;
    const Seconds allowance =
        std::max(kShortestTimeout, kSlowerThanBefore * Seconds(Clock::now() - start));
    hasty.limits.timeout = std::min(spec_.limits.timeout, allowance);

    const Checker checker(hasty.start());
    const std::string_view hypothesis = has_time() ? overlooked_everywhere(checker, found_) : "";
    Probe probe = probe_for(checker, found_.failure, hypothesis);
    if (hypothesis.empty() && has_time() && depends_on_history(checker, found_))
      probe = keeping_history(checker, std::move(probe));
    const bool is_of_a_path = found_.failure.invariant.starts_with("path.") &&
                              !is_cause_evident(found_.failure, reproducer_.floats);
    if (is_of_a_path) probe = keeping_ends(found_, std::move(probe));
    // The quick way can be misled by the short timeout, or by what earlier scenes left behind.
    if (!shrink_and_repeat(probe) &&
        !shrink_and_repeat([this](const Scene& scene) { return in_fresh_process(scene); })) {
      reproducer_.is_flaky = true;
      keep({found_, false});
    }
    if (!is_hang() && has_time()) take_notes(checker);
    if (found_.failure.invariant.starts_with("path.") && has_time()) {
      const FailingScene& small = reproducer_.failing;
      reproducer_.needs_history =
          !probe_for(checker, small.failure)(snapshot(small.scene, small.failing_statement()));
    }
    reproducer_.cause = hypothesis.empty() || reproducer_.is_flaky
                            ? diagnose(checker, reproducer_, deadline_)
                            : hypothesis;
  }

 private:
  bool is_hang() const { return found_.failure.invariant == invariant::kSubjectHang; }
  bool has_time() const { return Clock::now() < deadline_; }

  MaybeFailure in_fresh_process(const Scene& scene) const {
    return probe_for(Checker(spec_.start_strictly()), found_.failure)(scene);
  }

  bool repeats_at_all() {
    for (int i = 0; i < kRepeats && has_time(); ++i) {
      const Verdict verdict =
          Checker(spec_.start_strictly()).check(found_.scene, depth_for(found_.failure));
      if (!verdict.failures.empty() &&
          verdict.failures.back().invariant == invariant::kSubjectProtocol) {
        // A subject that is out of step gets the blame for other queries' answers.
        found_.failure = verdict.failures.back();
        keep({found_, false});
      }
      if (verdict.find_same_kind(found_.failure) != nullptr) return true;
      reproducer_.is_flaky = true;
    }
    return false;
  }

  void take_notes(const Checker& checker) {
    std::size_t index = 0;
    const auto observe = [&](const Answer& answer) {
      if (index++ == reproducer_.failing.failure.query) reproducer_.answer = answer;
    };
    for (const Failure& failure :
         checker.check(reproducer_.failing.scene, CheckDepth::thorough, observe, deadline_)
             .failures) {
      reproducer_.invariants.insert(failure.invariant);
    }
  }

  void keep(ShrinkResult shrunk) {
    reproducer_.failing = std::move(shrunk.failing);
    reproducer_.is_minimal = shrunk.is_minimal;
  }

  /// False if the result never failed again.
  bool shrink_and_repeat(const Probe& probe) {
    const Probe observed = [&](const Scene& scene) {
      MaybeFailure failure = probe(scene);
      if (observe_) observe_(scene, failure.has_value());
      return failure;
    };
    keep(minimize(found_, observed, deadline_));
    int tries = 0;
    int showings = 0;
    for (; tries < (is_hang() ? 1 : kRepeats) && has_time(); ++tries) {
      if (MaybeFailure failure = in_fresh_process(reproducer_.failing.scene)) {
        reproducer_.failing.failure = std::move(*failure);
        ++showings;
      }
    }
    if (showings > 0 && showings < tries) reproducer_.is_flaky = true;
    return showings > 0 || tries == 0;
  }

  SubjectSpec spec_;
  Reproducer& reproducer_;
  FailingScene found_;
  Clock::time_point deadline_;
  const ShrinkingObserver& observe_;
};

Reproducer reproducer_by(void (Investigation::*method)(), const SubjectSpec& spec,
                         const Subject& subject, const FailingScene& found,
                         Clock::time_point deadline, const ShrinkingObserver& observe = {}) {
  Reproducer reproducer{.subject = subject.name(),
                        .floats = subject.traits().floats,
                        .arguments = spec.portable_arguments(),
                        .sanitized = spec.sanitized,
                        .failing = found,
                        .cells = spec.cells,
                        .traits = subject.traits(),
                        .added_traits = spec.more_traits};
  // A subject that reads ahead may break down on what follows the query that it owes.
  if (!found.failure.is_breakdown()) reproducer.failing = truncated(found);
  reproducer.original = to_text(reproducer.failing.scene);
  try {
    (Investigation(spec, reproducer, deadline, observe).*method)();
  } catch (const Interrupted&) {
    reproducer.is_minimal = false;
  } catch (const InputError&) {
    // The subject no longer starts. What it did before is still worth keeping.
    reproducer.is_minimal = false;
  }
  return reproducer;
}

}  // namespace

Reproducer investigate(const SubjectSpec& spec, const Subject& subject, const FailingScene& seen,
                       Clock::time_point deadline, const ShrinkingObserver& observe) {
  const FailingScene found =
      seen.failure.needs_variants ? as_direct_failure(Checker(spec.start()), seen) : seen;
  return reproducer_by(&Investigation::run, spec, subject, found, deadline, observe);
}

Reproducer isolate_regression(const SubjectSpec& spec, const Subject& subject,
                              const FailingScene& seen, Clock::time_point deadline) {
  Reproducer reproducer = reproducer_by(&Investigation::isolate, spec, subject, seen, deadline);
  reproducer.failing.failure.message += "; the subject used to answer this rightly";
  reproducer.cause = regression_cause(reproducer);
  return reproducer;
}

}  // namespace hullwalk::farm
