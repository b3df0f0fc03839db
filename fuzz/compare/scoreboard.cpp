#include "compare/scoreboard.hpp"

#include <algorithm>
#include <array>

namespace hullwalk::farm {
namespace {

/// A fault of one feature would drown among the queries that do without it.
std::vector<std::string> kinds_of(const std::string& source, const Statement& statement,
                                  bool has_paint) {
  std::vector<std::string> kinds{kAllScenes, source};
  const auto* query = as<PathQuery>(statement);
  if (query == nullptr) return kinds;
  if (has_paint && !query->costs.is_flat()) kinds.emplace_back("with-costs");
  if (query->to || query->range > 0) kinds.emplace_back("with-ranges");
  if (query->radius >= kCell / 2) kinds.emplace_back("with-wide-units");
  return kinds;
}

Scoreboard::Standing standing_of(const PairedSample& sample, double threshold) {
  const std::optional<PairedSample::Change> change = sample.change();
  if (!change) return Scoreboard::Standing::too_few;
  if (change->low > threshold) return Scoreboard::Standing::worse;
  return change->high < -threshold / (1 + threshold / 100) ? Scoreboard::Standing::better
                                                           : Scoreboard::Standing::level;
}

}  // namespace

std::string_view name_of(Scoreboard::Standing standing) {
  constexpr std::array<std::string_view, 4> kNames{"too-few", "level", "better", "worse"};
  return kNames[static_cast<std::size_t>(standing)];
}

void Scoreboard::add(const std::string& source, const Scene& scene, const PairedScore& pair) {
  if (pair.head.entries.empty()) return;
  ++scenes_;
  answers_ += pair.head.entries.size();
  for (const MetricInfo& info : kMetrics) add_metric(source, scene, pair, info.metric);
  if (!pair.base.cpu_seconds || !pair.head.cpu_seconds) return;
  for (const std::string& kind : {std::string(kAllScenes), source})
    samples_.try_emplace({kind, Metric::cpu}, Metric::cpu)
        .first->second.add(*pair.base.cpu_seconds, *pair.head.cpu_seconds,
                           pair.head.entries.size());
}

void Scoreboard::add_metric(const std::string& source, const Scene& scene, const PairedScore& pair,
                            Metric metric) {
  struct Sum {
    double base = 0;
    double head = 0;
    std::size_t answers = 0;
  };
  const std::vector<const Statement*> queries = scene.queries();
  const std::vector<const Edit*> edits = every<Edit>(scene);
  const bool has_paint = std::any_of(edits.begin(), edits.end(), [](const Edit* edit) {
    return edit->kind == Edit::Kind::terrain;
  });
  std::map<std::string, Sum> sums;
  for (std::size_t i = 0; i < pair.head.entries.size(); ++i) {
    const std::optional<double>& base = pair.base.entries[i].readings[metric];
    const std::optional<double>& head = pair.head.entries[i].readings[metric];
    if (!base || !head) continue;
    for (const std::string& kind :
         kinds_of(source, *queries[pair.head.entries[i].query], has_paint)) {
      Sum& sum = sums[kind];
      sum = {sum.base + *base, sum.head + *head, sum.answers + 1};
      const auto known = losing_.find({kind, metric});
      if (thresholds_[metric] && loss_ratio(metric, *base, *head) >
                                     (known == losing_.end() ? 1 : known->second.loss.ratio()))
        losing_.insert_or_assign(
            {kind, metric},
            LosingScene{scene, {metric, pair.base.entries[i], pair.head.entries[i]}});
    }
  }
  for (const auto& [kind, sum] : sums)
    samples_.try_emplace({kind, metric}, metric).first->second.add(sum.base, sum.head, sum.answers);
}

std::vector<Scoreboard::Row> Scoreboard::rows() const {
  std::vector<Row> rows;
  for (const auto& [key, sample] : samples_) {
    const auto& [kind, metric] = key;
    rows.push_back({kind, metric, sample, thresholds_[metric],
                    standing_of(sample, thresholds_[metric].value_or(0))});
  }
  std::stable_partition(rows.begin(), rows.end(),
                        [](const Row& row) { return row.kind == kAllScenes; });
  return rows;
}

std::vector<LosingScene> Scoreboard::losing_scenes() const {
  std::map<Metric, const LosingScene*> worst;
  for (const Row& row : rows()) {
    const auto losing = losing_.find({row.kind, row.metric});
    if (!row.is_red() || losing == losing_.end()) continue;
    const LosingScene*& so_far = worst[row.metric];
    if (so_far == nullptr || losing->second.loss.ratio() > so_far->loss.ratio())
      so_far = &losing->second;
  }
  std::vector<LosingScene> scenes;
  scenes.reserve(worst.size());
  for (const auto& [metric, losing] : worst) scenes.push_back(*losing);
  return scenes;
}

}  // namespace hullwalk::farm
