#pragma once

#include <map>
#include <string>
#include "compare/paired_sample.hpp"
#include "compare/rivals.hpp"

namespace hullwalk::farm {

/// The kind of scene that all others are part of.
inline constexpr const char* kAllScenes = "all";

/// The scene with the greatest loss of one metric so far.
struct LosingScene {
  Scene scene;
  Loss loss;
};

/// What a comparison has measured, by kind of scene and metric.
class Scoreboard {
 public:
  enum class Standing : std::uint8_t { too_few, level, better, worse };

  struct Row {
    std::string kind;
    Metric metric;
    PairedSample sample;
    /// In percent. Without one, the row does not count.
    std::optional<double> threshold;
    /// `worse` and `better` are beyond both chance and the threshold.
    Standing standing;

    bool is_red() const { return threshold && standing == Standing::worse; }
  };

  explicit Scoreboard(const Readings& thresholds) : thresholds_(thresholds) {}

  void add(const std::string& source, const Scene& scene, const PairedScore& pair);

  std::size_t scenes() const { return scenes_; }
  std::size_t answers() const { return answers_; }
  /// Those for all scenes come first.
  std::vector<Row> rows() const;
  /// For each metric by which head is worse, the greatest loss among the kinds where it is.
  std::vector<LosingScene> losing_scenes() const;

 private:
  using Key = std::pair<std::string, Metric>;

  void add_metric(const std::string& source, const Scene& scene, const PairedScore& pair,
                  Metric metric);

  Readings thresholds_;
  std::size_t scenes_ = 0;
  std::size_t answers_ = 0;
  std::map<Key, PairedSample> samples_;
  std::map<Key, LosingScene> losing_;
};

std::string_view name_of(Scoreboard::Standing standing);

}  // namespace hullwalk::farm
