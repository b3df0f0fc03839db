#pragma once

#include <chrono>
#include <exception>

namespace hullwalk::farm {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline Clock::time_point from_now(Seconds span) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
}

/// Thrown by whatever waits on a child process once the user has asked the program to stop.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// Turns the first Ctrl-C, SIGTERM or SIGHUP into a request to stop. A second one ends the program.
void catch_interrupts();
bool stop_requested();

}  // namespace hullwalk::farm
