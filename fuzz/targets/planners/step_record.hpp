#pragma once

#include <filesystem>
#include <span>

#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// Rewards libFuzzer for a query whose counted steps each execute more code than any before. Where
/// the program does not count its code, as a user's does not, it takes the CPU time instead.
class StepRecord {
 public:
  /// The scene with the dearest steps so far is kept in `file`, if that is not empty.
  StepRecord(std::span<std::uint8_t> counters, std::filesystem::path file)
      : counters_(counters), file_(std::move(file)) {}

  /// Asks the scene's last query twice, and measures the second time, which builds nothing lazily.
  /// It aborts if a step executes more code than a bounded look can.
  void observe(const Scene& scene, Subject& subject);

 private:
  std::span<std::uint8_t> counters_;
  std::filesystem::path file_;
  double most_ = 0;
};

}  // namespace hullwalk::farm
