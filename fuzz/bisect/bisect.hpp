#pragma once

#include "bisect/classifier.hpp"

namespace hullwalk::farm {

/// One build that a bisection tried.
struct Step {
  std::string tried;
  Classification classification;
};

struct Culprit {
  /// A difference's name, a file, or a commit's full id.
  std::string name;
  /// The same for people, with what changed or the commit's subject.
  std::string text;
};

struct Bisection {
  std::string subject{};
  std::string symptom{};
  /// All that was under suspicion. Empty for commits.
  std::vector<std::string> suspects{};
  /// Each of these sets explains the failure; for commits, one of them does. Empty if it cannot
  /// be told.
  std::vector<std::vector<Culprit>> culprits{};
  /// No smaller set, or shorter range, is possible.
  bool is_exact = true;
  /// The result in words.
  std::string conclusion{};
  std::vector<Step> steps{};
  /// The culprit is the commit that has fixed it.
  bool is_fix = false;
  /// Differences that play no part in the failure, but without which the culprits do not build.
  std::vector<Culprit> prerequisites{};
};

/// What all bisections need.
struct BisectContext {
  const Builder& builder;
  Criterion criterion;
  std::size_t jobs;
  std::function<void(const Step&)> show_step;

  /// Judges, and adds the step to the bisection.
  Classification::Kind try_build(const Classifier& classifier, const Candidate& candidate,
                                 const std::string& tried, Bisection& bisection) const {
    show_step(bisection.steps.emplace_back(Step{tried, classifier.classify(candidate)}));
    return bisection.steps.back().classification.kind;
  }
};

// Each checks both ends first, and throws InputError if they are not as they are called.

/// The fewest differences between two cells that make the good one fail as the bad one does.
Bisection bisect_flags(const BisectContext& context, const Cell& good, const Cell& bad);

/// The fewest objects of the bad build that make the good one fail.
Bisection bisect_files(const BisectContext& context, const Cell& good, const Cell& bad);

struct CommitRange {
  std::string good;
  std::string bad;
  /// If the good end fails too, older commits are tried.
  bool may_grow = false;
};

/// The first bad commit or, if the good end is the newer, the first good one; by `git bisect run`
/// in a worktree of its own. With a peer cell, a commit is bad if the two cells disagree there.
Bisection bisect_commits(const BisectContext& context, const CommitRange& range, const Cell& cell,
                         const std::optional<Cell>& peer);

}  // namespace hullwalk::farm
