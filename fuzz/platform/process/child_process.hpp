#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "platform/interrupt.hpp"
#include "platform/process/timeout.hpp"

namespace hullwalk::farm {

class PipedProcess;

/// A program that is talked to in lines, within limits of time and memory. Destroying this kills
/// the program and its process group.
class ChildProcess {
 public:
  struct Options {
    std::vector<std::string> arguments;
    /// Resident memory of the process and its descendants. Zero is no limit.
    std::size_t memory_limit_mb = 0;
    /// Keep running when the user asks the farm to stop: for work that saves what was found.
    bool outlives_stop = false;
    /// Each as NAME=VALUE, on top of this process's own.
    std::vector<std::string> variables{};
    /// Where it starts; empty for the current folder.
    std::filesystem::path folder{};
  };

  enum class Event : std::uint8_t { line, ended, timed_out, flooded, out_of_memory };

  /// Throws InputError if no process can be made. One that cannot be run ends with status 127.
  explicit ChildProcess(Options options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Queues text, which goes out while next_line() waits.
  void send(std::string text);
  /// Closing the input drops what is still queued.
  bool has_taken_its_input() const;
  void close_input();

  /// Waits for a line of standard output. Time starts afresh whenever the child takes more input.
  /// Throws Interrupted.
  Event next_line(std::string& line, Timeout& timeout);
  Event next_line(std::string& line, Seconds patience);
  /// A timeout that counts only the time that is the child's own doing.
  Timeout own_time(Seconds limit) const;
  /// So far, with that of its descendants.
  Seconds cpu_time() const;
  /// After finish(): whether it died as AddressSanitizer before LLVM 17 does in one start of four,
  /// where the kernel randomizes addresses widely.
  bool may_have_failed_to_map_memory() const;
  /// What has come after the last line end.
  std::string unfinished_line() const;
  /// Whether, right now, it has said more than white space.
  bool has_unread_output();
  bool has_ended();

  /// Asks it to stop, as Ctrl-C would.
  void interrupt() const;
  /// Kills it unless it ends within the grace, and tells how it ended, such as "signal SIGSEGV".
  std::string finish(Seconds grace);
  /// After finish(): the exit status, or 128 plus the signal.
  int status() const;
  /// The end of its standard error.
  const std::string& log() const;

 private:
  bool take_line(std::string& line);
  bool is_over_memory_limit();

  Options options_;
  std::unique_ptr<PipedProcess> process_;
  /// In the process's output: where the next line begins, and how far it has no line end.
  std::size_t read_ = 0;
  std::size_t scanned_ = 0;
  Clock::time_point next_memory_check_;
};

/// A program that is built and installed beside the running one.
std::filesystem::path sibling_program(const std::string& name);

/// One word for a POSIX shell.
std::string shell_quoted(const std::string& word);

}  // namespace hullwalk::farm
