#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "store/case_file.hpp"
#include "store/home.hpp"
#include "store/records.hpp"

namespace SQLite {
class Database;
}

namespace hullwalk::farm {

class WriteTransaction;

/// Gives a new home the project, the suite, the corpora, the passed inputs and the sweeps of
/// another, and none of its history.
void seed_home(const Home& into, const Home& from);

/// A home's suite and its database. The case files are the truth; opening a store brings the index
/// up to date with them. Whatever a call has returned from is on disk. Processes may share a home;
/// threads may not share a store.
class Store {
 public:
  /// With `read`, a home that is empty or read-only stays as it is.
  enum class Access : std::uint8_t { read, write };

  /// Throws InputError, with the remedy, if the home is damaged or cannot be written.
  explicit Store(Home home, Access access = Access::write);
  ~Store();

  const Home& home() const { return home_; }
  bool may_write() const { return may_write_; }
  std::filesystem::path case_path(const std::string& signature) const;
  /// `file:line: cause` for each case file that could not be indexed.
  const std::vector<std::string>& unreadable() const { return unreadable_; }

  /// Adds the run, or brings it up to date. Sightings may be recorded only for a saved run.
  void save_run(const Run& run);
  std::vector<Run> runs() const;
  /// The same, with the shards of a campaign added up as one run.
  std::vector<Run> whole_runs() const;

  /// Files a case, unless one has this signature already. A case that this very run made gives way
  /// to a simpler one. True if the file was written.
  bool add_case(const Run& run, const std::string& signature, const CaseFile& file,
                Details details);
  /// Files a case from another home, unless the one here with that signature is preferable.
  void offer_case(const std::string& signature, const CaseFile& file, Details details);
  /// As its next revision. Its original input stays.
  void rewrite_case(const std::string& signature, CaseFile file,
                    const std::optional<Details>& details = {});
  /// Notices case files that others have added, changed or removed.
  void refresh_index();

  struct Sighting {
    Outcome outcome = Outcome::failed;
    std::uint64_t count = 1;
  };
  /// Sets what the run has seen so far, by signature, and the findings of the inputs that it has
  /// triaged, by their digests.
  void save_sightings(const Run& run, const std::map<std::string, Sighting>& sightings,
                      const std::map<std::string, std::string>& triaged = {});
  /// The signature that an input was triaged to, or nothing.
  std::string triaged_as(const std::string& digest) const;
  void save_replays(const Run& run, const std::map<std::string, ReplayRecord>& by_signature);

  void save_notice(const Notice& notice);
  std::set<Notice> notices() const;

  /// What a campaign has checked.
  void save_checks(const Run& run, const std::vector<CheckTally>& checks);
  std::vector<CheckTally> checks(const Run& run) const;
  void save_shortfalls(const Run& run, const std::vector<Shortfall>& shortfalls);
  std::vector<Shortfall> shortfalls(const Run& run) const;

  /// What one campaign hands on to the next. Of two versions of a row, the later stays.
  void save_passed(const std::vector<PassedInput>& changed,
                   const std::vector<PassedInput>& dropped = {});
  std::vector<PassedInput> passed() const;
  void save_sweeps(const std::vector<Sweep>& sweeps);
  std::vector<Sweep> sweeps() const;

  /// The table of a run of the build matrix.
  void save_cells(const Run& run, const std::vector<CellResult>& cells);
  std::vector<CellResult> cells(const Run& run) const;

  void save_bisection(const std::string& signature, const BisectionRecord& record);
  /// The oldest first.
  std::vector<BisectionRecord> bisections(const std::string& signature) const;

  /// Adds the runs and sightings of another database at today's schema. Returns the new runs.
  std::size_t absorb_history(const std::filesystem::path& database);

  /// Every case, the most urgent first. One that others were merged into has their history too.
  std::vector<Finding> cases() const;
  /// The same without those that were merged into another.
  std::vector<Finding> findings() const;
  /// By its signature, its file, or any part of a signature that fits just one. Throws InputError.
  Finding find(const std::string& name) const;
  Details details(const std::string& signature) const;
  /// From beside the case or from the database; empty if it was not kept.
  std::string original(const std::string& signature) const;

 private:
  void write_case(WriteTransaction& transaction, const std::string& signature, const CaseFile& file,
                  Details details);
  void save_details(const std::string& signature, const Details& details);
  void index(const std::string& signature, const CaseFile& file);

  Home home_;
  bool may_write_;
  std::unique_ptr<SQLite::Database> database_;
  std::vector<std::string> unreadable_;
};

}  // namespace hullwalk::farm
