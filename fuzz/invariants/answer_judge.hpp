#pragma once

#include <vector>

#include "invariants/crowd/crowd_tracker.hpp"
#include "rules/movement_rules.hpp"
#include "scene/roster.hpp"

namespace hullwalk::farm {

/// Steps through a scene in time with a subject's answers, and runs on each the checks that need no
/// other play of the scene. The scene and the traits must outlive it.
class AnswerJudge {
 public:
  AnswerJudge(const Scene& scene, const Traits& traits, std::string_view subject,
              CheckCounts& counts);

  /// The query that is to be answered next. The statements before it have then been carried out.
  const Statement& query();
  /// Passes over it unjudged.
  void skip_query();
  /// The start of its answer, if that is the reply to a tick.
  void take_reports(std::span<const UnitReport> reports);
  /// Judges its answer, and moves on.
  std::vector<Failure> judge(const Answer& answer);
  /// On the ground as it stands.
  bool fits(const PathQuery& query) const { return rules_->fits(query, 0); }
  CrowdTracker& crowd() { return crowd_; }
  bool has_lost_the_crowd() const { return has_lost_the_crowd_; }

 private:
  void judge_path(const PathQuery& query, const Answer& answer, std::vector<Failure>& failures);
  void judge_tick(const Tick& tick, const Answer& answer, std::vector<Failure>& failures);

  void judge_own_checks(const Answer& answer, std::vector<Failure>& failures);

  const Traits& traits_;
  std::string_view subject_;
  CheckCounts& counts_;
  std::vector<Statement>::const_iterator next_;
  /// The crowd's tracker keeps every edit, which a large map without a crowd should not pay for.
  bool has_crowd_;
  Ground ground_;
  std::unique_ptr<MovementRules> rules_ = make_rules(ground_, traits_);
  Roster roster_;
  CrowdTracker crowd_{ground_, traits_, *rules_};
  bool has_lost_the_crowd_ = false;
  /// Some report so far of the present answer names a unit that there is not.
  bool has_stray_report_ = false;
};

/// The failures of an answer to the last query of a scene, which is a path.
std::vector<Failure> judge_last_path(const Scene& scene, const Traits& traits,
                                     const Answer& answer);

}  // namespace hullwalk::farm
