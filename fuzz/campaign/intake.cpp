#include "campaign/intake.hpp"

#include <algorithm>
#include <utility>

#include "campaign/casework.hpp"
#include "store/policy.hpp"
#include "triage/investigation.hpp"
#include "triage/signature.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kLongestMinimizing{60};
// A failure met at the last moment still deserves a small case.
constexpr Seconds kOvertime{10};
// Of the run's time, the most that goes to second looks at kinds of failure already filed.
constexpr double kSecondLookShare = 0.4;
// Where a second look can find no other cause, it may still find a smaller case.
constexpr int kTriesForSmallerCase = 10;

}  // namespace

bool is_red(const std::vector<Met>& faults, bool lenient) {
  return std::any_of(faults.begin(), faults.end(), [&](const Met& met) {
    const Finding& finding = met.finding;
    return !may_be_known(finding.subject, finding.invariant) ||
           (met.is_new && !(lenient && is_float_wrong_answer(finding.subject, finding.invariant)));
  });
}

Intake::Intake(Store& store, Run run, Clock::time_point closing_time)
    : store_(store), run_(std::move(run)), closing_time_(closing_time) {
  for (const Finding& finding : store.findings()) states_before_[finding.signature] = finding.state;
  store.save_run(run_);
}

void Intake::sample(const SubjectSpec& spec, const Subject& subject, const Scene& scene,
                    const Verdict& verdict) {
  for (const Failure& failure : verdict.failures) {
    std::unique_lock lock(mutex_);
    Kind& kind = kinds_[{subject.name(), failure.invariant, failure.witness}];
    if (!should_minimize(kind, subject, failure)) {
      ++kind.uncounted;
      count_uncounted(kind);
      continue;
    }
    kind.is_busy = true;
    lock.unlock();
    const auto start = Clock::now();
    const std::string signature = take(spec, subject, {scene, failure});
    const Seconds spent = Clock::now() - start;
    lock.lock();
    kind.is_busy = false;
    ++kind.signatures[signature];
    // Kinds that have had many looks wait longer, which leaves the time to rare ones.
    kind.next_attempt = from_now(spent * ++kind.attempts / 4);
    if (kind.attempts > 1) minimizing_time_ += spent;
    count_uncounted(kind);
  }
}

bool Intake::should_minimize(Kind& kind, const Subject& subject, const Failure& failure) {
  if (kind.is_busy || kind.is_settled) return false;
  if (is_cause_evident(failure, subject.traits().floats)) {
    const std::string cause =
        cause_of({.subject = {}, .floats = subject.traits().floats, .exhibit = {{}, failure}});
    const std::string signature = signature_of(subject.name(), failure.invariant, cause);
    if (states_before_.contains(signature) || kind.attempts >= kTriesForSmallerCase) {
      kind.signatures.try_emplace(signature, 1);
      kind.is_settled = true;
      return false;
    }
  }
  const auto now = Clock::now();
  return kind.signatures.empty() ||
         (now >= kind.next_attempt && now < closing_time_ && !stop_requested() &&
          minimizing_time_ < kSecondLookShare * (now - opening_time_));
}

void Intake::count_uncounted(Kind& kind) {
  if (kind.signatures.empty() || kind.uncounted == 0) return;
  const auto usual =
      std::max_element(kind.signatures.begin(), kind.signatures.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  note(usual->first, Outcome::failed, std::exchange(kind.uncounted, 0));
}

void Intake::note(const std::string& signature, Outcome outcome, std::uint64_t count) {
  sightings_.try_emplace(signature, Store::Sighting{outcome, 0}).first->second.count += count;
}

Clock::time_point Intake::minimizing_deadline() const {
  const auto overtime = std::chrono::duration_cast<Clock::duration>(kOvertime);
  return std::min(from_now(kLongestMinimizing) - overtime, closing_time_) + overtime;
}

std::string Intake::take(const SubjectSpec& spec, const Subject& subject, const Exhibit& exhibit) {
  return file(investigate(spec, subject, exhibit, minimizing_deadline()));
}

std::string Intake::file(const Evidence& evidence) {
  const CaseFile case_file = make_case(evidence);
  std::string signature =
      signature_of(evidence.subject, evidence.exhibit.failure.invariant, cause_of(evidence));
  const std::lock_guard lock(mutex_);
  const bool is_written = store_.add_case(run_, signature, case_file, details_of(evidence));
  note(signature, is_written ? Outcome::discovered : Outcome::failed, 1);
  if (is_written) save_picture(store_, signature);
  return signature;
}

void Intake::count(const std::string& signature) {
  const std::lock_guard lock(mutex_);
  note(signature, Outcome::failed, 1);
}

void Intake::save(const std::vector<Tally>& tallies) {
  const std::lock_guard lock(mutex_);
  run_.tallies = tallies;
  run_.seconds = Seconds(Clock::now() - opening_time_).count();
  store_.save_run(run_);
  store_.save_sightings(run_, sightings_);
}

std::size_t Intake::new_count() const {
  const std::lock_guard lock(mutex_);
  return static_cast<std::size_t>(
      std::count_if(sightings_.begin(), sightings_.end(),
                    [](const auto& entry) { return entry.second.outcome == Outcome::discovered; }));
}

std::size_t Intake::fault_count() const {
  const std::lock_guard lock(mutex_);
  return sightings_.size();
}

std::vector<Met> Intake::faults() const {
  const std::lock_guard lock(mutex_);
  std::vector<Met> faults;
  for (Finding& finding : store_.findings()) {
    const auto sighting = sightings_.find(finding.signature);
    if (sighting == sightings_.end()) continue;
    const auto before = states_before_.find(finding.signature);
    const bool is_new = sighting->second.outcome == Outcome::discovered ||
                        (before != states_before_.end() && before->second == State::fixed);
    std::filesystem::path picture = store_.home().pictures() / (finding.signature + ".svg");
    if (!std::filesystem::exists(picture)) save_picture(store_, finding.signature);
    faults.push_back({std::move(finding), is_new, sighting->second.count, std::move(picture)});
  }
  std::stable_partition(faults.begin(), faults.end(), [](const Met& met) { return met.is_new; });
  return faults;
}

}  // namespace hullwalk::farm
