#pragma once

#include "base/errors.hpp"
#include "bisect/builder.hpp"
#include "store/case_file.hpp"
#include "subjects/protocol/quality.hpp"

namespace hullwalk::farm {

/// The most that a mean may be.
struct Threshold {
  double value = 0;
  /// The value is a percentage above the good end's mean.
  bool is_relative = false;
};

/// What a bisection asks of each build.
struct Criterion {
  std::vector<Scene> scenes{};
  /// If the scenes are a case that the farm made.
  std::optional<Origin> origin{};
  /// Empty to take the case's subject, or else the first that tells the two ends apart.
  std::string subject{};
  // With any of these the oracles have no say.
  std::optional<Threshold> max_length{};
  std::optional<Threshold> max_work{};
  bool wants_same_answers = false;
  /// For a case of a fuzz target, in place of the scenes.
  std::optional<std::string> raw_input{};
};

/// A build to be judged. If it has a peer, the question is whether those two agree.
struct Candidate {
  Build build;
  std::optional<Build> peer{};
};

struct Classification {
  enum class Kind : std::uint8_t { good, bad, other_failure, unbuildable };

  Kind kind;
  std::string note{};
};

std::string_view name_of(Classification::Kind kind);

/// The end that was called good is not. Another might be.
class NoGoodEnd : public InputError {
 public:
  NoGoodEnd(const std::string& message, bool fails) : InputError(message), it_fails(fails) {}

  /// Otherwise it could not be built or started.
  bool it_fails;
};

/// Tells good builds from those that fail as the bad end does, and both from all others.
class Classifier {
 public:
  /// Sees the good end, then the bad one. Either may be gone once the next build is made. Throws
  /// InputError unless the good end is good and the bad end is bad.
  Classifier(Criterion criterion, const std::function<Candidate()>& good_end,
             const std::function<Candidate()>& bad_end);

  Classification classify(const Candidate& candidate) const;

  const std::string& subject() const { return subject_; }
  /// Such as "legacy fails hull.clear (through-obstacle)".
  const std::string& symptom() const { return symptom_; }

 private:
  struct Observation {
    /// Why nothing could be seen.
    std::string problem{};
    Greeting greeting{};
    /// By scene.
    std::vector<std::vector<Answer>> answers{};
    std::vector<Failure> failures{};
    Quality quality{};
  };

  Observation observe(const Build& build, const std::string& planner) const;
  Observation observe_target(const Build& build, const Origin& origin) const;
  Observation observe(const Candidate& candidate, const std::string& planner) const;
  /// Returns why the two ends cannot be told apart by this planner, or nothing.
  std::string choose_symptom(const std::string& planner, Observation good, const Observation& bad);
  std::string choose_failure(const Observation& bad);
  std::string set_limits(const Observation& bad);
  Classification classify(const Observation& observation) const;
  Classification classify_quality(const Quality& quality) const;
  bool has_thresholds() const { return criterion_.max_length || criterion_.max_work; }

  Criterion criterion_;
  std::string planner_;
  std::string subject_;
  std::string symptom_;
  Observation good_;
  MaybeFailure failure_;
  bool compares_answers_ = false;
  std::optional<double> most_length_;
  std::optional<double> most_work_;
};

}  // namespace hullwalk::farm
