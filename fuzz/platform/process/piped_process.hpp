#pragma once

#include <uv.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"

namespace hullwalk::farm {

/// A program in a session of its own, with its standard streams on pipes. It has its own libuv
/// loop, so that any thread may own one. Bytes move only during poll() and finish().
class PipedProcess {
 public:
  /// Each of `variables` is `NAME=VALUE`. Throws InputError if no process can be made.
  /// A program that cannot be run ends with status 127, as in a shell.
  PipedProcess(std::vector<std::string> arguments, std::vector<std::string> variables,
               const std::string& folder = {});
  PipedProcess(const PipedProcess&) = delete;
  PipedProcess& operator=(const PipedProcess&) = delete;
  ~PipedProcess();

  int id() const { return process_.pid; }
  void write(std::string text);
  std::size_t unwritten() const { return pipes_[0].write_queue_size; }
  void close_input();
  /// Returns once something has happened, or after this long.
  void poll(Seconds wait);
  void interrupt();
  /// Discards its output, and kills it unless it ends within the grace. True if it ended by itself.
  bool finish(Seconds grace);

  /// What it has written to standard output. The owner removes what it has read.
  std::string output;
  bool has_closed_output = false;
  /// The end of its standard error.
  std::string log;
  /// Once it has ended: the exit status, or 128 plus the signal.
  std::optional<int> status;

 private:
  int spawn(char** arguments, char** environment, const std::string& folder);
  void close_loop();
  static void on_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer);
  static void on_exit(uv_process_t* process, std::int64_t code, int signal);

  uv_loop_t loop_{};
  uv_timer_t timer_{};
  uv_process_t process_{};
  /// Standard input, output and error.
  std::array<uv_pipe_t, 3> pipes_{};
  std::array<char, 1U << 16U> buffer_{};
};

}  // namespace hullwalk::farm
