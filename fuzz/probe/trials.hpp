#pragma once

#include <string>
#include <vector>
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// How a subject's answers fare under some traits.
struct Score {
  std::size_t answers = 0;
  std::size_t failures = 0;
  /// The simplest failure: its scene on one line, and what is wrong.
  std::string example{};
};

/// Scenes with a subject's answers, which can be judged under any traits without asking again.
class Trials {
 public:
  Trials() = default;
  /// Leaves out the scenes that are too large for the subject.
  Trials(Subject& subject, const std::vector<Scene>& scenes);
  void add(const Trials& more);

  /// Counts only the failures of invariants whose id begins with `only`.
  Score score(const Traits& traits, std::string_view only = {}) const;
  std::size_t count(PathStatus status) const;

 private:
  struct Trial {
    Scene scene;
    std::vector<Answer> answers;
  };

  std::vector<Trial> trials_;
};

/// The first of several scores that is about as good as the best. A subject with a rare fault still
/// has its rules, so one failure in 200 answers makes no difference.
std::size_t first_of_the_best(const std::vector<Score>& scores);

}  // namespace hullwalk::farm
