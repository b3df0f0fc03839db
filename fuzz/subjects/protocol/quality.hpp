#pragma once

#include <optional>

#include "base/mean.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// How long a subject's paths are and what they cost it, over some answers.
class Quality {
 public:
  void add(const Answer& answer) {
    if (!answer.points().empty()) length_.add(answer.length());
    if (answer.work) work_.add(static_cast<double>(*answer.work));
  }

  /// In cells, over the answers that have a path.
  std::optional<double> mean_length() const { return length_.value(); }
  /// Over the answers that tell their work.
  std::optional<double> mean_work() const { return work_.value(); }

 private:
  Mean length_;
  Mean work_;
};

}  // namespace hullwalk::farm
