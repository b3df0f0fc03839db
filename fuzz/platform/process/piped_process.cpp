#include "platform/process/piped_process.hpp"

#include <unistd.h>

#include <csignal>
#include <memory>
#include <utility>

#include "base/errors.hpp"

namespace hullwalk::farm {
namespace {

// Room for a sanitizer's whole report.
constexpr std::size_t kLogKept = std::size_t{64} << 10U;

struct WriteRequest : uv_write_t {
  std::string text;
};

// libuv's handles are C structs that begin alike.
uv_stream_t* as_stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

void close_handle(uv_handle_t* handle, void* /*unused*/ = nullptr) {
  if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
}

[[noreturn]] void fail_to_start(int error) {
  throw InputError(std::string("cannot start a process: ") + uv_strerror(error));
}

}  // namespace

PipedProcess::PipedProcess(std::vector<std::string> arguments, std::vector<std::string> variables,
                           const std::string& folder) {
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  std::vector<char*> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
  for (std::string& variable : variables) {
    const std::string name = variable.substr(0, variable.find('=') + 1);
    std::erase_if(environment, [&](std::string_view old) { return old.starts_with(name); });
    environment.push_back(variable.data());
  }
  environment.push_back(nullptr);

  if (const int error = uv_loop_init(&loop_)) fail_to_start(error);
  loop_.data = this;
  uv_timer_init(&loop_, &timer_);
  const int error = spawn(words.data(), environment.data(), folder);
  if (error == UV_ENOENT || error == UV_EACCES || error == UV_ENOTDIR) {
    status = 127;
  } else if (error != 0) {
    close_loop();
    fail_to_start(error);
  }
  const auto lend_buffer = [](uv_handle_t* handle, std::size_t, uv_buf_t* lent) {
    auto& buffer = static_cast<PipedProcess*>(handle->loop->data)->buffer_;
    *lent = {buffer.data(), buffer.size()};
  };
  uv_read_start(as_stream(pipes_[1]), lend_buffer, on_read);
  uv_read_start(as_stream(pipes_[2]), lend_buffer, on_read);
}

int PipedProcess::spawn(char** arguments, char** environment, const std::string& folder) {
  // UV_CREATE_PIPE would make sockets, on which a program cannot open /dev/stdin.
  std::vector<uv_stdio_container_t> streams;
  int error = 0;
  for (uv_pipe_t& pipe : pipes_) {
    std::array<uv_file, 2> ends{};
    if ((error = uv_pipe(ends.data(), 0, 0)) != 0) break;
    if (streams.empty()) std::swap(ends[0], ends[1]);
    uv_pipe_init(&loop_, &pipe, 0);
    uv_pipe_open(&pipe, ends[0]);
    streams.push_back({UV_INHERIT_FD, {.fd = ends[1]}});
  }
  uv_process_options_t options{};
  options.exit_cb = on_exit;
  options.file = arguments[0];
  options.args = arguments;
  options.env = environment;
  options.cwd = folder.empty() ? nullptr : folder.c_str();
  options.flags = UV_PROCESS_DETACHED;
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  if (error == 0) error = uv_spawn(&loop_, &process_, &options);
  for (const uv_stdio_container_t& stream : streams) ::close(stream.data.fd);
  return error;
}

PipedProcess::~PipedProcess() {
  finish(Seconds::zero());
  close_loop();
}

void PipedProcess::close_loop() {
  uv_walk(&loop_, close_handle, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

void PipedProcess::on_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
  PipedProcess& self = *static_cast<PipedProcess*>(stream->loop->data);
  const bool is_output = stream == as_stream(self.pipes_[1]);
  if (count < 0) {
    self.has_closed_output |= is_output;
    uv_read_stop(stream);
    return;
  }
  (is_output ? self.output : self.log).append(buffer->base, static_cast<std::size_t>(count));
  if (self.log.size() > 2 * kLogKept) self.log.erase(0, self.log.size() - kLogKept);
}

void PipedProcess::on_exit(uv_process_t* process, std::int64_t code, int signal) {
  static_cast<PipedProcess*>(process->loop->data)->status =
      signal != 0 ? 128 + signal : static_cast<int>(code);
  // Later, the group's id might name another group.
  uv_kill(-process->pid, SIGKILL);
}

void PipedProcess::write(std::string text) {
  auto request = std::make_unique<WriteRequest>();
  request->text = std::move(text);
  const uv_buf_t buffer{request->text.data(), request->text.size()};
  const auto release = [](uv_write_t* done, int) { delete static_cast<WriteRequest*>(done); };
  // A failed write means that it has stopped reading, which its output or its end will show.
  if (uv_write(request.get(), as_stream(pipes_[0]), &buffer, 1, release) == 0)
    static_cast<void>(request.release());
}

void PipedProcess::close_input() { close_handle(reinterpret_cast<uv_handle_t*>(pipes_.data())); }

void PipedProcess::poll(Seconds wait) {
  const auto ms =
      static_cast<std::uint64_t>(std::chrono::ceil<std::chrono::milliseconds>(wait).count());
  uv_update_time(&loop_);
  // It repeats, since libuv may let it fire before the wait begins.
  uv_timer_start(
      &timer_, [](uv_timer_t*) {}, ms, ms);
  uv_run(&loop_, ms == 0 ? UV_RUN_NOWAIT : UV_RUN_ONCE);
  uv_timer_stop(&timer_);
}

void PipedProcess::interrupt() {
  if (!status) uv_process_kill(&process_, SIGINT);
}

bool PipedProcess::finish(Seconds grace) {
  constexpr Seconds kBetweenLooks{0.05};
  close_input();
  poll(Seconds::zero());
  for (const auto deadline = from_now(grace); !status && Clock::now() < deadline; output.clear())
    poll(kBetweenLooks);
  const bool ended_by_itself = status.has_value();
  if (!ended_by_itself) uv_kill(-process_.pid, SIGKILL);
  while (!status) poll(kBetweenLooks);
  poll(Seconds::zero());
  output.clear();
  return ended_by_itself;
}

}  // namespace hullwalk::farm
