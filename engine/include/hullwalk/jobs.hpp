#pragma once

#include <cstddef>
#include <functional>

namespace hullwalk {

/// A game's own job system. It calls job(i) once for each i below the count, in any order and on
/// any threads, and returns when all have.
using JobSystem =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

inline constexpr std::size_t kMaxThreads = 256;

/// How work is spread. No result depends on it.
struct Parallelism {
  /// The calling thread included. Where there are no threads, as under WASI, it is ignored.
  std::size_t threads = 1;
  /// If set, it takes the place of threads of the engine's own.
  JobSystem job_system{};
};

}  // namespace hullwalk
