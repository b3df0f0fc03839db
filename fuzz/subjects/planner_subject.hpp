#pragma once

#include "subjects/planners.hpp"
#include "subjects/subject.hpp"

namespace hullwalk::farm {

/// A planner in this very process: quick, and a crash takes the caller with it.
class PlannerSubject final : public Subject {
 public:
  explicit PlannerSubject(const PlannerInfo& planner, CrowdPlayer::Setup crowd_setup = {})
      : info_(planner), plan_(planner.create()), crowd_setup_(std::move(crowd_setup)) {}
  explicit PlannerSubject(std::string_view name) : PlannerSubject(*find_planner(name)) {}

  const std::string& name() const override { return info_.name; }
  const Traits& traits() const override { return info_.traits; }

  void play(const Scene& scene, const AnswerHandler& handle) override {
    SceneWorld world(scene.size, crowd_setup_);
    if (info_.lasts_one_scene) plan_ = info_.create();
    for (const Statement& statement : scene.statements) {
      if (const auto* edit = std::get_if<Edit>(&statement)) {
        world.apply(*edit);
      } else if (const auto* command = std::get_if<Command>(&statement)) {
        world.apply(*command);
      } else if (!handle(plan_(world, std::get<PathQuery>(statement)))) {
        return;
      }
    }
  }

 private:
  PlannerInfo info_;
  PlannerInfo::Planner plan_;
  CrowdPlayer::Setup crowd_setup_;
};

}  // namespace hullwalk::farm
