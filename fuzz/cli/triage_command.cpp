#include <fmt/format.h>

#include <algorithm>

#include "campaign/reporting.hpp"
#include "campaign/triage.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

struct TriageOptions {
  std::vector<std::string> paths;
  std::size_t repeats = 5;
  std::vector<std::string> programs;
};

TriageResult triage_with_progress(Store& store, const TriagePlan& plan) {
  ProgressLine line;
  return run_triage(store, plan, [&](std::size_t done, std::size_t total) {
    line.show(fmt::format("{} of {}", done, counted(total, "file")));
  });
}

Json json_of_triage(const TriageResult& result) {
  Json files = Json::array();
  for (const TriagedFile& file : result.files) {
    files.push_back({{"file", file.file.string()},
                     {"result", name_of(file.result)},
                     {"reason", file.reason},
                     {"signatures", file.signatures}});
  }
  return {{"findings", json_of(result.faults)}, {"files", files}};
}

void print_triage(const TriageResult& result) {
  std::size_t failed = 0;
  for (const TriagedFile& file : result.files) {
    if (file.result == TriagedFile::Result::failed) {
      ++failed;
    } else {
      const bool names_file = file.reason.starts_with(file.file.string());
      say(fmt::format("{:<13}{}{}", name_of(file.result),
                      names_file ? "" : file.file.string() + (file.reason.empty() ? "" : ": "),
                      file.reason));
    }
  }
  if (failed < result.files.size() && !result.faults.empty()) say("");
  print_faults(result.faults);
  const auto new_count = std::count_if(result.faults.begin(), result.faults.end(),
                                       [](const RunFinding& fault) { return fault.is_new; });
  say(fmt::format("\n{} of {} failed: {}, {} new.", failed, counted(result.files.size(), "file"),
                  counted(result.faults.size(), "finding"), new_count));
}

int triage_command(const CommonOptions& common, const TriageOptions& options) {
  if (!options.paths.empty() &&
      std::none_of(options.paths.begin(), options.paths.end(),
                   [](const std::string& path) { return std::filesystem::exists(path); })) {
    throw InputError(options.paths.front() + ": no such file or folder");
  }
  Store store(common.home());
  warn_of_unreadable_cases(store);
  TriagePlan plan{{options.paths.begin(), options.paths.end()},
                  common.lineup(),
                  options.repeats,
                  common.job_count(),
                  common.lenient,
                  {options.programs.begin(), options.programs.end()}};
  for (const PlainTarget& target :
       options.programs.empty() ? plan.lineup.plain_targets : std::vector<PlainTarget>())
    plan.programs.push_back(target.folder /
                            (target.program.empty()
                                 ? std::filesystem::path(Words(target.command).next())
                                 : target.program));
  if (options.paths.empty() && std::filesystem::exists(store.home().artifacts()))
    plan.paths.push_back(store.home().artifacts());
  const TriageResult result = triage_with_progress(store, plan);
  for (const TriagedFile& file : result.files) {
    // The home's own artifacts are done with once their failures are in the suite.
    if (options.paths.empty() && file.result == TriagedFile::Result::failed)
      std::filesystem::remove(file.file);
  }
  const ReportFiles report = write_report(store);
  if (common.json) {
    Json json = json_of_triage(result);
    json["report"] = report.html.string();
    print_json(json);
  } else {
    print_triage(result);
    say("Report: " + shown(report.html));
  }
  const bool checked_nothing =
      !result.files.empty() &&
      std::none_of(result.files.begin(), result.files.end(), [](const TriagedFile& file) {
        return file.result <= TriagedFile::Result::passed;
      });
  if (checked_nothing) warn("Nothing was checked: no file could be read and played.");
  return exit_code(is_red(result.faults), checked_nothing || !store.unreadable().empty());
}

}  // namespace

void add_triage_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("triage", "Group artifacts, scenes, crash logs and core dumps: one row a fault",
               "Examples:\n  hullwalk triage crash-* dumps/\n  hullwalk triage --fuzzer "
               "./fuzz-parser artifacts/ logs/ core.1234",
               triage_command);
  sub->add_option("PATH", options.paths, "Files and folders (default: what a killed campaign left)")
      ->type_name("");
  sub->add_option("--repeats", options.repeats,
                  "Tries before an outside subject passes a file (default: 5)")
      ->type_name("N")
      ->check(from_to(1, 1e6));
  add_repeatable(sub, "--program", options.programs, "FILE",
                 "The program of core dumps, if it has moved since");
  line.add_jobs(sub);
  line.add_lenient(sub);
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
