#pragma once

#include <exception>
#include <stdexcept>

namespace hullwalk::farm {

/// Bad usage or input. The message names the cause; the exit code is 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A scene is beyond what a subject is built for, so it cannot be checked.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

/// The project has not set up what was asked for. A night shows such a step as skipped.
class NotSetUp : public InputError {
 public:
  using InputError::InputError;
};

/// Work with a budget of time has used it up.
class OutOfTime : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// GEOS could not do an operation. A check that meets this is skipped and counted.
class GeometryError : public InputError {
 public:
  using InputError::InputError;
};

/// Thrown by whatever waits on a child process once the user has asked the program to stop.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace hullwalk::farm
