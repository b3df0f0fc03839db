#pragma once

#include "subjects/in_process_subject.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {

/// One of the engine's planners.
class PlannerSubject final : public InProcessSubject {
 public:
  explicit PlannerSubject(const PlannerInfo& planner, CrowdPlayer::Setup crowd_setup = {})
      : info_(planner), crowd_setup_(std::move(crowd_setup)), plan_(planner.create()) {}
  explicit PlannerSubject(std::string_view name) : PlannerSubject(*find_planner(name)) {}

  const std::string& name() const override { return info_.name; }
  const Traits& traits() const override { return info_.traits; }

  void begin(Vec size) override {
    if (info_.lasts_one_scene && world_) plan_ = info_.create();
    world_ = std::make_unique<SceneWorld>(size, crowd_setup_);
  }
  bool apply(const Edit& edit) override { return world_->apply(edit) == Error::none; }
  void obey(const Command& command) override { world_->apply(command); }
  Answer answer(const PathQuery& query) override { return plan_(*world_, query); }

 private:
  PlannerInfo info_;
  CrowdPlayer::Setup crowd_setup_;
  std::unique_ptr<SceneWorld> world_;
  PlannerInfo::Planner plan_;
};

}  // namespace hullwalk::farm
