#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "platform/process/child_process.hpp"
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

struct ProcessLimits {
  /// Silence past this is a hang.
  Seconds timeout{10};
  std::size_t memory_mb = 2048;
  /// For the short runs that finish a case after the user has asked to stop.
  bool outlives_stop = false;
  /// A process for each scene. Hearing it out makes sure that it had no answers to spare.
  bool one_scene_each = false;
  /// A timeout is a hang only if a fresh process times out too.
  bool confirms_hangs = true;
};

/// How often a program is started before a death at its very start is held against it.
inline constexpr int kMostStarts = 8;

/// So that a subject finds the helper module for its language, and tells where it panicked.
std::vector<std::string> subject_variables();

/// Ends a child that gave no line, and tells why.
Breakdown break_down(ChildProcess& child, ChildProcess::Event event, const ProcessLimits& limits);

/// A subject behind the line protocol. The process is started again after every breakdown.
class ProcessSubject final : public Subject {
 public:
  /// Throws InputError if the program does not greet. `label` names it in that message.
  ProcessSubject(std::vector<std::string> arguments, std::string label, ProcessLimits limits,
                 std::string more_traits = {}, std::filesystem::path folder = {});

  const std::string& name() const override { return greeting_.name; }
  const Traits& traits() const override { return greeting_.traits; }
  const Greeting& greeting() const { return greeting_; }
  void rename(std::string name) { greeting_.name = std::move(name); }

  void play(const Scene& scene, const AnswerHandler& handle, const ReportSink& sink = {}) override;
  void get_ready() override { restart_if_out_of_step(); }
  std::optional<double> cpu_seconds() const override {
    return child_ ? std::optional(child_->cpu_time().count()) : std::nullopt;
  }

 private:
  Greeting start();
  /// How much of a scene's answers has been handed over.
  struct Delivered {
    std::size_t answers = 0;
    std::uint32_t ticks = 0;
  };
  /// Returns why the subject did not start; empty if it is ready.
  std::string restart_if_out_of_step();
  /// Skips what has been delivered. False if the subject timed out and may have another try.
  bool try_scene(const Scene& scene, const AnswerHandler& handle, const ReportSink& sink,
                 Delivered& delivered, bool is_last_try);
  Answer read_answer(const ReportSink& sink);
  bool has_more_to_say();

  std::vector<std::string> arguments_;
  std::string label_;
  ProcessLimits limits_;
  std::string more_traits_;
  std::filesystem::path folder_;
  std::unique_ptr<ChildProcess> child_;
  Greeting greeting_;
  int timeouts_ = 0;
  bool has_hung_ = false;
};

}  // namespace hullwalk::farm
