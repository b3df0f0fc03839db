#pragma once

#include <functional>
#include <memory>
#include <string>

#include "subjects/protocol/answer.hpp"
#include "subjects/protocol/greeting.hpp"

namespace hullwalk::farm {

/// A pathfinder under test.
class Subject {
 public:
  /// Returns false to abandon the rest of the scene.
  using AnswerHandler = std::function<bool(Answer&&)>;

  virtual ~Subject() = default;

  virtual const std::string& name() const = 0;
  virtual const Traits& traits() const = 0;

  /// Hands over the answer to each query in turn. A breakdown is the scene's last answer; the
  /// subject is ready for another scene all the same. The start of a very long reply to a tick may
  /// go to `sink`.
  virtual void play(const Scene& scene, const AnswerHandler& handle,
                    const ReportSink& sink = {}) = 0;

  /// Starts its process now if it has none, so that the next scene's CPU time leaves that out.
  virtual void get_ready() {}
  /// The CPU seconds that its process has taken so far; none if it has no process of its own now.
  virtual std::optional<double> cpu_seconds() const { return std::nullopt; }

  std::vector<Answer> answers_to(const Scene& scene) {
    std::vector<Answer> answers;
    play(scene, [&](Answer&& answer) {
      answers.push_back(std::move(answer));
      return true;
    });
    return answers;
  }
};

/// A subject that is ready for scenes. The twin of a float planner is the same planner in fixed
/// point, and null for any other subject.
struct StartedSubject {
  std::unique_ptr<Subject> subject;
  std::unique_ptr<Subject> twin{};
};

}  // namespace hullwalk::farm
