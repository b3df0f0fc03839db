#include "triage/investigation.hpp"

#include <algorithm>
#include <utility>

#include "scene/scene_text.hpp"
#include "scene/text_file.hpp"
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
      : spec_(spec),
        evidence_(evidence),
        found_(evidence.exhibit),
        deadline_(deadline),
        is_hang_(found_.failure.invariant == invariant::kSubjectHang) {}

  void run() {
    const auto start = Clock::now();
    // A hang has just taken the whole timeout, which is proof enough until the end.
    if (!is_hang_ && !repeats_at_all()) return;
    SubjectSpec hasty = spec_;
    const Seconds allowance =
        std::max(kShortestTimeout, kSlowerThanBefore * Seconds(Clock::now() - start));
    hasty.limits.timeout = std::min(spec_.limits.timeout, allowance);

    const Referee referee = hasty.open();
    int showings = shrink_and_repeat(probe_for(referee, found_.failure));
    if (showings == 0) {
      // The quick way was misled by the short timeout, or by what earlier scenes left behind.
      showings = shrink_and_repeat([this](const Scene& scene) { return in_fresh_process(scene); });
    }
    if (showings < repeats()) evidence_.is_flaky = true;
    if (showings == 0) keep({found_, false});
    if (!is_hang_) take_notes(referee);
  }

 private:
  int repeats() const { return is_hang_ ? 1 : kRepeats; }

  MaybeFailure in_fresh_process(const Scene& scene) const {
    return probe_for(spec_.open(), found_.failure)(scene);
  }

  bool repeats_at_all() {
    for (int i = 0; i < kRepeats; ++i) {
      if (in_fresh_process(found_.scene)) return true;
      evidence_.is_flaky = true;
    }
    return false;
  }

  void take_notes(const Referee& referee) {
    std::size_t index = 0;
    const Verdict verdict =
        referee.check(evidence_.exhibit.scene, Scrutiny::thorough, [&](const Answer& answer) {
          if (index++ == evidence_.exhibit.failure.query) evidence_.answer = answer;
        });
    for (const Failure& failure : verdict.failures) evidence_.invariants.insert(failure.invariant);
  }

  void keep(Minimized minimized) {
    evidence_.exhibit = std::move(minimized.exhibit);
    evidence_.is_minimal = minimized.is_minimal;
  }

  int shrink_and_repeat(const Probe& probe) {
    keep(minimize(found_, probe, deadline_));
    int showings = 0;
    for (int i = 0; i < repeats(); ++i) {
      if (MaybeFailure failure = in_fresh_process(evidence_.exhibit.scene)) {
        evidence_.exhibit.failure = std::move(*failure);
        ++showings;
      }
    }
    return showings;
  }

  const SubjectSpec& spec_;
  Evidence& evidence_;
  Exhibit found_;
  Clock::time_point deadline_;
  bool is_hang_;
};

}  // namespace

Evidence investigate(const SubjectSpec& spec, const Subject& subject, const Exhibit& found,
                     Clock::time_point deadline) {
  Evidence evidence{.subject = subject.name(),
                    .floats = subject.traits().floats,
                    .arguments = spec.arguments(),
                    .sanitized = spec.sanitized,
                    .exhibit = found};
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
