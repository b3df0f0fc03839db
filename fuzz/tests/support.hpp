#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>

#include "invariants/checker.hpp"
#include "scene/files/scene_file.hpp"
#include "scene/scene_text.hpp"
#include "subjects/builtin.hpp"
#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

using testing::HasSubstr;

inline std::ostream& operator<<(std::ostream& out, const Scene& scene) {
  return out << '\n' << to_text(scene);
}

/// A scene from its statements, with semicolons for newlines.
inline Scene scene_of(std::string statements) {
  std::replace(statements.begin(), statements.end(), ';', '\n');
  return parse_scene("scene 1\n" + statements);
}

/// The shell command of a subject called `sample` with these planted faults.
inline std::string faulty(const std::string& faults, const std::string& name = "sample") {
  return shell_quoted(sibling_program("faulty-subject").string()) + " " + name + " " + faults;
}

/// The shell command of one of the engine's planners, called `sample`, with a fault that only makes
/// it worse.
inline std::string worse(const std::string& planner, const std::string& fault) {
  return shell_quoted(sibling_program("worse-subject").string()) + " " + planner + " " + fault;
}

/// The shell command of the reference pathfinder for these traits, with planted faults if any.
inline std::string reference(const std::string& traits, const std::string& faults = "") {
  return shell_quoted(sibling_program("reference-subject").string()) + " " + shell_quoted(traits) +
         " " + faults;
}

/// Each failure as "invariant witness".
inline std::vector<std::string> kinds_of(const Verdict& verdict) {
  std::vector<std::string> kinds;
  kinds.reserve(verdict.failures.size());
  for (const Failure& failure : verdict.failures)
    kinds.push_back(failure.invariant + " " + failure.witness);
  return kinds;
}

/// The answer that these lines of the protocol come to.
inline Answer answer_of(const std::vector<std::string>& lines) {
  AnswerReader reader;
  std::optional<Answer> answer;
  for (const std::string& line : lines) answer = reader.read(line);
  return answer.value();
}

/// What the oracles make of these lines as a planner's answer.
inline std::vector<std::string> judged_as(const std::string& planner, const std::string& scene,
                                          const std::vector<std::string>& lines) {
  return kinds_of(Checker(start_in_process(*find_planner(planner)))
                      .review(scene_of(scene), {answer_of(lines)}));
}

/// The message of the InputError that the action throws, or "accepted".
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace hullwalk::farm
