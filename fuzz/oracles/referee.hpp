#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "oracles/failure.hpp"
#include "subjects/interrupt.hpp"
#include "subjects/subject.hpp"

namespace hullwalk::farm {

enum class Scrutiny : std::uint8_t {
  /// Each answer by itself: hulls, path, and agreement with the fixed-point twin.
  direct,
  /// Also the metamorphic variants, which cost seven more plays of the scene.
  thorough,
};

struct Verdict {
  /// The answers checked, and how many of them met every oracle.
  std::size_t paths = 0;
  std::size_t thorough_paths = 0;
  std::vector<Failure> failures;
  /// Of a crowd, when the scene ends.
  std::size_t stuck = 0;

  const Failure* find_same_kind(const Failure& kind) const {
    return farm::find_same_kind(failures, kind);
  }
};

/// Plays scenes to one subject and puts its answers before the oracles.
class Referee {
 public:
  /// Sees each answer once it is checked.
  using Observer = std::function<void(const Answer&)>;

  /// The twin of a float subject is the same planner in fixed point.
  explicit Referee(std::unique_ptr<Subject> subject, std::unique_ptr<Subject> twin = {})
      : subject_(std::move(subject)), twin_(std::move(twin)) {}

  /// A planner of the engine and its twin, in this process.
  static Referee in_process(std::string_view planner);

  Subject& subject() const { return *subject_; }
  bool applies(const Scene& scene) const {
    return missing_trait(subject_->traits(), scene).empty();
  }

  /// Past the deadline it stops at the next answer.
  Verdict check(const Scene& scene, Scrutiny scrutiny, const Observer& observe = {},
                Clock::time_point deadline = Clock::time_point::max()) const;

  /// Judges answers that the subject gave earlier, each by itself.
  Verdict review(const Scene& scene, const std::vector<Answer>& answers) const;

 private:
  std::vector<std::optional<Answer>> twin_answers(const Scene& scene) const;

  std::unique_ptr<Subject> subject_;
  std::unique_ptr<Subject> twin_;
};

/// The scrutiny that it takes to see a failure again.
Scrutiny scrutiny_for(const Failure& failure);

}  // namespace hullwalk::farm
