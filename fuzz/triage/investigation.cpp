#include "triage/investigation.hpp"

#include <algorithm>
#include <utility>

#include "scene/scene_text.hpp"
#include "scene/text_file.hpp"
#include "triage/diagnosis.hpp"
#include "triage/minimizer.hpp"

namespace hullwalk::farm {
namespace {

// A failure that shows every other time passes for certain once in 32 investigations.
constexpr int kRepeats = 5;
// While shrinking, a hang must not cost the whole timeout each time.
constexpr Seconds kShortestTimeout{0.25};
constexpr double kSlowerThanBefore = 10;

class Investigation {
 public:
  Investigation(const SubjectSpec& spec, Evidence& evidence, Clock::time_point deadline)
      : spec_(spec), evidence_(evidence), found_(evidence.exhibit), deadline_(deadline) {}

  void run() {
    const auto start = Clock::now();
    // A hang has just taken the whole timeout, which is proof enough until the end.
    if (!is_hang() && !repeats_at_all()) return;
    SubjectSpec hasty = spec_;
    const Seconds allowance =
        std::max(kShortestTimeout, kSlowerThanBefore * Seconds(Clock::now() - start));
    hasty.limits.timeout = std::min(spec_.limits.timeout, allowance);

    const Referee referee = hasty.open();
    const std::string_view oversight = has_time() ? blanket_oversight(referee, found_) : "";
    // The quick way can be misled by the short timeout, or by what earlier scenes left behind.
    if (!shrink_and_repeat(probe_for(referee, found_.failure, oversight)) &&
        !shrink_and_repeat([this](const Scene& scene) { return in_fresh_process(scene); })) {
      evidence_.is_flaky = true;
      keep({found_, false});
    }
    if (!is_hang() && has_time()) take_notes(referee);
    evidence_.cause = oversight.empty() || evidence_.is_flaky
                          ? diagnose(referee, evidence_, deadline_)
                          : oversight;
  }

 private:
  bool is_hang() const { return found_.failure.invariant == invariant::kSubjectHang; }
  bool has_time() const { return Clock::now() < deadline_; }

  MaybeFailure in_fresh_process(const Scene& scene) const {
    return probe_for(spec_.open_strictly(), found_.failure)(scene);
  }

  bool repeats_at_all() {
    for (int i = 0; i < kRepeats && has_time(); ++i) {
      const Verdict verdict =
          spec_.open_strictly().check(found_.scene, scrutiny_for(found_.failure));
      if (!verdict.failures.empty() &&
          verdict.failures.back().invariant == invariant::kSubjectProtocol) {
        // A subject that is out of step gets the blame for other queries' answers.
        found_.failure = verdict.failures.back();
        keep({found_, false});
      }
      if (verdict.find_same_kind(found_.failure) != nullptr) return true;
      evidence_.is_flaky = true;
    }
    return false;
  }

  void take_notes(const Referee& referee) {
    std::size_t index = 0;
    const auto observe = [&](const Answer& answer) {
      if (index++ == evidence_.exhibit.failure.query) evidence_.answer = answer;
    };
    for (const Failure& failure :
         referee.check(evidence_.exhibit.scene, Scrutiny::thorough, observe, deadline_).failures) {
      evidence_.invariants.insert(failure.invariant);
    }
  }

  void keep(Minimized minimized) {
    evidence_.exhibit = std::move(minimized.exhibit);
    evidence_.is_minimal = minimized.is_minimal;
  }

  /// False if the result never failed again.
  bool shrink_and_repeat(const Probe& probe) {
    keep(minimize(found_, probe, deadline_));
    int tries = 0;
    int showings = 0;
    for (; tries < (is_hang() ? 1 : kRepeats) && has_time(); ++tries) {
      if (MaybeFailure failure = in_fresh_process(evidence_.exhibit.scene)) {
        evidence_.exhibit.failure = std::move(*failure);
        ++showings;
      }
    }
    if (showings > 0 && showings < tries) evidence_.is_flaky = true;
    return showings > 0 || tries == 0;
  }

  const SubjectSpec& spec_;
  Evidence& evidence_;
  Exhibit found_;
  Clock::time_point deadline_;
};

}  // namespace

Evidence investigate(const SubjectSpec& spec, const Subject& subject, const Exhibit& seen,
                     Clock::time_point deadline) {
  const Exhibit found = seen.failure.needs_variants ? as_direct_failure(spec.open(), seen) : seen;
  Evidence evidence{.subject = subject.name(),
                    .floats = subject.traits().floats,
                    .arguments = spec.arguments(),
                    .sanitized = spec.sanitized,
                    .exhibit = found,
                    .cells = spec.cells};
  // A subject that reads ahead may break down on what follows the query that it owes.
  if (!found.failure.is_breakdown()) evidence.exhibit = truncated(found);
  evidence.original = to_text(evidence.exhibit.scene);
  try {
    Investigation(spec, evidence, deadline).run();
  } catch (const Interrupted&) {
    evidence.is_minimal = false;
  } catch (const InputError&) {
    // The subject no longer starts. What it did before is still worth keeping.
    evidence.is_minimal = false;
  }
  return evidence;
}

}  // namespace hullwalk::farm
