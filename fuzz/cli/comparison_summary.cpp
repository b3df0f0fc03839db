#include "cli/comparison_summary.hpp"

#include <fmt/format.h>

#include "cli/terminal.hpp"

namespace hullwalk::farm {
namespace {

/// Every measure over all scenes, and by kind of scene those that are not level.
void print_rows(const std::vector<Scoreboard::Row>& rows) {
  std::vector<std::vector<std::string>> table{{"SCENES", "MEASURE", "COUNT", "BASE", "HEAD",
                                               "CHANGE", "99.9% INTERVAL", "THRESHOLD", "HEAD IS"}};
  for (const Scoreboard::Row& row : rows) {
    const std::optional<PairedSample::Change> change = row.sample.change();
    if (row.kind != kAllScenes &&
        (!row.threshold || !change || row.standing == Scoreboard::Standing::level))
      continue;
    table.push_back({row.kind, std::string(info_of(row.metric).name),
                     with_commas(row.sample.scenes()),
                     fmt::format("{:.4g}", row.sample.base_mean()),
                     fmt::format("{:.4g}", row.sample.head_mean()),
                     change ? fmt::format("{:+.2f}%", change->percent) : "",
                     change ? fmt::format("{:+.2f}% to {:+.2f}%", change->low, change->high) : "",
                     row.threshold ? fmt::format("{:g}%", *row.threshold) : "none",
                     std::string(name_of(row.standing)) +
                         (row.standing == Scoreboard::Standing::worse && !row.threshold
                              ? ", which does not count"
                              : "")});
  }
  print_table(table);
}

}  // namespace

std::string shortfall_of(const Scoreboard& scoreboard, std::uint64_t min_paths) {
  if (scoreboard.answers() < min_paths)
    return fmt::format("it compared {}, and --min-paths is {}",
                       counted(scoreboard.answers(), "answer"), with_commas(min_paths));
  for (const Scoreboard::Row& row : scoreboard.rows()) {
    if ((row.metric == Metric::cost || row.metric == Metric::time) &&
        row.standing != Scoreboard::Standing::too_few)
      return {};
  }
  return fmt::format(
      "in {}, both reached a goal in fewer than {}; give it more --time, or see whether `farm` "
      "finds them wrong",
      counted(scoreboard.scenes(), "scene"), kFewestScenes);
}

void print_comparison(const ComparisonResult& result, std::uint64_t seed,
                      const std::string& shortfall) {
  print_rows(result.scoreboard.rows());
  say("");
  print_faults(result.findings);
  if (result.is_head_worse() || shortfall.empty())
    say(fmt::format("Head is {} than base in {}, with seed {}.",
                    result.is_head_worse() ? "worse" : "no worse",
                    counted(result.scoreboard.scenes(), "scene"), seed));
}

}  // namespace hullwalk::farm
