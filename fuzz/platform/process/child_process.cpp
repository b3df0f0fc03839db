#include "platform/process/child_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include <csignal>
#include "platform/process/piped_process.hpp"
#include "platform/process/process_family.hpp"
#include "platform/process/sweeper.hpp"

namespace hullwalk::farm {
namespace {

// Three times a hull of a million corners.
constexpr std::size_t kLongestLine = std::size_t{64} << 20U;

std::vector<std::string> child_variables(std::vector<std::string> variables) {
  // llvm-symbolizer waits 90 s for a debuginfod server that it cannot reach, and a crash would then
  // pass for a hang.
  variables.insert(variables.end(), {sweeper_mark(), "DEBUGINFOD_URLS="});
  return variables;
}

}  // namespace

ChildProcess::ChildProcess(Options options)
    : options_(std::move(options)),
      process_(std::make_unique<PipedProcess>(
          options_.arguments, child_variables(options_.variables), options_.folder.string())),
      next_memory_check_(from_now(Timeout::kTick)) {}

ChildProcess::~ChildProcess() = default;

void ChildProcess::send(std::string text) { process_->write(std::move(text)); }

bool ChildProcess::has_taken_its_input() const { return process_->unwritten() == 0; }

void ChildProcess::close_input() { process_->close_input(); }

bool ChildProcess::take_line(std::string& line) {
  std::string& output = process_->output;
  scanned_ = std::min(output.find('\n', scanned_), output.size());
  if (scanned_ == output.size()) {
    output.erase(0, read_);
    scanned_ -= std::exchange(read_, 0);
    return false;
  }
  line.assign(output, read_, scanned_ - read_);
  read_ = ++scanned_;
  return true;
}

Seconds ChildProcess::cpu_time() const { return fine_cpu_time(process_->id()); }

Timeout ChildProcess::own_time(Seconds limit) const { return {limit, process_->id()}; }

ChildProcess::Event ChildProcess::next_line(std::string& line, Seconds patience) {
  Timeout timeout(patience);
  return next_line(line, timeout);
}

ChildProcess::Event ChildProcess::next_line(std::string& line, Timeout& timeout) {
  for (bool last_look = false; !take_line(line);) {
    if (stop_requested() && !options_.outlives_stop) throw Interrupted();
    if (process_->has_closed_output) return Event::ended;
    if (process_->output.size() > kLongestLine) return Event::flooded;
    if (is_over_memory_limit()) return Event::out_of_memory;
    if (last_look) return Event::timed_out;
    const bool had_ended = process_->status.has_value();
    const Seconds left = had_ended ? Seconds::zero() : timeout.left();
    const std::size_t had = process_->output.size();
    const std::size_t unwritten = process_->unwritten();
    process_->poll(std::clamp(left, Seconds::zero(), Timeout::kTick));
    // Something that it started may hold the pipe open; only what is there now counts.
    if (had_ended && process_->output.size() == had) return Event::ended;
    const bool took_input = process_->unwritten() < unwritten;
    if (took_input) timeout.restart();
    last_look = left <= Seconds::zero() && !took_input && !process_->status;
  }
  return Event::line;
}

std::string ChildProcess::unfinished_line() const { return process_->output.substr(read_); }

bool ChildProcess::has_unread_output() {
  process_->poll(Seconds::zero());
  return process_->output.find_first_not_of(" \t\r\n", read_) != std::string::npos;
}

bool ChildProcess::has_ended() {
  process_->poll(Seconds::zero());
  return process_->status.has_value();
}

bool ChildProcess::is_over_memory_limit() {
  if (options_.memory_limit_mb == 0 || Clock::now() < next_memory_check_) return false;
  next_memory_check_ = from_now(Timeout::kTick);
  return resident_megabytes(process_->id()) > options_.memory_limit_mb;
}

void ChildProcess::interrupt() const { process_->interrupt(); }

std::string ChildProcess::finish(Seconds grace) {
  read_ = scanned_ = 0;
  if (!process_->finish(grace)) return "closed its output";
  // A shell reports its command's signal in the same way.
  const char* signal_name = status() > 128 ? ::sigabbrev_np(status() - 128) : nullptr;
  return signal_name != nullptr ? fmt::format("signal SIG{}", signal_name)
                                : fmt::format("exit status {}", status());
}

bool ChildProcess::may_have_failed_to_map_memory() const {
  return (status() == 128 + SIGSEGV && log().empty()) ||
         log().find("DEADLYSIGNAL\nAddressSanitizer:DEADLYSIGNAL") != std::string::npos;
}

int ChildProcess::status() const { return process_->status.value_or(0); }

const std::string& ChildProcess::log() const { return process_->log; }

std::filesystem::path sibling_program(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

std::string shell_quoted(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace hullwalk::farm
