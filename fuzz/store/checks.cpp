// The store's record of what was checked, and of what was not.

#include "store/database.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

void Store::save_replays(const Run& run, const std::map<std::string, ReplayRecord>& by_signature) {
  constexpr int kFailed = static_cast<int>(ReplayRecord::Result::failed);
  WriteTransaction transaction(*database_);
  for (const auto& [signature, replay] : by_signature) {
    SQLite::Statement last =
        bound(*database_, "SELECT outcome, run FROM replays WHERE signature = ?", signature);
    const bool was_replayed = last.executeStep();
    const bool had_failed = was_replayed && last.getColumn(0).getInt() == kFailed;
    const bool fails = replay.result == ReplayRecord::Result::failed;
    if (fails != had_failed && replay.result != ReplayRecord::Result::not_checked) {
      bound(*database_, "REPLACE INTO replay_changes VALUES (?, ?, ?, ?)", signature, run.id,
            was_replayed ? text_in(last, 1) : "", fails ? 1 : 0)
          .exec();
    }
    last.reset();
    bound(*database_, "REPLACE INTO replays VALUES (?, ?, ?, ?, ?, ?, ?, ?)", signature,
          milliseconds_now(), static_cast<int>(replay.result), replay.subject, replay.arguments,
          replay.invariant, replay.message, run.id)
        .exec();
  }
  transaction.commit();
}

void Store::save_notice(const Notice& notice) {
  bound(*database_, "REPLACE INTO notices VALUES (?, ?, ?)", notice.signature, notice.run,
        static_cast<int>(notice.state))
      .exec();
}

std::set<Notice> Store::notices() const {
  std::set<Notice> notices;
  for (SQLite::Statement row(*database_, "SELECT * FROM notices"); row.executeStep();)
    notices.insert({text_in(row, 0), text_in(row, 1), static_cast<State>(count_in(row, 2))});
  return notices;
}

void Store::save_checks(const Run& run, const std::vector<CheckTally>& checks) {
  WriteTransaction transaction(*database_);
  for (const CheckTally& check : checks) {
    bound(*database_, "REPLACE INTO checks VALUES (?, ?, ?, ?, ?, ?)", run.id, check.subject,
          check.invariant, check.skip_reason, check.count, check.is_promised ? 1 : 0)
        .exec();
  }
  transaction.commit();
}

std::vector<CheckTally> Store::checks(const Run& run) const {
  std::vector<CheckTally> checks;
  for (SQLite::Statement row = bound(*database_,
                                     "SELECT subject, invariant, reason, count, promised FROM "
                                     "checks WHERE run = ? ORDER BY subject, invariant, reason",
                                     run.id);
       row.executeStep();)
    checks.push_back({text_in(row, 0), text_in(row, 1), text_in(row, 2), count_in(row, 3),
                      count_in(row, 4) != 0});
  return checks;
}

void Store::save_shortfalls(const Run& run, const std::vector<Shortfall>& shortfalls) {
  WriteTransaction transaction(*database_);
  for (const Shortfall& one : shortfalls)
    bound(*database_, "REPLACE INTO shortfalls VALUES (?, ?, ?)", run.id, one.subject, one.text)
        .exec();
  transaction.commit();
}

std::vector<Shortfall> Store::shortfalls(const Run& run) const {
  std::vector<Shortfall> shortfalls;
  for (SQLite::Statement row = bound(
           *database_, "SELECT subject, text FROM shortfalls WHERE run = ? ORDER BY subject, text",
           run.id);
       row.executeStep();)
    shortfalls.push_back({text_in(row, 0), text_in(row, 1)});
  return shortfalls;
}

}  // namespace hullwalk::farm
