#include "store/records.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <ctime>
#include <random>

#include <fmt/chrono.h>
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>
#include "platform/process/child_process.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

/// Empty outside a repository, or where there is no git.
std::string commit_at(const std::filesystem::path& folder) {
  ChildProcess git({.arguments = {"git", "-C", folder.string(), "rev-parse", "--short=12",
                                  "--verify", "--quiet", "HEAD"},
                    .outlives_stop = true});
  std::string line;
  return git.next_line(line, Seconds(5)) == ChildProcess::Event::line ? line : "";
}

std::string unique_id() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy());
}

std::string& this_night() {
  static std::string id;
  return id;
}

std::string this_build() {
#ifdef __clang__
  const std::string compiler = fmt::format("clang {}.{}", __clang_major__, __clang_minor__);
#else
  const std::string compiler = fmt::format("g++ {}.{}", __GNUC__, __GNUC_MINOR__);
#endif
  return fmt::format("{}, {}-bit, {}", compiler, 8 * sizeof(void*), floats_of_this_build());
}

}  // namespace

NightScope::NightScope() { this_night() = unique_id(); }
NightScope::~NightScope() { this_night().clear(); }

Run Run::begin(const std::string& command, const std::filesystem::path& home) {
  return {.id = unique_id(),
          .command = command,
          .started = milliseconds_now(),
          .commit = commit_at(home),
          .build = this_build(),
          .night = this_night()};
}

std::uint64_t Run::total(std::uint64_t Tally::*column) const {
  std::uint64_t sum = 0;
  for (const Tally& tally : tallies) sum += tally.*column;
  return sum;
}

void Tally::operator+=(const Tally& more) {
  for (const auto column : {&Tally::inputs, &Tally::paths, &Tally::thorough_paths,
                            &Tally::failed_paths, &Tally::lost_paths})
    this->*column += more.*column;
  coverage = std::max(coverage, more.coverage);
  seconds += more.seconds;
}

std::map<std::string, Tally> Run::by_subject() const {
  std::map<std::string, Tally> totals;
  for (const Tally& tally : tallies)
    totals.try_emplace(tally.subject, Tally{tally.subject}).first->second += tally;
  return totals;
}

std::string_view name_of(State state) {
  constexpr std::array<std::string_view, 5> kNames{"new", "regressed", "flaky", "known", "fixed"};
  return kNames[static_cast<std::size_t>(state)];
}

std::string_view name_of(CellStatus status) {
  constexpr std::array<std::string_view, 4> kNames{"passed", "failed", "unbuildable", "skipped"};
  return kNames.at(static_cast<std::size_t>(status));
}

bool Finding::is_acknowledged() const {
  if (follow_up.wont_fix) return true;
  const bool has_come_back = std::any_of(changes.begin(), changes.end(), [&](const Change& change) {
    return change.state == State::regressed && change.run.started > follow_up.acknowledged;
  });
  return follow_up.acknowledged != 0 && !follow_up.is_unacknowledged && !has_come_back;
}

bool Finding::needs_a_look() const {
  const bool has_been_news = follow_up.is_unacknowledged || state < State::flaky ||
                             std::any_of(changes.begin(), changes.end(), [](const Change& change) {
                               return change.state == State::regressed;
                             });
  return state != State::fixed && has_been_news && !is_acknowledged();
}

std::string follow_up_label(const Finding& finding) {
  if (finding.follow_up.wont_fix) return "won't fix";
  return finding.needs_a_look() ? "needs a look" : "";
}

std::string BisectionRecord::text() const {
  return fmt::format("{} from {} to {}, {} UTC. {}", kind, good, bad, format_time(time),
                     conclusion);
}

std::string sighting_text(const Run& run) {
  std::string text = fmt::format("{} UTC by {}", format_time(run.started), run.command);
  if (!run.seed.empty()) text += ", seed " + run.seed;
  if (!run.commit.empty()) text += ", commit " + run.commit;
  return text + ", " + run.build;
}

std::int64_t milliseconds_now() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

std::string format_time(std::int64_t milliseconds) {
  return fmt::format("{:%Y-%m-%d %H:%M}", fmt::gmtime(milliseconds / 1000));
}

std::string iso_time(std::int64_t milliseconds) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(milliseconds / 1000),
                     milliseconds % 1000);
}

std::optional<std::int64_t> parse_iso_time(const std::string& text) {
  std::istringstream stream(text);
  std::tm parts{};
  double fraction = 0;
  stream >> std::get_time(&parts, "%Y-%m-%dT%H:%M:%S");
  if (stream.peek() == '.') stream >> fraction;
  if (stream.get() != 'Z' || fraction >= 1 || parts.tm_year < 70) return std::nullopt;
  return std::int64_t{timegm(&parts)} * 1000 +
         std::min<std::int64_t>(std::llround(fraction * 1000), 999);
}

}  // namespace hullwalk::farm
