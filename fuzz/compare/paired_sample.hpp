#pragma once

#include <cstddef>
#include "compare/metric.hpp"

namespace hullwalk::farm {

/// With fewer scenes than this, no interval is given.
inline constexpr std::size_t kFewestScenes = 12;

/// One metric of base and head over the same scenes. The answers within a scene hang together, so
/// the scene is the unit of the sample.
class PairedSample {
 public:
  explicit PairedSample(Metric metric) : metric_(metric) {}

  /// The sums over so many answers of one scene.
  void add(double base, double head, std::size_t answers);

  std::size_t scenes() const { return scenes_; }
  /// For each answer.
  double base_mean() const { return base_ / answers_; }
  double head_mean() const { return head_ / answers_; }

  /// How much more head has than base in the typical scene, in percent: the geometric mean of the
  /// ratios, with Student's 99.9% confidence interval. A table has dozens of these, and all of them
  /// together should seldom mislead.
  struct Change {
    double percent;
    double low;
    double high;
  };
  std::optional<Change> change() const;

 private:
  Metric metric_;
  std::size_t scenes_ = 0;
  double answers_ = 0;
  double base_ = 0;
  double head_ = 0;
  /// Of the ratios' logarithms, by Welford's method.
  double mean_ = 0;
  double squared_deviations_ = 0;
};

}  // namespace hullwalk::farm
