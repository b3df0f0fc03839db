#include <fmt/format.h>

#include "campaign/cases.hpp"
#include "campaign/verdict.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "platform/file_lock.hpp"
#include "platform/process/tool.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kTimeToDeliver{60};

struct NotifyOptions {
  std::string command;
  bool is_dry_run = false;
  bool catches_up = false;
};

Json json_of_notice(const Store& store, const Finding& finding, const Change& change) {
  const Finding latest = as_last_replayed(finding);
  const std::string command = reproduction_command(store, finding, CaseFile::load(finding.file));
  std::vector<BisectionRecord> bisections = store.bisections(finding.signature);
  std::erase_if(bisections,
                [&](const BisectionRecord& one) { return one.time < change.run.started; });
  std::string text = latest.subject.empty()
                         ? ""
                         : fmt::format("{} {} {}: {}\n", latest.subject,
                                       change.state == State::fixed ? "no longer fails" : "fails",
                                       latest.invariant, latest.message);
  for (const BisectionRecord& one : bisections) text += one.conclusion + "\n";
  Json json{{"event", name_of(change.state)},
            {"id", finding.signature + "@" + change.run.id},
            {"title", fmt::format("{}: {}", name_of(change.state), finding.signature)},
            {"text", text + "To run it: " + command},
            {"commit", change.run.commit},
            {"time", iso_time(change.run.started)},
            {"reproduce", command},
            {"bisections", json_of(bisections)},
            {"report", (store.home().report() / "index.html").string() + "#" + finding.signature}};
  json.update(json_of(latest));
  return json;
}

/// Returns why it failed; empty if the command took it.
std::string deliver(const std::string& command, const std::filesystem::path& folder,
                    const Home& home, const Json& notice) {
  try {
    const ToolResult result =
        run_tool({.arguments = {"/bin/sh", "-c", command},
                  .variables = {"HULLWALK=" + sibling_program("hullwalk").string(),
                                "HULLWALK_HOME=" + home.root.string()},
                  .folder = folder},
                 from_now(kTimeToDeliver),
                 notice.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
    return result.status == 0
               ? ""
               : fmt::format("it ended with status {}\n{}", result.status, result.log);
  } catch (const OutOfTime&) {
    return fmt::format("it took over {:g} s", kTimeToDeliver.count());
  }
}

class Notifier {
 public:
  Notifier(const CommonOptions& common, const NotifyOptions& options)
      : options_(options),
        command_(options.command),
        store_(common.home()),
        lock_(store_.home().state() / "notify.lock"),
        delivered_(store_.notices()) {
    const std::optional<Project>& project = common.project();
    if (command_.empty() && project)
      std::tie(command_, folder_) = std::tie(project->notify, project->folder);
    if (command_.empty() && !options.is_dry_run && !options.catches_up)
      throw NotSetUp("there is no notify command; give one as `notify` in hullwalk.toml");
  }

  void run() {
    for (const Finding& finding : store_.findings()) {
      if (!finding.follow_up.wont_fix && !is_expected_failure(finding.subject, finding.invariant))
        tell_of(finding);
    }
  }

  Json sent = Json::array();
  Json waiting = Json::array();

 private:
  void tell_of(const Finding& finding) {
    // What follows a failed notice waits with it, so that no fix is told before its fault.
    bool is_held = options_.is_dry_run;
    for (const Change& change : finding.changes) {
      const Notice notice{finding.signature, change.run.id, change.state};
      if (delivered_.contains(notice)) continue;
      // The command may have given it a ticket since.
      const Json json = json_of_notice(store_, store_.find(finding.signature), change);
      const std::string problem =
          is_held || options_.catches_up ? "" : deliver(command_, folder_, store_.home(), json);
      if (!problem.empty()) warn("The notify command failed, and will get it again: " + problem);
      is_held = is_held || !problem.empty();
      if (!is_held) store_.save_notice(notice);
      (is_held ? waiting : sent).push_back(json);
    }
  }

  const NotifyOptions& options_;
  std::string command_;
  std::filesystem::path folder_;
  Store store_;
  /// Two at once would each deliver what the other has not yet recorded.
  FileLock lock_;
  std::set<Notice> delivered_;
};

int notify_command(const CommonOptions& common, const NotifyOptions& options) {
  Notifier notifier(common, options);
  notifier.run();
  if (common.json) {
    print_json({{"delivered", notifier.sent}, {"waiting", notifier.waiting}});
  } else {
    for (const Json& notice : notifier.sent) say("done     " + notice["title"].get<std::string>());
    for (const Json& notice : notifier.waiting)
      say("waiting  " + notice["title"].get<std::string>());
    if (notifier.sent.empty() && notifier.waiting.empty()) say("There is nothing to tell.");
  }
  return exit_code(false, !notifier.waiting.empty() && !options.is_dry_run);
}

}  // namespace

void add_notify_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("notify", "Hand each new, regressed or fixed finding to a command, once",
               "The command reads one JSON object. If it fails, the exit code is 2, and it gets "
               "that\nobject again next time. Every night ends by doing this.",
               notify_command);
  sub->add_option("--command", options.command, "A shell command (default: the project's)")
      ->type_name("WORDS");
  CLI::Option* dry_run =
      sub->add_flag("--dry-run", options.is_dry_run, "Only list what is waiting");
  sub->add_flag("--catch-up", options.catches_up, "Count all that is waiting as delivered")
      ->excludes(dry_run);
}

}  // namespace hullwalk::farm
