#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace hullwalk::farm {

/// What is measured of an answer or a scene. Less is always better.
enum class Metric : std::uint8_t {
  wrong,
  cost,
  length,
  turns,
  work,
  cpu,
  time,
  distance,
  paid,
  reversals,
  overlap,
  gave_up,
  formation
};

struct MetricInfo {
  Metric metric;
  std::string_view name;
  /// It follows a value in a message.
  std::string_view unit;
  /// Added to both sides of a ratio, so that next to nothing against nothing is no great loss.
  double floor;
  /// In percent. Those with none differ between right pathfinders that only break ties differently,
  /// or between machines, so they count only if the user gives a threshold.
  std::optional<double> default_threshold;
};

inline constexpr std::array<MetricInfo, 13> kMetrics{
    {{Metric::wrong, "wrong", "wrong answers", 1, 0},
     {Metric::cost, "cost", "in cost", 2, 1},
     {Metric::length, "length", "cells", 2, {}},
     {Metric::turns, "turns", "turns", 1, {}},
     {Metric::work, "work", "steps of work", 10, {}},
     {Metric::cpu, "cpu", "CPU seconds", 1e-4, {}},
     {Metric::time, "time", "ticks under way for each unit", 10, 5},
     {Metric::distance, "distance", "cells walked by each unit", 2, 5},
     {Metric::paid, "paid", "paid by each unit for its ground", 2, 5},
     {Metric::reversals, "reversals", "reversals for each unit", 1, 20},
     {Metric::overlap, "overlap", "in mean overlap", 0.05, 20},
     {Metric::gave_up, "gave-up", "of its orders given up", 0.05, 10},
     {Metric::formation, "formation", "in distortion of its formations", 0.1, 10}}};

constexpr const MetricInfo& info_of(Metric metric) {
  return kMetrics[static_cast<std::size_t>(metric)];
}

constexpr std::optional<Metric> metric_named(std::string_view name) {
  for (const MetricInfo& info : kMetrics) {
    if (info.name == name) return info.metric;
  }
  return std::nullopt;
}

/// A value for some of the metrics.
class Readings {
 public:
  std::optional<double>& operator[](Metric metric) {
    return values_[static_cast<std::size_t>(metric)];
  }
  const std::optional<double>& operator[](Metric metric) const {
    return values_[static_cast<std::size_t>(metric)];
  }

  static Readings default_thresholds() {
    Readings thresholds;
    for (const MetricInfo& info : kMetrics) thresholds[info.metric] = info.default_threshold;
    return thresholds;
  }

 private:
  std::array<std::optional<double>, kMetrics.size()> values_{};
};

/// Head's value over base's.
constexpr double loss_ratio(Metric metric, double base, double head) {
  return (head + info_of(metric).floor) / (base + info_of(metric).floor);
}

}  // namespace hullwalk::farm
