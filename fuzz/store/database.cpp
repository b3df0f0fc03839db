#include "store/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <array>

#include <SQLiteCpp/Backup.h>
#include "base/errors.hpp"

namespace hullwalk::farm {
namespace {

// Another campaign holds the lock only while it writes one case.
constexpr int kBusyTimeoutMs = 60'000;

// Entry N takes a database from version N to N + 1. Released entries never change.
constexpr std::array<const char*, kSchemaVersion> kMigrations{R"sql(
  CREATE TABLE cases (
    signature TEXT PRIMARY KEY, stamp TEXT NOT NULL, subject TEXT NOT NULL,
    invariant TEXT NOT NULL, cause TEXT NOT NULL, message TEXT NOT NULL,
    obstacles INTEGER NOT NULL, known TEXT NOT NULL, witness TEXT NOT NULL,
    signature_version INTEGER NOT NULL, same_as TEXT NOT NULL, state INTEGER NOT NULL);
  CREATE TABLE runs (
    id TEXT PRIMARY KEY, command TEXT NOT NULL, started INTEGER NOT NULL, seconds REAL NOT NULL,
    seed TEXT NOT NULL, commit_id TEXT NOT NULL, build TEXT NOT NULL,
    lines_covered INTEGER NOT NULL, lines INTEGER NOT NULL,
    branches_covered INTEGER NOT NULL, branches INTEGER NOT NULL);
  CREATE TABLE tallies (
    run TEXT NOT NULL REFERENCES runs, subject TEXT NOT NULL, driver TEXT NOT NULL,
    inputs INTEGER NOT NULL, paths INTEGER NOT NULL, thorough_paths INTEGER NOT NULL,
    coverage INTEGER NOT NULL, seconds REAL NOT NULL, PRIMARY KEY (run, subject, driver));
  CREATE TABLE sightings (
    signature TEXT NOT NULL, run TEXT NOT NULL REFERENCES runs, time INTEGER NOT NULL,
    outcome INTEGER NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (signature, run));
  CREATE TABLE details (
    signature TEXT PRIMARY KEY, arguments TEXT NOT NULL, answer TEXT NOT NULL, log TEXT NOT NULL,
    original TEXT NOT NULL);
  CREATE INDEX sightings_by_run ON sightings (run);
  CREATE TABLE triaged (digest TEXT PRIMARY KEY, signature TEXT NOT NULL);
)sql",
                                                              R"sql(
  CREATE TABLE measures (
    run TEXT NOT NULL REFERENCES runs, subject TEXT NOT NULL, scenes TEXT NOT NULL,
    mean_length REAL, mean_work REAL, PRIMARY KEY (run, subject));
  CREATE TABLE cells (
    run TEXT NOT NULL REFERENCES runs, name TEXT NOT NULL, place INTEGER NOT NULL,
    build TEXT NOT NULL, status INTEGER NOT NULL, reason TEXT NOT NULL, log TEXT NOT NULL,
    hash TEXT NOT NULL, PRIMARY KEY (run, name));
  CREATE TABLE cell_subjects (
    run TEXT NOT NULL REFERENCES runs, cell TEXT NOT NULL, subject TEXT NOT NULL,
    place INTEGER NOT NULL, floats TEXT NOT NULL, hash TEXT NOT NULL, paths INTEGER NOT NULL,
    failures INTEGER NOT NULL, difference TEXT NOT NULL, mean_length REAL, mean_work REAL,
    PRIMARY KEY (run, cell, subject));
  CREATE TABLE bisections (
    signature TEXT NOT NULL, time INTEGER NOT NULL, kind TEXT NOT NULL, good TEXT NOT NULL,
    bad TEXT NOT NULL, conclusion TEXT NOT NULL, PRIMARY KEY (signature, time, kind));
)sql",
                                                              R"sql(
  ALTER TABLE runs ADD COLUMN lenient INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE tallies ADD COLUMN failed_paths INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE tallies ADD COLUMN lost_paths INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE checks (
    run TEXT NOT NULL REFERENCES runs, subject TEXT NOT NULL, invariant TEXT NOT NULL,
    reason TEXT NOT NULL, count INTEGER NOT NULL, promised INTEGER NOT NULL,
    PRIMARY KEY (run, subject, invariant, reason));
  CREATE TABLE shortfalls (
    run TEXT NOT NULL REFERENCES runs, subject TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (run, subject, text));
  CREATE TABLE replays (
    signature TEXT PRIMARY KEY, time INTEGER NOT NULL, outcome INTEGER NOT NULL,
    subject TEXT NOT NULL, arguments TEXT NOT NULL, invariant TEXT NOT NULL, message TEXT NOT NULL);
  CREATE TABLE passed (
    subject TEXT NOT NULL, digest TEXT NOT NULL, time INTEGER NOT NULL, stratum TEXT NOT NULL,
    scene TEXT NOT NULL, answers TEXT NOT NULL, PRIMARY KEY (subject, digest));
  CREATE TABLE sweeps (
    subject TEXT NOT NULL, shard INTEGER NOT NULL, shards INTEGER NOT NULL, time INTEGER NOT NULL,
    began INTEGER NOT NULL, next INTEGER NOT NULL, failures INTEGER NOT NULL,
    first_failure INTEGER NOT NULL, PRIMARY KEY (subject, shard, shards));
)sql",
                                                              R"sql(
ALTER TABLE cases ADD COLUMN severity TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN lacks_input INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN owner TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN ticket TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN note TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN wont_fix INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN unacknowledged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN acknowledged INTEGER NOT NULL DEFAULT 0;
UPDATE cases SET stamp = '';
ALTER TABLE runs ADD COLUMN night TEXT NOT NULL DEFAULT '';
CREATE TABLE replay_changes (
  signature TEXT NOT NULL, run TEXT NOT NULL, run_before TEXT NOT NULL, failed INTEGER NOT NULL,
  PRIMARY KEY (signature, run));
ALTER TABLE replays ADD COLUMN run TEXT NOT NULL DEFAULT '';
CREATE TABLE notices (
  signature TEXT NOT NULL, run TEXT NOT NULL, state INTEGER NOT NULL,
  PRIMARY KEY (signature, run, state));
)sql"};

int version_of(SQLite::Database& database, const std::filesystem::path& file) {
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version < 0 || version > kSchemaVersion) {
    throw InputError(
        fmt::format("{}: schema version {} is newer than this program, which reads {}; "
                    "use a newer hullwalk",
                    file.string(), version, kSchemaVersion));
  }
  return version;
}

void migrate(SQLite::Database& database, const std::filesystem::path& file) {
  WriteTransaction transaction(database);
  for (int version = version_of(database, file); version < kSchemaVersion; ++version) {
    database.exec(kMigrations[static_cast<std::size_t>(version)]);
  }
  database.exec(fmt::format("PRAGMA user_version = {}", kSchemaVersion));
  transaction.commit();
}

SQLite::Database connect(const std::filesystem::path& file, int flags, bool upgrades) {
  try {
    // The rollback journal stays: WAL does not work on the network file systems of clusters.
    SQLite::Database database(file.string(), flags, kBusyTimeoutMs);
    database.exec("PRAGMA foreign_keys = ON");
    if (version_of(database, file) < kSchemaVersion && upgrades) migrate(database, file);
    return database;
  } catch (const SQLite::Exception& error) {
    throw InputError(explain(error, file));
  }
}

}  // namespace

SQLite::Database open_database(const std::filesystem::path& file) {
  return connect(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, true);
}

SQLite::Database open_unchanged(const std::filesystem::path& file) {
  // Not read-only, since a journal that a killed campaign left must be rolled back.
  return connect(file, SQLite::OPEN_READWRITE, false);
}

SQLite::Database open_copy(const std::filesystem::path& file) {
  SQLite::Database copy(":memory:", SQLite::OPEN_READWRITE);
  try {
    if (std::filesystem::exists(file)) {
      SQLite::Database original = connect(file, SQLite::OPEN_READONLY, false);
      SQLite::Backup(copy, original).executeStep();
    }
    migrate(copy, file);
  } catch (const SQLite::Exception& error) {
    throw InputError(explain(error, file));
  }
  return copy;
}

std::string explain(const SQLite::Exception& error, const std::filesystem::path& file) {
  const char* remedy = "move it away, and the index is rebuilt from the cases";
  switch (error.getErrorCode()) {
    case SQLITE_FULL:
    case SQLITE_IOERR: remedy = "check that its disk has room and works"; break;
    case SQLITE_BUSY: remedy = "another program keeps it locked, so stop that one"; break;
    case SQLITE_READONLY:
    case SQLITE_PERM:
      remedy = "make it and its folder writable, or give --home a copy that is";
      break;
    case SQLITE_CANTOPEN:
      remedy = "make it a file that you may read and write, or move it away";
      break;
    default: break;
  }
  return fmt::format("{}: {}; {}", file.string(), error.what(), remedy);
}

Details details_in(const SQLite::Database& database, const std::string& signature) {
  SQLite::Statement row =
      bound(database, "SELECT arguments, answer, log, original FROM details WHERE signature = ?",
            signature);
  if (!row.executeStep()) return {};
  return {row.getColumn(0).getString(), row.getColumn(1).getString(), row.getColumn(2).getString(),
          row.getColumn(3).getString()};
}

WriteTransaction::WriteTransaction(SQLite::Database& database) : database_(database) {
  // A deferred transaction that later writes can fail at once, whatever the busy timeout.
  database_.exec("BEGIN IMMEDIATE");
}

WriteTransaction::~WriteTransaction() {
  if (!committed_) database_.tryExec("ROLLBACK");
}

void WriteTransaction::checkpoint() { database_.exec("COMMIT; BEGIN IMMEDIATE"); }

void WriteTransaction::commit() {
  database_.exec("COMMIT");
  committed_ = true;
}

}  // namespace hullwalk::farm
