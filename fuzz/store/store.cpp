#include "store/store.hpp"

#include <fmt/format.h>

#include <optional>
#include <tuple>
#include <utility>

#include "store/database.hpp"
#include "triage/crashes/severity.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/shrinker.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

// Larger originals would swell the repository, and go into the database.
constexpr std::size_t kLargestOriginalInGit = std::size_t{16} << 10U;

std::string stamp_of(const fs::path& file) {
  return fmt::format("{}:{}", fs::last_write_time(file).time_since_epoch().count(),
                     fs::file_size(file));
}

/// Between two minimized cases, a small world is easier on the eye than round numbers.
auto plainness(const CaseFile& file) {
  const Complexity c = complexity_of(file.content.scenes.front());
  return std::tuple(is_provisional(file.origin.value_or(Origin{}).cause),
                    file.raw_input.value_or("").size(), c.statements, c.overhangs,
                    c.world + c.extent, c);
}

/// A total order on all that is kept of a case. The latest revision comes first, then the plainest,
/// then what has more to tell.
auto preference(const CaseFile& file, const Details& details) {
  return std::tuple(~file.origin.value_or(Origin{}).revision, plainness(file), file.text(),
                    details.original.empty(), details.original, details.arguments.empty(),
                    details.arguments, details.answer.empty(), details.answer, details.log.empty(),
                    details.log);
}

}  // namespace

Store::Store(Home home, Access access) : home_(std::move(home)) {
  require_sound(home_);
  const fs::path read_only = read_only_part(home_);
  if (access == Access::write && !read_only.empty()) {
    throw InputError(read_only.string() +
                     " is read-only, and this command must write in its home; make it writable, or "
                     "give --home a copy that is");
  }
  const bool is_empty = !fs::exists(home_.state()) && !fs::exists(home_.regressions());
  may_write_ = access == Access::write || (read_only.empty() && !is_empty);
  const fs::path ignore = home_.state() / ".gitignore";
  if (may_write_ && !fs::exists(ignore)) write_atomically(ignore, "*\n");
  database_ = std::make_unique<SQLite::Database>(
      (may_write_ ? open_database : open_copy)(home_.database()));
  refresh_index();
}

Store::~Store() = default;

fs::path Store::case_path(const std::string& signature) const {
  return home_.regressions() / (signature + ".scene");
}

void Store::refresh_index() {
  WriteTransaction transaction(*database_);
  unreadable_.clear();
  std::map<std::string, std::string> stale;
  for (SQLite::Statement row(*database_, "SELECT signature, stamp FROM cases");
       row.executeStep();) {
    stale.emplace(row.getColumn(0).getString(), row.getColumn(1).getString());
  }
  for (const fs::path& file : files_under(home_.regressions(), ".scene")) {
    const std::string signature =
        file.lexically_relative(home_.regressions()).replace_extension().string();
    try {
      const auto indexed = stale.find(signature);
      if (indexed == stale.end() || indexed->second != stamp_of(file))
        index(signature, CaseFile::load(file));
      stale.erase(signature);
    } catch (const InputError& error) {
      unreadable_.emplace_back(error.what());
    }
  }
  for (const auto& [signature, stamp] : stale) {
    bound(*database_, "DELETE FROM cases WHERE signature = ?", signature).exec();
  }
  transaction.commit();
}

void Store::index(const std::string& signature, const CaseFile& file) {
  const Origin origin = file.origin.value_or(Origin{.state = Origin::State::fixed});
  std::size_t obstacles = 0;
  for (const Scene& scene : file.content.scenes) obstacles += scene.obstacle_count();
  std::string known;
  for (const Known& entry : file.known) {
    known += fmt::format("{}{} {}", known.empty() ? "" : ", ", entry.subject, entry.invariant);
    if (!entry.floats.empty()) known += " (" + entry.floats + ")";
  }
  const FollowUp& follow_up = file.follow_up;
  bound(*database_,
        "REPLACE INTO cases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        signature, stamp_of(case_path(signature)), origin.subject, origin.failure.invariant,
        origin.cause, origin.failure.message, obstacles, known, origin.failure.witness,
        origin.signature_version, origin.same_as, static_cast<int>(origin.state),
        origin.severity.empty() ? severity_of(origin.failure) : origin.severity,
        origin.trace.empty() ? 0 : 1, follow_up.owner, follow_up.ticket, follow_up.note,
        follow_up.wont_fix ? 1 : 0, follow_up.is_unacknowledged ? 1 : 0, follow_up.acknowledged)
      .exec();
}

void Store::save_run(const Run& run) {
  WriteTransaction transaction(*database_);
  bound(*database_,
        "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET seconds = excluded.seconds",
        run.id, run.command, run.started, run.seconds, run.seed, run.commit, run.build,
        run.lines.covered, run.lines.total, run.branches.covered, run.branches.total,
        run.is_lenient ? 1 : 0, run.night)
      .exec();
  for (const Tally& tally : run.tallies) {
    bound(*database_, "REPLACE INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run.id,
          tally.subject, tally.driver, tally.inputs, tally.paths, tally.thorough_paths,
          tally.coverage, tally.seconds, tally.failed_paths, tally.lost_paths)
        .exec();
  }
  for (const Measure& measure : run.measures) {
    bound(*database_, "REPLACE INTO measures VALUES (?, ?, ?, ?, ?)", run.id, measure.subject,
          measure.scenes, measure.mean_length, measure.mean_work)
        .exec();
  }
  transaction.commit();
}

bool Store::add_case(const Run& run, const std::string& signature, const CaseFile& file,
                     Details details) {
  WriteTransaction transaction(*database_);
  const fs::path path = case_path(signature);
  if (fs::exists(path)) {
    const bool is_ours =
        bound(*database_, "SELECT 1 FROM sightings WHERE signature = ? AND run = ? AND outcome = ?",
              signature, run.id, static_cast<int>(Outcome::discovered))
            .executeStep();
    if (!is_ours || plainness(file) >= plainness(CaseFile::load(path))) return false;
  }
  write_case(transaction, signature, file, std::move(details));
  bound(*database_, "INSERT OR IGNORE INTO sightings VALUES (?, ?, ?, ?, 1)", signature, run.id,
        milliseconds_now(), static_cast<int>(Outcome::discovered))
      .exec();
  transaction.commit();
  return true;
}

void Store::offer_case(const std::string& signature, const CaseFile& file, Details details) {
  WriteTransaction transaction(*database_);
  if (fs::exists(case_path(signature))) {
    Details ours = this->details(signature);
    ours.original = original(signature);
    if (preference(CaseFile::load(case_path(signature)), ours) <= preference(file, details)) return;
  }
  write_case(transaction, signature, file, std::move(details));
  transaction.commit();
}

void Store::write_case(WriteTransaction& transaction, const std::string& signature,
                       const CaseFile& file, Details details) {
  const fs::path path = case_path(signature);
  // The original is safe before the case appears, so no case is ever without one.
  const bool is_large = details.original.size() > kLargestOriginalInGit;
  const std::string beside = is_large ? "" : std::exchange(details.original, {});
  save_details(signature, details);
  if (is_large) transaction.checkpoint();
  if (beside.empty()) {
    fs::remove(original_beside(path));
  } else {
    write_atomically(original_beside(path), beside);
  }
  fs::remove(home_.pictures() / (signature + ".svg"));
  write_atomically(path, file.text());
  index(signature, file);
}

void Store::save_details(const std::string& signature, const Details& details) {
  bound(*database_, "REPLACE INTO details VALUES (?, ?, ?, ?, ?)", signature, details.arguments,
        details.answer, details.log, details.original)
      .exec();
}

void Store::rewrite_case(const std::string& signature, CaseFile file,
                         const std::optional<Details>& details) {
  WriteTransaction transaction(*database_);
  if (file.origin)
    file.origin->revision =
        CaseFile::load(case_path(signature)).origin.value_or(Origin{}).revision + 1;
  write_atomically(case_path(signature), file.text());
  index(signature, file);
  if (details) {
    const std::string kept =
        original(signature).empty() ? details->original : this->details(signature).original;
    save_details(signature, {details->arguments, details->answer, details->log, kept});
  }
  transaction.commit();
}

void Store::save_sightings(const Run& run, const std::map<std::string, Sighting>& sightings,
                           const std::map<std::string, std::string>& triaged) {
  WriteTransaction transaction(*database_);
  for (const auto& [digest, signature] : triaged) {
    bound(*database_, "REPLACE INTO triaged VALUES (?, ?)", digest, signature).exec();
  }
  for (const auto& [signature, sighting] : sightings) {
    bound(*database_,
          "INSERT INTO sightings VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = "
          "excluded.count, outcome = min(outcome, excluded.outcome)",
          signature, run.id, milliseconds_now(), static_cast<int>(sighting.outcome), sighting.count)
        .exec();
  }
  transaction.commit();
}

std::string Store::triaged_as(const std::string& digest) const {
  SQLite::Statement row =
      bound(*database_,
            "SELECT signature FROM triaged JOIN cases USING (signature) WHERE digest = ?", digest);
  return row.executeStep() ? row.getColumn(0).getString() : "";
}

Details Store::details(const std::string& signature) const {
  return details_in(*database_, signature);
}

std::string Store::original(const std::string& signature) const {
  const fs::path file = original_beside(case_path(signature));
  return fs::exists(file) ? read_bytes(file) : details(signature).original;
}

}  // namespace hullwalk::farm
