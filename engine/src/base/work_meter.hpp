#pragma once

#include <cstdint>
#include <limits>

namespace hullwalk::detail {

/// Counts the work of a query against its budget. One step is one look at a bounded window of the
/// world.
class WorkMeter {
 public:
  static constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

  /// A look that reads more obstacles or lines of cells than this counts as several steps.
  static constexpr std::uint64_t kReadsPerLook = 32;

  explicit WorkMeter(std::uint64_t budget = kUnlimited) : budget_(budget) {}

  /// Spends `count` steps. Returns false once the budget is used up; the caller must then stop and
  /// discard its result.
  [[nodiscard]] bool step(std::uint64_t count = 1) {
    exhausted_ = exhausted_ || count > left();
    spent_ = exhausted_ ? budget_ : spent_ + count;
    return !exhausted_;
  }

  /// Spends steps on work that is done already.
  void charge(std::uint64_t count) { static_cast<void>(step(count)); }

  /// Spends what a look that has been counted as one step owes for its size.
  void charge_reads(std::uint64_t reads) {
    if (reads >= kReadsPerLook) charge(reads / kReadsPerLook);
  }

  std::uint64_t spent() const { return spent_; }
  std::uint64_t left() const { return budget_ - spent_; }
  bool exhausted() const { return exhausted_; }

 private:
  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
  bool exhausted_ = false;
};

}  // namespace hullwalk::detail
