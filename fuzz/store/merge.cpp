#include "store/merge.hpp"

#include <algorithm>
#include <utility>

#include "platform/scratch_folder.hpp"
#include "store/database.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

/// Two different files with one name are both kept: the greater under a name made from its bytes.
bool join_file(const fs::path& file, const std::string& bytes) {
  if (!fs::exists(file)) {
    write_atomically(file, bytes);
    return true;
  }
  const std::string ours = read_bytes(file);
  if (ours == bytes) return false;
  const std::string& greater = std::max(ours, bytes);
  const fs::path aside =
      file.parent_path() /
      (file.stem().string() + "-" + digest(greater).substr(0, 8) + file.extension().string());
  const bool is_added = !fs::exists(aside);
  if (is_added) write_atomically(aside, greater);
  if (bytes < ours) write_atomically(file, bytes);
  return is_added;
}

std::size_t join_folder(const fs::path& into, const fs::path& from) {
  std::size_t added = 0;
  for (const fs::path& file : files_under(from)) {
    added += join_file(into / file.lexically_relative(from), read_bytes(file)) ? 1 : 0;
  }
  return added;
}

/// A private copy at today's schema, whole even if a campaign is writing to the original.
SQLite::Database copy_of(const Home& home, const fs::path& copy) {
  if (fs::exists(home.database())) {
    bound(open_unchanged(home.database()), "VACUUM INTO ?", copy.string()).exec();
  }
  return open_database(copy);
}

}  // namespace

std::size_t Store::absorb_history(const fs::path& database) {
  const auto count_runs = [&] {
    return database_->execAndGet("SELECT count(*) FROM main.runs").getInt64();
  };
  bound(*database_, "ATTACH ? AS theirs", database.string()).exec();
  WriteTransaction transaction(*database_);
  const std::int64_t before = count_runs();
  // A run that was copied while it was still going only ever grows.
  database_->exec(R"sql(
      INSERT INTO main.runs SELECT * FROM theirs.runs WHERE true
        ON CONFLICT DO UPDATE SET seconds = max(seconds, excluded.seconds);
      INSERT INTO main.tallies SELECT * FROM theirs.tallies WHERE true
        ON CONFLICT DO UPDATE SET inputs = max(inputs, excluded.inputs),
          paths = max(paths, excluded.paths), coverage = max(coverage, excluded.coverage),
          thorough_paths = max(thorough_paths, excluded.thorough_paths),
          seconds = max(seconds, excluded.seconds),
          failed_paths = max(failed_paths, excluded.failed_paths),
          lost_paths = max(lost_paths, excluded.lost_paths);
      INSERT INTO main.checks SELECT * FROM theirs.checks WHERE true
        ON CONFLICT DO UPDATE SET count = max(count, excluded.count);
      INSERT OR IGNORE INTO main.shortfalls SELECT * FROM theirs.shortfalls;
      REPLACE INTO main.replays SELECT * FROM theirs.replays AS new WHERE NOT EXISTS (
        SELECT 1 FROM main.replays AS old WHERE old.signature = new.signature
          AND (old.time, old.outcome, old.message) >= (new.time, new.outcome, new.message));
      REPLACE INTO main.passed SELECT * FROM theirs.passed AS new WHERE NOT EXISTS (
        SELECT 1 FROM main.passed AS old WHERE (old.subject, old.digest) = (new.subject, new.digest)
          AND (old.time, old.answers, old.stratum) >= (new.time, new.answers, new.stratum));
      REPLACE INTO main.sweeps SELECT * FROM theirs.sweeps AS new WHERE NOT EXISTS (
        SELECT 1 FROM main.sweeps AS old
          WHERE (old.subject, old.shard, old.shards) = (new.subject, new.shard, new.shards)
          AND (old.time, old.next) >= (new.time, new.next));
      INSERT INTO main.sightings SELECT * FROM theirs.sightings WHERE true
        ON CONFLICT DO UPDATE SET count = max(count, excluded.count);
      INSERT OR IGNORE INTO main.measures SELECT * FROM theirs.measures;
      INSERT OR IGNORE INTO main.cells SELECT * FROM theirs.cells;
      INSERT OR IGNORE INTO main.cell_subjects SELECT * FROM theirs.cell_subjects;
      INSERT OR IGNORE INTO main.bisections SELECT * FROM theirs.bisections;
    INSERT OR IGNORE INTO main.replay_changes SELECT * FROM theirs.replay_changes;
    INSERT OR IGNORE INTO main.notices SELECT * FROM theirs.notices;
      INSERT INTO main.triaged SELECT * FROM theirs.triaged WHERE true
        ON CONFLICT DO UPDATE SET signature = min(signature, excluded.signature);)sql");
  const std::int64_t added = count_runs() - before;
  transaction.commit();
  database_->exec("DETACH theirs");
  return static_cast<std::size_t>(added);
}

void require_home(const Home& home) {
  if (!fs::is_directory(home.root)) throw InputError(home.root.string() + ": no such home");
  if (!fs::is_empty(home.root) && !fs::exists(home.state()) && !fs::exists(home.regressions()) &&
      !fs::exists(home.corpus())) {
    throw InputError(home.root.string() +
                     ": not a home; it has no regressions/, corpus/ or .hullwalk/");
  }
}

Merged merge_home(Store& into, const Home& from) {
  require_home(from);
  const Home& home = into.home();
  if (fs::equivalent(from.root, home.root)) return {};
  const ScratchFolder scratch(home.state());
  const fs::path history = scratch.path() / "farm.db";
  const SQLite::Database theirs = copy_of(from, history);

  // All cases are read first, so that a bad one stops the merge before it has changed anything.
  std::vector<std::pair<fs::path, CaseFile>> made_by_farm;
  std::vector<fs::path> others;
  for (const fs::path& file : files_under(from.regressions())) {
    CaseFile parsed = file.extension() == ".scene" ? CaseFile::load(file) : CaseFile{};
    if (parsed.origin) {
      made_by_farm.emplace_back(file, std::move(parsed));
    } else if (file.extension() != ".original") {
      others.push_back(file);
    }
  }

  Merged merged;
  for (const fs::path& file : others) {
    const bool is_added = join_file(
        home.regressions() / file.lexically_relative(from.regressions()), read_bytes(file));
    merged.cases += is_added && file.extension() == ".scene" ? 1 : 0;
  }
  for (const auto& [file, parsed] : made_by_farm) {
    const std::string signature =
        file.lexically_relative(from.regressions()).replace_extension().string();
    Details details = details_in(theirs, signature);
    if (fs::exists(original_beside(file))) details.original = read_bytes(original_beside(file));
    merged.cases += fs::exists(into.case_path(signature)) ? 0 : 1;
    into.offer_case(signature, parsed, std::move(details));
  }
  merged.corpus_inputs = join_folder(home.corpus(), from.corpus()) +
                         join_folder(home.grown_corpus(), from.grown_corpus());
  join_folder(home.artifacts(), from.artifacts());
  merged.runs = into.absorb_history(history);
  into.refresh_index();
  return merged;
}

}  // namespace hullwalk::farm
