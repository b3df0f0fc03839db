#pragma once

#include "compare/score.hpp"
#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

/// An answer, or a crowd's whole scene, on which head has more of some metric than base.
struct Loss {
  Metric metric;
  SceneScore::Entry base;
  SceneScore::Entry head;

  double base_value() const { return base.readings[metric].value_or(0); }
  double head_value() const { return head.readings[metric].value_or(0); }
  double ratio() const { return loss_ratio(metric, base_value(), head_value()); }
};

/// The scores of base and head on one scene, for the queries that both have answered.
struct PairedScore {
  SceneScore base;
  SceneScore head;

  /// None if head loses nowhere.
  std::optional<Loss> greatest_loss(Metric metric) const;
};

/// Base and head, each in its process. Threads may not share one.
class Rivals {
 public:
  /// Throws InputError if one does not start, or if their paths cannot be compared.
  Rivals(const SubjectSpec& base, const SubjectSpec& head);

  Subject& head() const { return *head_; }
  /// What both take, and the movement rules by which the paths of both are priced.
  const Traits& common_traits() const { return common_; }

  PairedScore play(const Scene& scene, Clock::time_point deadline = Clock::time_point::max());

 private:
  std::unique_ptr<Subject> base_;
  std::unique_ptr<Subject> head_;
  Traits common_;
  bool is_heads_turn_first_ = false;
};

}  // namespace hullwalk::farm
