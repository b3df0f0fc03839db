#include "platform/process/process_family.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

namespace hullwalk::farm {
namespace {

/// The folders in /proc of all the threads of a process. It may end meanwhile.
std::vector<std::filesystem::path> threads_of(pid_t pid) {
  std::vector<std::filesystem::path> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", pid), gone), end;
       !gone && thread != end; thread.increment(gone))
    threads.push_back(thread->path());
  return threads;
}

std::vector<pid_t> family_of(pid_t root) {
  std::vector<pid_t> family{root};
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (const std::filesystem::path& thread : threads_of(family[i])) {
      std::ifstream children(thread / "children");
      for (pid_t child = 0; children >> child;) family.push_back(child);
    }
  }
  return family;
}

/// The fields of a `stat` file that follow the name, which may hold spaces.
std::istringstream stat_fields(const std::filesystem::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return std::istringstream(line.substr(line.rfind(')') + 1));
}

/// Its own, and those of the children that it has waited for.
std::uint64_t clock_ticks_of(pid_t pid) {
  constexpr int kFieldsBeforeTimes = 11;
  std::istringstream fields = stat_fields(fmt::format("/proc/{}/stat", pid));
  std::string skipped;
  for (int i = 0; i < kFieldsBeforeTimes; ++i) fields >> skipped;
  std::uint64_t total = 0;
  for (std::uint64_t i = 0, ticks = 0; i < 4 && fields >> ticks; ++i) total += ticks;
  return total;
}

}  // namespace

std::size_t resident_megabytes(pid_t root) {
  std::size_t pages = 0;
  for (const pid_t pid : family_of(root)) {
    std::size_t size = 0;
    std::size_t resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", pid)) >> size >> resident;
    pages += resident;
  }
  return pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE)) >> 20U;
}

ProcessActivity activity_of(pid_t root) {
  ProcessActivity activity;
  std::uint64_t ticks = 0;
  for (const pid_t pid : family_of(root)) {
    ticks += clock_ticks_of(pid);
    for (const std::filesystem::path& thread : threads_of(pid)) {
      char state = 'S';
      stat_fields(thread / "stat") >> state;
      activity.is_runnable |= state == 'R';
      activity.is_held_up |= state == 'T' || state == 't' || state == 'D';
    }
  }
  activity.cpu_time =
      Seconds(static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK)));
  return activity;
}

Seconds fine_cpu_time(pid_t root) {
  Seconds total{0};
  for (const pid_t pid : family_of(root)) {
    clockid_t clock{};
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) == 0 && ::clock_gettime(clock, &time) == 0)
      total += std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }
  return total;
}

Seconds cpu_time_so_far() { return activity_of(::getpid()).cpu_time; }

}  // namespace hullwalk::farm
