#include "campaign/finding_collector.hpp"

#include <algorithm>
#include <utility>

#include "campaign/cases.hpp"
#include "triage/diagnosis.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/investigation.hpp"
#include "triage/minimizer.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kLongestMinimizing{60};
// A failure met at the last moment still deserves a small case.
constexpr Seconds kOvertime{10};
// Of the run's time, the most that goes to second looks at kinds of failure already filed.
constexpr double kSecondLookShare = 0.4;
// Where a second look can find no other cause, it may still find a smaller case.
constexpr int kTriesForSmallerCase = 10;
// Every look at a hang costs a timeout or two.
constexpr int kTriesForAHang = 3;

}  // namespace

bool is_red(const std::vector<RunFinding>& faults) {
  return std::any_of(faults.begin(), faults.end(),
                     [](const RunFinding& fault) { return is_red(fault.finding); });
}

FindingCollector::FindingCollector(Store& store, Run run, Clock::time_point closing_time,
                                   const PassedSample* passed)
    : store_(store),
      run_(std::move(run)),
      closing_time_(closing_time),
      passed_(passed),
      cases_(store.cases()) {}

void FindingCollector::sample(const SubjectSpec& spec, const Checker& checker, const Scene& scene,
                              const Verdict& verdict) {
  const Subject& subject = checker.subject();
  std::vector<Failure> failures = verdict.failures;
  // One more query for each scene keeps a stale cache from hiding among the failures of a known
  // fault.
  if (!failures.empty() && wrong_answers_of(subject.name()) == WrongAnswers::listed)
    failures.back().needs_history = depends_on_history(checker, {scene, failures.back()});
  for (const Failure& failure : failures) {
    if (failure.passed_at) {
      take(spec, subject, {scene, failure});
      continue;
    }
    std::unique_lock lock(mutex_);
    Kind& kind = kind_of(subject, failure);
    if (kind.is_busy && kind.signatures.empty()) {
      ++kind.uncounted;
    } else if (kind.is_busy || is_settled(kind, subject, failure) || !has_time_for(kind)) {
      count_as_usual(kind, 1);
    } else {
      kind.is_busy = true;
      lock.unlock();
      take(spec, subject, {scene, failure});
    }
  }
}

std::string FindingCollector::take(const SubjectSpec& spec, const Subject& subject,
                                   const FailingScene& failing) {
  if (failing.failure.passed_at) return take_regression(spec, subject, failing);
  std::unique_lock lock(mutex_);
  Kind& kind = kind_of(subject, failing.failure);
  if (is_settled(kind, subject, failing.failure)) return count_as_usual(kind, 1);
  lock.unlock();
  const auto start = Clock::now();
  Reproducer reproducer = investigate(spec, subject, failing, minimizing_deadline());
  set_apart_from_fixed_cases(spec, reproducer);
  std::string signature = file(reproducer);
  const Seconds spent = Clock::now() - start;

  lock.lock();
  kind.is_busy = false;
  ++kind.signatures[signature];
  // Kinds that have had many looks wait longer, which leaves the time to rare ones.
  kind.next_attempt = from_now(spent * ++kind.attempts / 4);
  if (kind.attempts > 1) minimizing_time_ += spent;
  count_as_usual(kind, std::exchange(kind.uncounted, 0));
  return signature;
}

/// A fixed case that still passes does not stand for this failure, whose scene would be lost in it.
void FindingCollector::set_apart_from_fixed_cases(const SubjectSpec& spec, Reproducer& reproducer) {
  const Failure& failure = reproducer.failing.failure;
  for (std::string last;;) {
    std::unique_lock lock(mutex_);
    const std::string name = cases_.match(reproducer).name;
    if (!cases_.had_as_fixed(name) || std::exchange(last, name) == name) return;
    const CaseFile fixed = CaseFile::load(store_.case_path(name));
    lock.unlock();
    const Checker checker(spec.start());
    for (const Scene& scene : fixed.content.scenes) {
      if (probe_for(checker, failure)(scene)) return;
    }
    reproducer.cause = cause_of(reproducer) + "/again";
  }
}

std::string FindingCollector::take_regression(const SubjectSpec& spec, const Subject& subject,
                                              const FailingScene& failing) {
  const std::lock_guard one_at_a_time(regression_mutex_);
  const Failure& failure = failing.failure;
  std::unique_lock lock(mutex_);
  std::string name = cases_.arisen_since(subject.name(), failure, failure.passed_at.value_or(0));
  if (!name.empty()) {
    note(name, Outcome::failed, 1);
    return name;
  }
  lock.unlock();
  Reproducer reproducer = investigate(spec, subject, failing, minimizing_deadline());
  lock.lock();
  name = cases_.match(reproducer).name;
  // A failure that comes and goes has passed before by its nature.
  const bool is_swallowed = cases_.had(name) && !cases_.had_as_fixed(name) &&
                            !reproducer.is_flaky && !cases_.has_flaky(subject.name(), failure);
  lock.unlock();
  if (is_swallowed) reproducer = isolate_regression(spec, subject, failing, minimizing_deadline());
  name = file(reproducer);
  lock.lock();
  cases_.note_arisen(subject.name(), failure, name);
  return name;
}

FindingCollector::Kind& FindingCollector::kind_of(const Subject& subject, const Failure& failure) {
  return kinds_[{subject.name(), failure.invariant, failure.witness, failure.truth,
                 failure.needs_history}];
}

/// Whether minimizing another failure of this kind would tell nothing new.
bool FindingCollector::is_settled(Kind& kind, const Subject& subject, const Failure& failure) {
  if (failure.invariant == invariant::kSubjectHang && kind.attempts >= kTriesForAHang) return true;
  if (!is_cause_evident(failure, subject.traits().floats)) return false;
  if (!kind.is_settled) {
    const CaseFinder::Match match = cases_.match(
        {.subject = subject.name(), .floats = subject.traits().floats, .failing = {{}, failure}});
    const bool only_counts =
        match.only_counts && (kind.attempts > 0 || !cases_.had_as_fixed(match.name));
    if (only_counts && kind.signatures.empty()) kind.signatures.try_emplace(match.name, 1);
    kind.is_settled =
        only_counts || kind.attempts >= (failure.needs_variants ? 1 : kTriesForSmallerCase);
  }
  return kind.is_settled;
}

bool FindingCollector::has_time_for(const Kind& kind) const {
  const auto now = Clock::now();
  return kind.signatures.empty() ||
         (now >= kind.next_attempt && now < closing_time_ && !stop_requested() &&
          minimizing_time_ < kSecondLookShare * (now - opening_time_));
}

std::string FindingCollector::count_as_usual(Kind& kind, std::uint64_t count) {
  const auto usual =
      std::max_element(kind.signatures.begin(), kind.signatures.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  note(usual->first, Outcome::failed, count);
  return usual->first;
}

void FindingCollector::note(const std::string& signature, Outcome outcome, std::uint64_t count) {
  sightings_.try_emplace(signature, Store::Sighting{outcome, 0}).first->second.count += count;
}

Clock::time_point FindingCollector::minimizing_deadline() const {
  const auto overtime = std::chrono::duration_cast<Clock::duration>(kOvertime);
  return std::min(from_now(kLongestMinimizing) - overtime, closing_time_) + overtime;
}

std::string FindingCollector::file(const Reproducer& reproducer) {
  std::unique_lock lock(mutex_);
  if (const CaseFinder::Match match = cases_.match(reproducer); match.only_counts) {
    note(match.name, Outcome::failed, 1);
    return match.name;
  }
  lock.unlock();
  const CaseFile case_file = make_case(reproducer);
  lock.lock();
  try {
    const std::string known = store_variation(reproducer, case_file);
    return known.empty() ? store_case(reproducer, case_file) : known;
  } catch (const std::exception& error) {
    // On a full disk, the message is the only place left for it.
    throw InputError(std::string(error.what()) + "\nThis case may not have been saved:\n" +
                     case_file.text());
  }
}

std::string FindingCollector::store_variation(const Reproducer& reproducer, CaseFile case_file) {
  std::string leader = cases_.in_another_shape(reproducer);
  const CaseFinder::Match match = cases_.match(reproducer);
  if (leader.empty() || match.only_counts || match.replaces || sightings_.contains(match.name) ||
      passed_ == nullptr || !passed_->vouches_for(reproducer.subject, reproducer.failing.scene))
    return {};
  Origin& origin = case_file.origin.value();
  origin.same_as = leader;
  case_file.follow_up = {};
  origin.cause += kVariation;
  store_.offer_case(match.name, case_file, details_of(reproducer));
  cases_.learn_variation(match.name, reproducer, leader);
  note(leader, Outcome::failed, 1);
  return leader;
}

std::string FindingCollector::store_case(const Reproducer& reproducer, const CaseFile& case_file) {
  const CaseFinder::Match match = cases_.match(reproducer);
  bool is_written = false;
  if (match.replaces) {
    rewrite(match.name, reproducer, case_file);
  } else if (!match.only_counts) {
    store_.save_run(run_);
    is_written = store_.add_case(run_, match.name, case_file, details_of(reproducer));
  }
  if (!match.only_counts) cases_.learn(match.name, reproducer);
  note(match.name, is_written ? Outcome::discovered : Outcome::failed, 1);
  if (is_written || match.replaces) save_picture(store_, match.name);
  return match.name;
}

void FindingCollector::rewrite(const std::string& signature, const Reproducer& reproducer,
                               CaseFile case_file) {
  case_file.follow_up = CaseFile::load(store_.case_path(signature)).follow_up;
  store_.rewrite_case(signature, std::move(case_file), details_of(reproducer));
}

bool FindingCollector::has_triaged(const std::string& digest) const {
  const std::lock_guard lock(mutex_);
  return triaged_.contains(digest) || !store_.triaged_as(digest).empty();
}

std::string FindingCollector::count_toward(const std::string& signature, std::uint64_t count) {
  const std::lock_guard lock(mutex_);
  note(cases_.leader_of(signature), Outcome::failed, count);
  return cases_.leader_of(signature);
}

void FindingCollector::replace(const std::string& signature, const Reproducer& reproducer) {
  CaseFile case_file = make_case(reproducer);
  const std::lock_guard lock(mutex_);
  rewrite(signature, reproducer, std::move(case_file));
  cases_.learn(signature, reproducer);
}

std::string FindingCollector::once(const std::string& digest,
                                   const std::function<std::string()>& triage) {
  std::unique_lock lock(mutex_);
  const std::string earlier =
      triaged_.contains(digest) ? triaged_[digest] : store_.triaged_as(digest);
  if (!earlier.empty() && !cases_.had_as_fixed(earlier)) {
    note(cases_.leader_of(earlier), Outcome::failed, 0);
    return cases_.leader_of(earlier);
  }
  lock.unlock();
  std::string signature = triage();
  lock.lock();
  if (!stop_requested()) triaged_[digest] = signature;
  return signature;
}

void FindingCollector::note_pass(const std::string& signature) {
  const std::lock_guard lock(mutex_);
  sightings_.try_emplace(signature, Store::Sighting{Outcome::passed});
}

void FindingCollector::add_measure(const Measure& measure) {
  const std::lock_guard lock(mutex_);
  run_.measures.push_back(measure);
}

bool FindingCollector::has_news() const {
  const std::lock_guard lock(mutex_);
  return !sightings_.empty();
}

void FindingCollector::save(const std::vector<Tally>& tallies) {
  const std::lock_guard lock(mutex_);
  run_.tallies = tallies;
  run_.seconds = Seconds(Clock::now() - opening_time_).count();
  store_.save_run(run_);
  store_.save_sightings(run_, sightings_, triaged_);
}

void FindingCollector::with_store(const std::function<void(Store&)>& use) {
  const std::lock_guard lock(mutex_);
  use(store_);
}

std::size_t FindingCollector::new_count() const {
  const std::lock_guard lock(mutex_);
  return static_cast<std::size_t>(
      std::count_if(sightings_.begin(), sightings_.end(),
                    [](const auto& entry) { return entry.second.outcome == Outcome::discovered; }));
}

std::size_t FindingCollector::fault_count() const {
  const std::lock_guard lock(mutex_);
  return sightings_.size();
}

std::vector<RunFinding> FindingCollector::faults() const {
  const std::lock_guard lock(mutex_);
  std::vector<RunFinding> faults;
  // Another campaign may have filed a case and been killed before it could index it.
  store_.refresh_index();
  for (Finding& finding : store_.findings()) {
    const auto sighting = sightings_.find(finding.signature);
    const bool is_sighted =
        sighting != sightings_.end() && sighting->second.outcome != Outcome::passed;
    if (!is_sighted) continue;
    const bool is_new =
        sighting->second.outcome == Outcome::discovered ||
        (cases_.had_as_fixed(finding.signature) && finding.state == State::regressed);
    std::filesystem::path picture = store_.home().pictures() / (finding.signature + ".svg");
    if (!std::filesystem::exists(picture)) save_picture(store_, finding.signature);
    faults.push_back({std::move(finding), is_new, sighting->second.count, std::move(picture)});
  }
  std::stable_partition(faults.begin(), faults.end(),
                        [](const RunFinding& fault) { return fault.is_new; });
  return faults;
}

}  // namespace hullwalk::farm
