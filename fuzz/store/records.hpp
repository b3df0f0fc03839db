#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "store/follow_up.hpp"

namespace hullwalk::farm {

/// What one driver or libFuzzer target did to one subject.
struct Tally {
  std::string subject{};
  std::string driver{};
  /// Scenes, or libFuzzer's executions.
  std::uint64_t inputs = 0;
  std::uint64_t paths = 0;
  std::uint64_t thorough_paths = 0;
  /// libFuzzer's count of the edges covered.
  std::uint64_t coverage = 0;
  double seconds = 0;
  /// Of `paths`, those that failed; and the queries that a breakdown left unanswered.
  std::uint64_t failed_paths = 0;
  std::uint64_t lost_paths = 0;

  void operator+=(const Tally& more);
};

/// How many of a subject's answers one invariant has judged, or has skipped for one reason.
struct CheckTally {
  std::string subject;
  std::string invariant;
  /// Empty for the answers that were judged.
  std::string skip_reason;
  std::uint64_t count = 0;
  /// The invariant needs a trait, and the subject has it.
  bool is_promised = false;
};

/// Why a campaign's silence means too little.
struct Shortfall {
  /// Empty if it concerns the whole campaign.
  std::string subject;
  std::string text;
};

/// How much of some code was reached.
struct Share {
  std::uint64_t covered = 0;
  std::uint64_t total = 0;

  double percent() const { return 100 * static_cast<double>(covered) / static_cast<double>(total); }
  void operator+=(const Share& more) { *this = {covered + more.covered, total + more.total}; }
};

/// A subject's means over the reference batch: scenes that are the same in every run.
struct Measure {
  std::string subject{};
  /// A hash of those scenes. Measures compare only if it is the same.
  std::string scenes{};
  std::optional<double> mean_length{};
  std::optional<double> mean_work{};
};

/// One use of a command that looks for failures.
struct Run {
  /// Unique across machines, so that homes can be merged.
  std::string id{};
  std::string command{};
  /// Milliseconds since 1970.
  std::int64_t started = 0;
  double seconds = 0;
  std::string seed{};
  std::string commit{};
  std::string build{};
  std::vector<Tally> tallies{};
  /// Of the engine, if the run measured that.
  Share lines{};
  Share branches{};
  /// Counted from its sightings when it is read.
  std::uint64_t findings = 0;
  std::uint64_t new_findings = 0;
  std::vector<Measure> measures{};
  /// New wrong answers of the planners that are expected to give them did not fail it.
  bool is_lenient = true;

  /// The same for all steps of one night. To see a finding again that night does not make it known.
  std::string night{};

  /// A run that starts now, in this build, at the commit that the home has checked out.
  static Run begin(const std::string& command, const std::filesystem::path& home);
  std::uint64_t total(std::uint64_t Tally::*column) const;
  /// With no driver.
  std::map<std::string, Tally> by_subject() const;
};

/// The runs that begin while this lives are the steps of one night.
class NightScope {
 public:
  NightScope();
  NightScope(const NightScope&) = delete;
  NightScope& operator=(const NightScope&) = delete;
  ~NightScope();
};

/// What a run saw of a finding. The database holds the numbers.
enum class Outcome : std::uint8_t { discovered, failed, passed };

enum class State : std::uint8_t { fresh, regressed, flaky, known, fixed };

/// "new", "regressed" and so on.
std::string_view name_of(State state);

/// What the latest replay made of a case. The database holds the numbers.
struct ReplayRecord {
  enum class Result : std::uint8_t { as_listed, failed, not_checked };

  Result result = Result::as_listed;
  /// For a failure: who failed, the words that choose it on a command line, and the invariant.
  std::string subject{};
  std::string arguments{};
  std::string invariant{};
  /// The failure, or why the case was not checked.
  std::string message{};
};

/// A scene of which a subject has answered some queries rightly.
struct PassedInput {
  std::string subject;
  std::string digest;
  /// When the run began that last played it.
  std::int64_t time = 0;
  /// Its driver, features and size. The sample keeps about as many of each.
  std::string stratum{};
  std::string scene{};
  /// For each query, a hash of the right answer, or zero if the answer was wrong.
  std::vector<std::uint32_t> answers{};
};

/// How far the driver `exhaustive` has come with one subject, in one shard.
struct Sweep {
  std::string subject;
  std::uint64_t shard = 1;
  std::uint64_t shards = 1;
  std::int64_t time = 0;
  std::int64_t began = 0;
  /// All the shard's worlds with a lower number are done.
  std::uint64_t next = 0;
  std::uint64_t failures = 0;
  /// The lowest number of a world that has failed, if any has.
  std::uint64_t first_failure = 0;
};

/// A finding has appeared, come back or gone.
struct Change {
  /// `fresh`, `regressed` or `fixed`.
  State state = State::fresh;
  /// The run that saw it.
  Run run{};
  /// The latest run that had seen the case as it was before, if there is one.
  std::optional<Run> before{};
};

/// A row of the index: one case, and its history in this home.
struct Finding {
  /// The case file's name. For a case that the farm made, that is the fault's signature.
  std::string signature{};
  std::filesystem::path file{};
  /// Empty for a case that was written by hand.
  std::string subject{};
  std::string invariant{};
  std::string cause{};
  std::string message{};
  std::size_t obstacles = 0;
  /// The failures that the case excuses, such as "legacy hull.clear".
  std::string known{};
  std::string witness{};
  int signature_version = 0;
  /// The case that it was merged into by hand.
  std::string same_as{};

  State state = State::fixed;
  std::uint64_t count = 0;
  std::optional<Run> first_seen{};
  std::optional<Run> last_seen{};
  /// What the latest run that met or replayed it saw.
  std::optional<Outcome> last_outcome{};
  ReplayRecord replay{};

  std::string severity{};
  /// It is known only from a log or a core dump.
  bool lacks_input = false;
  FollowUp follow_up{};
  /// The oldest first.
  std::vector<Change> changes{};

  /// Somebody has acknowledged it since it last appeared.
  bool is_acknowledged() const;
  /// It is not fixed, and nobody has acknowledged it.
  bool needs_a_look() const;
};

/// "needs a look", "won't fix", or nothing.
std::string follow_up_label(const Finding& finding);

/// That a change has been handed to the notify command.
struct Notice {
  std::string signature;
  std::string run;
  State state;

  friend auto operator<=>(const Notice&, const Notice&) = default;
};

/// What git should not hold of a finding.
struct Details {
  std::string arguments{};
  /// In the subject protocol.
  std::string answer{};
  std::string log{};
  /// Only if it is too large to lie beside the case.
  std::string original{};
};

/// The database holds the numbers.
enum class CellStatus : std::uint8_t { passed, failed, unbuildable, skipped };

std::string_view name_of(CellStatus status);

/// What one subject did in one cell of the build matrix.
struct CellSubject {
  std::string name;
  std::string floats;
  std::string hash;
  std::uint64_t paths;
  std::uint64_t failures;
  /// Such as "from gcc-O2 at query 3 of FILE"; empty if it answers as most cells do.
  std::string difference;
  std::optional<double> mean_length;
  std::optional<double> mean_work;
};

struct CellResult {
  std::string name{};
  /// Its compiler, target and flags.
  std::string build{};
  CellStatus status = CellStatus::skipped;
  std::string reason{};
  /// Of a build that failed, or a subject that did not start.
  std::string log{};
  /// Over the subjects that use no floats.
  std::string hash{};
  std::vector<CellSubject> subjects{};
};

struct BisectionRecord {
  std::int64_t time = 0;
  /// "flags", "files" or "commits".
  std::string kind{};
  std::string good{};
  std::string bad{};
  std::string conclusion{};

  std::string text() const;
};

/// When, by which command, and with what seed, commit and build.
std::string sighting_text(const Run& run);

std::int64_t milliseconds_now();
/// Such as "2026-03-01 14:05", in UTC.
std::string format_time(std::int64_t milliseconds);
/// Such as "2026-03-01T14:05:09.250Z". The fraction may be left out when it is read.
std::string iso_time(std::int64_t milliseconds);
std::optional<std::int64_t> parse_iso_time(const std::string& text);

}  // namespace hullwalk::farm
