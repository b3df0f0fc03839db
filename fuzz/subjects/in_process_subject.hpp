#pragma once

#include "subjects/subject.hpp"

namespace hullwalk::farm {

/// A pathfinder in this very process: quick, and a crash takes the caller with it.
class InProcessSubject : public Subject {
 public:
  /// Starts a scene afresh.
  virtual void begin(Vec size) = 0;
  /// False if there is no such rectangle to remove.
  virtual bool apply(const Edit& edit) = 0;
  /// Only for a subject with the trait `crowd`.
  virtual void obey(const Command& /*command*/) {}
  virtual Answer answer(const PathQuery& query) = 0;

  void play(const Scene& scene, const AnswerHandler& handle) final {
    begin(scene.size);
    for (const Statement& statement : scene.statements) {
      if (const auto* edit = std::get_if<Edit>(&statement)) {
        apply(*edit);
      } else if (const auto* command = std::get_if<Command>(&statement)) {
        obey(*command);
      } else if (!handle(answer(std::get<PathQuery>(statement)))) {
        return;
      }
    }
  }
};

}  // namespace hullwalk::farm
