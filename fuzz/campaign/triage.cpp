#include "campaign/triage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "campaign/artifacts.hpp"
#include "campaign/crash_groups.hpp"
#include "campaign/passed_sample.hpp"
#include "scene/scene_text.hpp"
#include "triage/crashes/debugger.hpp"
#include "triage/fuzz_target.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

// Two failures of one kind in one file may still be two faults.
constexpr int kMostOfAKindInAFile = 3;

bool is_named_like_an_artifact(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 5> kPrefixes{"crash-", "leak-", "timeout-", "oom-",
                                                      "slow-unit-"};
  const std::string name = file.filename().string();
  return !file.has_extension() &&
         std::any_of(kPrefixes.begin(), kPrefixes.end(), [&](std::string_view prefix) {
           return name.find(prefix) != std::string::npos;
         });
}

bool is_named_by_afl(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  return name.starts_with("id:") || name.starts_with("id_");
}

/// Inputs go first, since a case with an input is worth more, and core dumps tell the least.
enum class FileKind : std::uint8_t { input, log, core };

FileKind kind_of_file(const std::filesystem::path& file) {
  try {
    if (is_core_dump(file)) return FileKind::core;
    const bool is_input =
        is_named_like_an_artifact(file) || is_named_by_afl(file) || file.extension() == ".scene";
    return !is_input && !read_crash_reports(read_bytes(file)).empty() ? FileKind::log
                                                                      : FileKind::input;
  } catch (const InputError&) {
    return FileKind::input;
  }
}

void triage_trace(FindingCollector& collector, CrashGroups& crashes, const TriagePlan& plan,
                  FileKind kind, TriagedFile& row) {
  row.result = TriagedFile::Result::unreadable;
  std::vector<CrashReport> reports;
  try {
    reports = read_crash_reports(kind == FileKind::core ? trace_of_core(row.file, plan.programs)
                                                        : read_bytes(row.file));
  } catch (const InputError& error) {
    row.reason = error.what();
    return;
  }
  if (reports.empty())
    row.reason =
        "gdb finds no function's name in it; its program must be the very build that crashed, with "
        "its symbols";
  for (const CrashReport& report : reports) {
    row.result = TriagedFile::Result::failed;
    row.signatures.insert(collector.once(digest(row.file.filename().string() + report.text),
                                         [&] { return crashes.file_report(report); }));
  }
}

/// One file on its way through triage.
class FileTriage {
 public:
  FileTriage(FindingCollector& collector, CrashGroups& crashes, PassedSample& passed,
             const TriagePlan& plan, const std::vector<FuzzTarget>& targets, TriagedFile& row)
      : collector_(collector),
        crashes_(crashes),
        passed_(passed),
        plan_(plan),
        targets_(targets),
        row_(row) {}

  void run() {
    std::vector<Scene> scenes;
    try {
      scenes = load_scenes(row_.file).scenes;
    } catch (const InputError& error) {
      row_.reason = error.what();
    }
    const bool is_artifact =
        is_named_like_an_artifact(row_.file) && std::filesystem::is_regular_file(row_.file);
    if (!scenes.empty()) row_.reason = "it has no query";
    try {
      for (const Scene& scene : scenes) {
        for (const SubjectSpec& spec : plan_.lineup.subjects)
          examine(is_artifact ? sanitized_if_it_crashes(spec, scene) : spec, scene);
      }
    } catch (const LimitError& error) {
      row_.reason = error.what();
    }
    if (is_artifact) examine_in_targets();
    const bool is_for_subjects =
        !plan_.lineup.subjects.empty() && !is_artifact &&
        (!scenes.empty() || row_.file.extension().string().starts_with(".scen"));
    if (!is_explained_ && !is_for_subjects) examine_in_plain_targets();
    if (!row_.signatures.empty()) {
      row_.result = TriagedFile::Result::failed;
    } else if (has_run_) {
      row_.result = TriagedFile::Result::passed;
    } else {
      row_.result =
          scenes.empty() ? TriagedFile::Result::unreadable : TriagedFile::Result::inapplicable;
    }
    if (row_.result <= TriagedFile::Result::passed) row_.reason.clear();
  }

 private:
  void examine_in_plain_targets() {
    if (plan_.lineup.plain_targets.empty() || !std::filesystem::is_regular_file(row_.file)) return;
    const std::string bytes = read_bytes(row_.file);
    for (const PlainTarget& target : plan_.lineup.plain_targets) {
      has_run_ = true;
      const std::string key = digest(target.name + " " + bytes);
      const std::string signature =
          crashes_.file_input(target, bytes, collector_.has_triaged(key) ? 0 : 1);
      if (signature.empty()) continue;
      collector_.once(key, [&] { return std::string(signature); });
      row_.signatures.insert(signature);
    }
  }

  /// What stopped a libFuzzer target may show only in the target itself.
  void examine_in_targets() {
    const std::string bytes = read_bytes(row_.file);
    for (const FuzzTarget& target : targets_) {
      if (is_explained_ || !target.is_built() || !target.runs_by_default()) continue;
      const ProcessLimits& limits = plan_.lineup.subjects.front().limits;
      const MaybeFailure failure = target.run(bytes, limits);
      if (!failure) continue;
      is_explained_ = true;
      row_.signatures.insert(collector_.once(digest(target.name + failure->witness + bytes), [&] {
        return collector_.file(target.investigate(bytes, limits, collector_.minimizing_deadline())
                                   .value_or(target.unrepeated(bytes, *failure)));
      }));
    }
  }

  void examine(const SubjectSpec& spec, const Scene& scene) {
    // The engine's planners give the same answer every time.
    const std::size_t repeats = spec.planner.empty() ? plan_.repeats : 1;
    for (std::size_t attempt = 0; attempt < repeats; ++attempt) {
      const Checker checker(spec.start_strictly());
      const Subject& subject = checker.subject();
      if (const std::string missing = missing_trait(subject.traits(), scene); !missing.empty()) {
        row_.reason = fmt::format("{} lacks the trait {}", subject.name(), missing);
        return;
      }
      // The variants are a second net, for what the direct oracles let through.
      PlayedScene played = play_scene(checker, scene, CheckDepth::direct);
      has_run_ = has_run_ || played.verdict.paths > 0;
      if (played.verdict.failures.empty() && attempt + 1 < repeats) continue;
      if (played.verdict.failures.empty())
        played = play_scene(checker, scene, CheckDepth::thorough);
      passed_.mark_regressions(subject.name(), scene, played);
      file_failures(spec, subject, scene, played.verdict);
      passed_.record(subject.name(), "triage", scene, played);
      return;
    }
  }

  void file_failures(const SubjectSpec& spec, const Subject& subject, const Scene& scene,
                     const Verdict& verdict) {
    const std::string input = digest(to_text(scene));
    std::map<std::string, int> seen;
    for (const Failure& failure : verdict.failures) {
      const std::string kind =
          fmt::format("{} {} {} {}", input, subject.name(), failure.invariant, failure.witness);
      const auto take = [&] { return collector_.take(spec, subject, {scene, failure}); };
      if (failure.passed_at) {
        row_.signatures.insert(take());
        continue;
      }
      ++seen[kind];
      if (++seen[kind + std::string(failure.truth) + "."] > kMostOfAKindInAFile) continue;
      is_explained_ = is_explained_ || !is_expected_failure(subject.name(), failure.invariant);
      row_.signatures.insert(collector_.once(digest(fmt::format("{} {}", kind, seen[kind])), take));
    }
  }

  FindingCollector& collector_;
  CrashGroups& crashes_;
  PassedSample& passed_;
  const TriagePlan& plan_;
  const std::vector<FuzzTarget>& targets_;
  TriagedFile& row_;
  bool has_run_ = false;
  bool is_explained_ = false;
};

std::vector<TriagedFile> list_files(const std::vector<std::filesystem::path>& paths) {
  std::set<std::filesystem::path> seen;
  std::vector<TriagedFile> files;
  for (const std::filesystem::path& path : paths) {
    std::error_code unreadable;
    for (const auto& file :
         std::filesystem::is_directory(path, unreadable) ? files_under(path) : std::vector{path}) {
      // AFL leaves these instructions among its crashes.
      const bool is_afl_notes =
          file.filename() == "README.txt" && file.parent_path().filename() == "crashes";
      if (!is_afl_notes && seen.insert(file.lexically_normal()).second) files.push_back({file});
    }
  }
  return files;
}

}  // namespace

std::string_view name_of(TriagedFile::Result result) {
  constexpr std::array<std::string_view, 5> kNames{"failed", "passed", "inapplicable", "unreadable",
                                                   "not-reached"};
  return kNames[static_cast<std::size_t>(result)];
}

TriageResult run_triage(Store& store, const TriagePlan& plan,
                        const std::function<void(std::size_t, std::size_t)>& show_progress) {
  const std::vector<FuzzTarget> targets = targets_for(
      plan.lineup.subjects, greet_subjects(plan.lineup.subjects), plan.lineup.with_our_targets);
  TriageResult result{list_files(plan.paths), {}};
  Run run = Run::begin("triage", store.home().root);
  run.is_lenient = plan.lenient;
  FindingCollector collector(store, run);
  PassedSample passed(store, run.started);
  CrashGroups crashes(collector, plan.lineup.plain_targets);
  std::exception_ptr error;
  try {
    std::map<FileKind, std::vector<TriagedFile*>> by_kind;
    for (TriagedFile& row : result.files) by_kind[kind_of_file(row.file)].push_back(&row);
    std::size_t finished = 0;
    for (const auto& entry : by_kind) {
      const auto triage = [&](std::size_t i) {
        TriagedFile& row = *entry.second[i];
        if (entry.first != FileKind::input)
          return triage_trace(collector, crashes, plan, entry.first, row);
        FileTriage(collector, crashes, passed, plan, targets, row).run();
      };
      for_each_in_parallel(entry.second.size(), plan.jobs, triage, [&](std::size_t done) {
        if (show_progress) show_progress(finished + done, result.files.size());
      });
      finished += entry.second.size();
    }
  } catch (const Interrupted&) {
    // The files not reached say so.
  } catch (...) {
    error = std::current_exception();
  }
  if (collector.has_news()) collector.save({});
  if (error) std::rethrow_exception(error);
  passed.save(store);

  std::map<std::string, std::uint64_t> files_showing;
  for (const TriagedFile& file : result.files) {
    for (const std::string& signature : file.signatures) ++files_showing[signature];
  }
  result.faults = collector.faults();
  for (RunFinding& fault : result.faults) fault.count = files_showing[fault.finding.signature];
  return result;
}

}  // namespace hullwalk::farm
