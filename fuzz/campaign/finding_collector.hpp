#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "campaign/case_finder.hpp"
#include "campaign/passed_sample.hpp"
#include "campaign/verdict.hpp"
#include "invariants/checker.hpp"
#include "store/store.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/reproducer.hpp"

namespace hullwalk::farm {

/// A fault that this run has met.
struct RunFinding {
  Finding finding;
  /// The suite did not have it, or had it as fixed.
  bool is_new = false;
  std::uint64_t count = 0;
  std::filesystem::path picture{};
};

bool is_red(const std::vector<RunFinding>& faults);

/// Turns failures into findings: minimizes them, files the cases and counts. Thread-safe.
class FindingCollector {
 public:
  /// No minimizing goes on long after `closing_time`. With a sample of passed inputs, a known fault
  /// in another shape is filed under its known case.
  FindingCollector(Store& store, Run run, Clock::time_point closing_time = Clock::time_point::max(),
                   const PassedSample* passed = nullptr);

  /// For a campaign, which may meet one fault a million times. The first failure of each kind is
  /// minimized, and later ones as time allows; the rest count toward the kind's usual finding.
  void sample(const SubjectSpec& spec, const Checker& checker, const Scene& scene,
              const Verdict& verdict);
  /// Minimizes and files this very failure. Returns its signature.
  std::string take(const SubjectSpec& spec, const Subject& subject, const FailingScene& failing);
  std::string file(const Reproducer& reproducer);
  /// Returns the signature of the finding that the case belongs to.
  std::string count_toward(const std::string& signature, std::uint64_t count);
  /// The case keeps its name, and what people have said of it.
  void replace(const std::string& signature, const Reproducer& reproducer);

  /// Calls `triage` unless the home has triaged the input with this digest before. Returns the
  /// signature either way.
  std::string once(const std::string& digest, const std::function<std::string()>& triage);

  bool has_triaged(const std::string& digest) const;
  /// Lists a finding among the run's faults without counting it again.
  void mention(const std::string& signature) { count_toward(signature, 0); }
  /// The case no longer fails.
  void note_pass(const std::string& signature);
  void add_measure(const Measure& measure);

  Clock::time_point minimizing_deadline() const;
  /// Writes the counts so far, with what the run has done.
  void save(const std::vector<Tally>& tallies);
  /// Lends the store, which threads may not share.
  void with_store(const std::function<void(Store&)>& use);
  bool has_news() const;
  std::size_t new_count() const;
  std::size_t fault_count() const;
  /// Call save() first. The new ones come first. Draws those that have no picture yet.
  std::vector<RunFinding> faults() const;
  const Run& run() const { return run_; }

 private:
  /// Failures with one subject, invariant, witness and truth, and that all need history or none do.
  struct Kind {
    /// How many of its minimized failures came to each signature.
    std::map<std::string, int> signatures;
    int attempts = 0;
    bool is_settled = false;
    bool is_busy = false;
    std::uint64_t uncounted = 0;
    Clock::time_point next_attempt;
  };

  void set_apart_from_fixed_cases(const SubjectSpec& spec, Reproducer& reproducer);
  std::string take_regression(const SubjectSpec& spec, const Subject& subject,
                              const FailingScene& failing);
  Kind& kind_of(const Subject& subject, const Failure& failure);
  bool is_settled(Kind& kind, const Subject& subject, const Failure& failure);
  bool has_time_for(const Kind& kind) const;
  std::string count_as_usual(Kind& kind, std::uint64_t count);
  /// Returns the known case that it went under; empty if it is no variation of one.
  std::string store_variation(const Reproducer& reproducer, CaseFile case_file);
  std::string store_case(const Reproducer& reproducer, const CaseFile& case_file);
  void rewrite(const std::string& signature, const Reproducer& reproducer, CaseFile case_file);
  void note(const std::string& signature, Outcome outcome, std::uint64_t count);

  mutable std::mutex mutex_;
  /// Two jobs must not each make a case of one regression.
  std::mutex regression_mutex_;
  Store& store_;
  Run run_;
  Clock::time_point opening_time_ = Clock::now();
  Clock::time_point closing_time_;
  const PassedSample* passed_;
  Seconds minimizing_time_{0};
  CaseFinder cases_;
  std::map<std::tuple<std::string, std::string, std::string, std::string_view, bool>, Kind> kinds_;
  std::map<std::string, Store::Sighting> sightings_;
  std::map<std::string, std::string> triaged_;
};

}  // namespace hullwalk::farm
