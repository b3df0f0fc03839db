#pragma once

#include <sys/types.h>

#include <cstddef>

#include "base/clock.hpp"

namespace hullwalk::farm {

/// Of a process and all its descendants.
std::size_t resident_megabytes(pid_t root);

/// What a process and all its descendants are doing.
struct ProcessActivity {
  Seconds cpu_time{0};
  /// Some thread is running, or is waiting for a core.
  bool is_runnable = false;
  /// Some thread has been stopped, or is waiting for the disk.
  bool is_held_up = false;
};

ProcessActivity activity_of(pid_t root);

/// Of a process and those of its descendants that still run, to the nanosecond.
Seconds fine_cpu_time(pid_t root);

/// Of this process and all that it has started, running or ended.
Seconds cpu_time_so_far();

}  // namespace hullwalk::farm
