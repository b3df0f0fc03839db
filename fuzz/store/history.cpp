// The store's reading side: runs, and each finding's state as its sightings tell it.

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include <set>
#include "scene/words.hpp"
#include "store/database.hpp"
#include "store/shards.hpp"
#include "store/store.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

State state_on_file(Origin::State state) {
  switch (state) {
    case Origin::State::open: return State::known;
    case Origin::State::flaky: return State::flaky;
    case Origin::State::fixed: break;
  }
  return State::fixed;
}

/// A finding, and what it takes to follow its state from one sighting to the next.
struct FindingHistory {
  Finding finding;
  Origin::State on_file;
  bool has_passed = false;

  std::optional<Run> last_run{};

  void see(Outcome outcome, const Run& run) {
    const State before = finding.state;
    const bool is_still_news = before < State::flaky && outcome != Outcome::passed &&
                               !run.night.empty() && last_run && last_run->night == run.night;
    if (!is_still_news) move_on(outcome);
    const bool is_first = outcome == Outcome::discovered && finding.changes.empty();
    if (is_first || (before == State::fixed) != (finding.state == State::fixed))
      finding.changes.push_back({is_first ? State::fresh : finding.state, run, last_run});
    last_run = run;
  }

  void move_on(Outcome outcome) {
    finding.last_outcome = outcome;
    State& state = finding.state;
    if (on_file == Origin::State::flaky) {
      // One pass proves nothing of a failure that comes and goes.
      state = State::flaky;
    } else if (outcome == Outcome::passed) {
      state = State::fixed;
      has_passed = true;
    } else if (outcome == Outcome::discovered && !has_passed) {
      state = State::fresh;
    } else {
      state = state == State::fixed || on_file == Origin::State::fixed ? State::regressed
                                                                       : State::known;
    }
  }
};

std::map<std::string, ReplayRecord> replays_in(const SQLite::Database& database) {
  std::map<std::string, ReplayRecord> replays;
  for (SQLite::Statement row(database, "SELECT * FROM replays"); row.executeStep();) {
    replays[text_in(row, 0)] = {static_cast<ReplayRecord::Result>(row.getColumn(2).getInt()),
                                text_in(row, 3), text_in(row, 4), text_in(row, 5), text_in(row, 6)};
  }
  return replays;
}

/// A case that was written by hand has no sightings, nor has a failure that a case was not made
/// from.
void add_replay_changes(const SQLite::Database& database, const std::map<std::string, Run>& runs,
                        Finding& finding) {
  std::vector<Change>& changes = finding.changes;
  for (SQLite::Statement row =
           bound(database, "SELECT run, run_before, failed FROM replay_changes WHERE signature = ?",
                 finding.signature);
       row.executeStep();) {
    const auto run = runs.find(text_in(row, 0));
    if (run == runs.end() || std::any_of(changes.begin(), changes.end(), [&](const Change& one) {
          return one.run.id == run->first;
        }))
      continue;
    changes.push_back({count_in(row, 2) != 0 ? State::regressed : State::fixed, run->second});
    if (const auto before = runs.find(text_in(row, 1)); before != runs.end())
      changes.back().before = before->second;
  }
  std::stable_sort(changes.begin(), changes.end(),
                   [](const Change& a, const Change& b) { return a.run.started < b.run.started; });
}

FindingHistory history_in(const SQLite::Statement& row, const std::filesystem::path& file) {
  const auto text = [&](int column) { return text_in(row, column); };
  const auto on_file = static_cast<Origin::State>(row.getColumn(7).getInt());
  Finding finding{text(0),          file,
                  text(1),          text(2),
                  text(3),          text(4),
                  count_in(row, 5), text(6),
                  text(11),         row.getColumn(12).getInt(),
                  text(13),         state_on_file(on_file)};
  finding.severity = text(14);
  finding.lacks_input = count_in(row, 15) != 0;
  finding.follow_up = {text(16),
                       text(17),
                       text(18),
                       count_in(row, 19) != 0,
                       count_in(row, 20) != 0,
                       row.getColumn(21).getInt64()};
  return {finding, on_file};
}

void add_member(Finding& leader, const Finding& member) {
  leader.count += member.count;
  leader.state = std::min(leader.state, member.state == State::fresh ? State::known : member.state);
  if (leader.replay.result == ReplayRecord::Result::as_listed) leader.replay = member.replay;
  // The group is fixed only once all of it is.
  if (leader.state != State::fixed && !leader.changes.empty() &&
      leader.changes.back().state == State::fixed)
    leader.changes.pop_back();
  if (!member.first_seen) return;
  if (!leader.first_seen || member.first_seen->started < leader.first_seen->started)
    leader.first_seen = member.first_seen;
  if (!leader.last_seen || member.last_seen->started > leader.last_seen->started)
    leader.last_seen = member.last_seen;
}

/// Gives each case that others were merged into their counts, and the most urgent of their states.
void join_groups(std::vector<Finding>& cases) {
  std::map<std::string, Finding*> leaders;
  std::set<std::string> fixed;
  for (Finding& finding : cases) {
    if (finding.same_as.empty()) leaders[finding.signature] = &finding;
    if (finding.state == State::fixed) fixed.insert(finding.signature);
  }
  for (Finding& member : cases) {
    if (member.cause.ends_with(kVariation) && fixed.contains(member.same_as) &&
        member.state != State::fixed) {
      // The fix has left it failing, so it was another fault all along.
      member.same_as.clear();
      member.state = State::fresh;
    }
    const auto found = leaders.find(member.same_as);
    // If its leader is gone it stands alone again.
    if (found == leaders.end()) member.same_as.clear();
    if (found == leaders.end()) continue;
    add_member(*found->second, member);
  }
}

}  // namespace

std::vector<Run> Store::runs() const {
  std::vector<Run> runs;
  std::map<std::string, std::size_t> places;
  for (SQLite::Statement row(*database_, R"sql(
           SELECT id, command, started, seconds, seed, commit_id, build,
                  lines_covered, lines, branches_covered, branches,
                  (SELECT count(*) FROM sightings WHERE run = id AND outcome <> 2),
                  (SELECT count(*) FROM sightings WHERE run = id AND outcome = 0), lenient, night
    FROM runs ORDER BY started, id)sql");
       row.executeStep();) {
    static_assert(Outcome::discovered == Outcome{0} && Outcome::passed == Outcome{2});
    const auto text = [&](int column) { return text_in(row, column); };
    places[text(0)] = runs.size();
    runs.push_back({text(0),
                    text(1),
                    row.getColumn(2).getInt64(),
                    row.getColumn(3).getDouble(),
                    text(4),
                    text(5),
                    text(6),
                    {},
                    {count_in(row, 7), count_in(row, 8)},
                    {count_in(row, 9), count_in(row, 10)},
                    count_in(row, 11),
                    count_in(row, 12),
                    {},
                    count_in(row, 13) != 0,
                    text(14)});
  }
  for (SQLite::Statement row(*database_, R"sql(
           SELECT run, subject, driver, inputs, paths, thorough_paths, coverage, seconds,
                  failed_paths, lost_paths
           FROM tallies ORDER BY run, subject, driver)sql");
       row.executeStep();) {
    // Another campaign may have begun since the runs were read.
    const auto place = places.find(row.getColumn(0).getString());
    if (place == places.end()) continue;
    runs[place->second].tallies.push_back(
        {row.getColumn(1).getString(), row.getColumn(2).getString(), count_in(row, 3),
         count_in(row, 4), count_in(row, 5), count_in(row, 6), row.getColumn(7).getDouble(),
         count_in(row, 8), count_in(row, 9)});
  }
  for (SQLite::Statement row(*database_, R"sql(
           SELECT run, subject, scenes, mean_length, mean_work FROM measures ORDER BY run, subject)sql");
       row.executeStep();) {
    if (const auto place = places.find(text_in(row, 0)); place != places.end()) {
      runs[place->second].measures.push_back(
          {text_in(row, 1), text_in(row, 2), real_in(row, 3), real_in(row, 4)});
    }
  }
  return runs;
}

std::vector<Run> Store::whole_runs() const {
  std::vector<Run> all;
  for (const std::vector<Run>& shards : group_shards(runs())) {
    Run& whole = all.emplace_back(shards.front());
    if (shards.size() == 1) continue;
    whole.seed =
        fmt::format("{} in {} shards", whole.seed.substr(0, whole.seed.find(' ')), shards.size());
    whole.tallies.clear();
    std::set<std::string> met;
    std::set<std::string> discovered;
    for (const Run& shard : shards) {
      whole.tallies.insert(whole.tallies.end(), shard.tallies.begin(), shard.tallies.end());
      if (whole.measures.size() < shard.measures.size()) whole.measures = shard.measures;
      for (SQLite::Statement row = bound(
               *database_,
               "SELECT signature, outcome FROM sightings WHERE run = ? AND outcome <> 2", shard.id);
           row.executeStep();) {
        met.insert(text_in(row, 0));
        if (static_cast<Outcome>(count_in(row, 1)) == Outcome::discovered)
          discovered.insert(text_in(row, 0));
      }
    }
    whole.findings = met.size();
    whole.new_findings = discovered.size();
  }
  return all;
}

std::vector<Finding> Store::cases() const {
  std::map<std::string, Run> runs_by_id;
  Run latest;
  for (Run& run : runs()) {
    latest = run;
    run.tallies.clear();
    run.measures.clear();
    runs_by_id.emplace(run.id, run);
  }
  std::vector<FindingHistory> histories;
  SQLite::Statement row(*database_, R"sql(
      SELECT signature, subject, invariant, cause, message, obstacles, known, state, run, outcome, count,
             witness, signature_version, same_as, severity, lacks_input, owner, ticket, note,
           wont_fix, unacknowledged, acknowledged
    FROM cases LEFT JOIN sightings USING (signature) ORDER BY signature, time, run)sql");
  while (row.executeStep()) {
    const auto text = [&](int column) { return text_in(row, column); };
    if (histories.empty() || histories.back().finding.signature != text(0))
      histories.push_back(history_in(row, case_path(text(0))));
    if (row.isColumnNull(8)) continue;
    const auto outcome = static_cast<Outcome>(row.getColumn(9).getInt());
    histories.back().see(outcome, runs_by_id[text(8)]);
    if (outcome == Outcome::passed) continue;
    Finding& finding = histories.back().finding;
    finding.count += count_in(row, 10);
    finding.last_seen = runs_by_id[text(8)];
    if (!finding.first_seen) finding.first_seen = finding.last_seen;
  }

  std::vector<Finding> findings;
  findings.reserve(histories.size());
  const std::map<std::string, ReplayRecord> replays = replays_in(*database_);
  for (FindingHistory& history : histories) {
    Finding& finding = findings.emplace_back(std::move(history.finding));
    if (const auto replay = replays.find(finding.signature); replay != replays.end())
      finding.replay = replay->second;
    if (finding.replay.result == ReplayRecord::Result::failed)
      finding.state = std::min(finding.state, State::regressed);
    add_replay_changes(*database_, runs_by_id, finding);
    // No replay will see it a second time.
    if (finding.lacks_input && finding.state < State::flaky && finding.last_seen &&
        finding.last_seen->id != latest.id &&
        (latest.night.empty() || latest.night != finding.last_seen->night))
      finding.state = State::known;
  }
  join_groups(findings);
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tuple(a.state, a.subject.empty()) < std::tuple(b.state, b.subject.empty());
  });
  return findings;
}

std::vector<Finding> Store::findings() const {
  std::vector<Finding> findings = cases();
  std::erase_if(findings, [](const Finding& finding) { return !finding.same_as.empty(); });
  return findings;
}

Finding Store::find(const std::string& name) const {
  std::vector<Finding> matches;
  for (Finding& finding : cases()) {
    std::error_code no_such_file;
    if (finding.signature == name ||
        std::filesystem::equivalent(finding.file, name, no_such_file)) {
      return finding;
    }
    if (finding.signature.find(name) != std::string::npos) matches.push_back(std::move(finding));
  }
  if (matches.size() == 1) return matches.front();
  if (matches.empty()) {
    throw InputError(fmt::format("no case in {} is called {}; `hullwalk list` shows them",
                                 home_.regressions().string(), in_quotes(name)));
  }
  throw InputError(fmt::format("{} fits {} cases, such as {} and {}", in_quotes(name),
                               matches.size(), matches[0].signature, matches[1].signature));
}

}  // namespace hullwalk::farm
