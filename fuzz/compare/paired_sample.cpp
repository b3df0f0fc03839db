#include "compare/paired_sample.hpp"

#include <cmath>

namespace hullwalk::farm {
namespace {

/// The 99.95th percentile of Student's t, by the Cornish-Fisher expansion (Abramowitz and Stegun,
/// 26.7.5).
double critical_t(double freedom) {
  constexpr double kZ = 3.2905;
  const auto z = [](int power) { return std::pow(kZ, power); };
  return kZ + (z(3) + kZ) / (4 * freedom) +
         (5 * z(5) + 16 * z(3) + 3 * kZ) / (96 * std::pow(freedom, 2)) +
         (3 * z(7) + 19 * z(5) + 17 * z(3) - 15 * kZ) / (384 * std::pow(freedom, 3));
}

double percent_of(double log_ratio) { return 100 * std::expm1(log_ratio); }

}  // namespace

void PairedSample::add(double base, double head, std::size_t answers) {
  answers_ += static_cast<double>(answers);
  base_ += base;
  head_ += head;
  const double value = std::log(loss_ratio(metric_, base, head));
  const double deviation = value - mean_;
  mean_ += deviation / static_cast<double>(++scenes_);
  squared_deviations_ += deviation * (value - mean_);
}

std::optional<PairedSample::Change> PairedSample::change() const {
  if (scenes_ < kFewestScenes) return std::nullopt;
  const auto count = static_cast<double>(scenes_);
  const double margin =
      critical_t(count - 1) * std::sqrt(squared_deviations_ / (count - 1) / count);
  return Change{percent_of(mean_), percent_of(mean_ - margin), percent_of(mean_ + margin)};
}

}  // namespace hullwalk::farm
