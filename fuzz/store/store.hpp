#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "store/case_file.hpp"
#include "store/home.hpp"
#include "store/records.hpp"

namespace SQLite {
class Database;
}

namespace hullwalk::farm {

/// A home's suite and its database. The case files are the truth; opening a store brings the index
/// up to date with them. Whatever a call has returned from is on disk. Processes may share a home;
/// threads may not share a store.
class Store {
 public:
  explicit Store(Home home);
  ~Store();

  const Home& home() const { return home_; }
  std::filesystem::path case_path(const std::string& signature) const;
  /// `file:line: cause` for each case file that could not be indexed.
  const std::vector<std::string>& unreadable() const { return unreadable_; }

  /// Adds the run, or brings it up to date. Sightings may be recorded only for a saved run.
  void save_run(const Run& run);
  std::vector<Run> runs() const;

  /// Files a case, unless one has this signature already. A case that this very run made gives way
  /// to a simpler one. True if the file was written.
  bool add_case(const Run& run, const std::string& signature, const CaseFile& file,
                Details details);
  void rewrite_case(const std::string& signature, const CaseFile& file);

  struct Sighting {
    Outcome outcome = Outcome::failed;
    std::uint64_t count = 1;
  };
  /// Sets what the run has seen so far, by signature.
  void save_sightings(const Run& run, const std::map<std::string, Sighting>& sightings);

  /// The most urgent first.
  std::vector<Finding> findings() const;
  /// By its signature, its file, or any part of a signature that fits just one. Throws InputError.
  Finding find(const std::string& name) const;
  Details details(const std::string& signature) const;
  /// From beside the case or from the database; empty if it was not kept.
  std::string original(const std::string& signature) const;

 private:
  void refresh_index();
  void index(const std::string& signature, const CaseFile& file);

  Home home_;
  std::unique_ptr<SQLite::Database> database_;
  std::vector<std::string> unreadable_;
};

}  // namespace hullwalk::farm
