#include "triage/crashes/plain_target.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "base/errors.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "platform/process/timeout.hpp"
#include "platform/scratch_folder.hpp"
#include "triage/crashes/debugger.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

using ChildEvent = ChildProcess::Event;

// For a sanitizer to look up its stack's names, or for gdb to start.
constexpr Seconds kTimeToReport{10};

/// Every report must end the program and name its frames. The user's own options come later, and
/// win.
std::vector<std::string> sanitizer_variables() {
  std::vector<std::string> variables = subject_variables();
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS"}) {
    const char* given = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
    variables.push_back(
        fmt::format("{}=handle_abort=1:handle_sigill=1:halt_on_error=1:print_stacktrace=1:{}", name,
                    given != nullptr ? given : ""));
  }
  return variables;
}

/// Shell text that gives the target the file "$1".
std::string with_input(const PlainTarget& target) {
  std::string command = target.command;
  if (target.is_libfuzzer) return command + R"( "$@" </dev/null)";
  if (command.find("@@") == std::string::npos) return command + R"( <"$1")";
  for (std::size_t at = 0; (at = command.find("@@", at)) != std::string::npos;) {
    const bool is_quoted = at > 0 && command.substr(at - 1, 4) == "'@@'";
    command.replace(at - (is_quoted ? 1 : 0), is_quoted ? 4 : 2, R"("$1")");
  }
  return command + " </dev/null";
}

struct Execution {
  ChildEvent event = ChildEvent::ended;
  int status = 0;
  std::string ending{};
  std::string log{};
};

Execution execute(const ChildProcess::Options& options, Seconds limit) {
  for (int starts = 1;; ++starts) {
    ChildProcess child(options);
    Timeout timeout = child.own_time(limit);
    Execution run{ChildEvent::line};
    for (std::string line; run.event == ChildEvent::line;)
      run.event = child.next_line(line, timeout);
    run.ending = child.finish(run.event == ChildEvent::ended ? kTimeToReport : Seconds::zero());
    run.status = child.status();
    run.log = child.log();
    if (starts == kMostStarts || !child.may_have_failed_to_map_memory()) return run;
  }
}

/// Runs it again, and stops it if it is still running after `limit`.
std::string stack_from_gdb(const PlainTarget& target, const std::string& file, Seconds limit) {
  if (!is_present("gdb")) return {};
  ChildProcess gdb(target.process("exec " + under_gdb() + "env " + with_input(target), {file}));
  std::string said;
  std::string line;
  for (const Seconds patience : {limit + Seconds(1), kTimeToReport}) {
    Timeout timeout = gdb.own_time(patience);
    ChildEvent event = ChildEvent::line;
    while ((event = gdb.next_line(line, timeout)) == ChildEvent::line) {
      // What the program itself has printed comes before.
      if (line.find(" signal SIG") != std::string::npos) said.clear();
      if (said.size() < (std::size_t{1} << 20U)) (said += line) += '\n';
    }
    if (event == ChildEvent::ended) break;
    gdb.interrupt();
  }
  return said.find(" signal SIG") == std::string::npos ? "" : said;
}

}  // namespace

ChildProcess::Options PlainTarget::process(const std::string& script,
                                           const std::vector<std::string>& words) const {
  ChildProcess::Options options{.arguments = {"/bin/sh", "-c", setup + script, name},
                                .variables = sanitizer_variables(),
                                .folder = folder};
  options.arguments.insert(options.arguments.end(), words.begin(), words.end());
  return options;
}

ChildProcess::Options PlainTarget::started_with(const std::vector<std::string>& words) const {
  // Its output goes with its errors, but the pipe stays open to show when it has ended.
  return process("exec env " + with_input(*this) + " 3>&1 1>&2", words);
}

std::optional<CrashReport> PlainTarget::run(std::string_view input, Seconds timeout) const {
  const ScratchFolder scratch;
  const std::string file = (scratch.path() / "input").string();
  write_atomically(file, input);
  std::vector<std::string> words{file};
  if (is_libfuzzer) {
    // It prints the stack of a hang and of a huge allocation.
    words.insert(words.end(),
                 {fmt::format("-timeout={}", std::ceil(timeout.count())),
                  fmt::format("-rss_limit_mb={}", limits.memory_mb), "-artifact_prefix=" + file});
  }
  ChildProcess::Options options = started_with(words);
  options.memory_limit_mb = is_libfuzzer ? 0 : limits.memory_mb;
  Execution ran = execute(options, is_libfuzzer ? 2 * timeout + kTimeToReport : timeout);
  if (ran.event == ChildEvent::out_of_memory) return CrashReport{{"out-of-memory"}, ran.log};
  const bool hangs = ran.event != ChildEvent::ended;
  if (!hangs && ran.status == 0) return std::nullopt;

  Crash crash = crash_of(ran.ending, ran.log);
  if ((ran.status == 126 || ran.status == 127) && crash.frames.empty())
    throw InputError(fmt::format("the target `{}` did not start: {}", command, ran.log));
  const bool was_killed = ran.ending.starts_with("signal");
  // To an AFL-style program, an exit status is a way to refuse an input.
  if (!hangs && !was_killed && !is_libfuzzer && crash.frames.empty() &&
      ran.log.find("Sanitizer") == std::string::npos)
    return std::nullopt;
  if (crash.frames.empty() && (hangs || was_killed) && !is_libfuzzer) {
    ran.log += stack_from_gdb(*this, file, hangs ? std::min(timeout, Seconds(1)) : timeout);
    crash = crash_of(ran.ending, ran.log);
  }
  if (hangs) crash.kind = "timeout";
  if (crash.is_timeout()) crash.site.clear();
  return CrashReport{crash, ran.log};
}

std::string name_for_target(std::string_view wanted) {
  std::string name(wanted);
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; },
      '-');
  return (find_fuzz_target(name) != nullptr || find_builtin(name) != nullptr ? kNamesakePrefix
                                                                             : "") +
         name;
}

bool is_libfuzzer_program(const PlainTarget& target) {
  const ChildProcess::Options asking =
      target.process("exec env " + target.command + " -help=1 </dev/null 3>&1 1>&2", {});
  return execute(asking, kTimeToReport).log.find("rss_limit_mb") != std::string::npos;
}

}  // namespace hullwalk::farm
