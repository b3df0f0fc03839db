#include "bisect/builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "bisect/objects.hpp"
#include "platform/file_lock.hpp"
#include "platform/process/tool.hpp"
#include "project/source_copy.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"
#include "triage/fuzz_target.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

// Room for the whole matrix twice, and a bisection.
constexpr std::size_t kBuildsKept = 64;
// A younger build may be in use by another command.
constexpr std::chrono::hours kLeastAge{12};
// Written last, so a build that was killed is made again.
constexpr const char* kFinishedMark = ".finished";

void evict_old_builds(const fs::path& builds) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(builds, gone)) {
    if (entry.is_directory(gone)) newest_first.emplace(entry.last_write_time(gone), entry.path());
  }
  std::size_t count = 0;
  for (const auto& [time, folder] : newest_first) {
    if (++count <= kBuildsKept || fs::file_time_type::clock::now() - time < kLeastAge) continue;
    fs::remove(folder / kFinishedMark, gone);
    fs::remove_all(folder, gone);
    fs::remove(folder.string() + ".lock", gone);
  }
}

/// The first line that tells of an error, or else the last.
std::string first_error_in(const std::string& log) {
  constexpr std::size_t kLongest = 300;
  std::istringstream lines(log);
  std::string message_slug;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    message_slug = line;
    const std::string lower = lower_case(line);
    if (lower.find("error:") != std::string::npos || lower.starts_with("cmake error") ||
        lower.find("undefined reference") != std::string::npos)
      break;
  }
  return message_slug.substr(0, kLongest);
}

void take_result(Build& build, const ToolResult& result) {
  if (result.status == 0) return;
  build.status = Build::Status::unbuildable;
  build.log = result.log;
  build.reason = first_error_in(result.log);
  if (build.reason.empty())
    build.reason = fmt::format("the command ended with status {}", result.status);
}

/// Today's subjects and traits, built and started as the file of that commit says, if it has one.
Project project_at(const Project& today, const fs::path& source) {
  Project project = today.moved_to(source);
  try {
    const Project then = Project::load(source / today.file.filename());
    project.build = then.build;
    const auto take_commands = [](auto& ours, const auto& theirs) {
      for (auto& one : ours) {
        const auto same = std::find_if(theirs.begin(), theirs.end(),
                                       [&](const auto& other) { return other.name == one.name; });
        if (same != theirs.end()) one.command = same->command;
      }
    };
    take_commands(project.subjects, then.subjects);
    take_commands(project.targets, then.targets);
  } catch (const InputError&) {
    // The commit is older than the file.
  }
  return project;
}

void add_programs(Build& build, const Project& project, const Toolchain& toolchain,
                  const std::string& variables) {
  const std::string runner = toolchain.runner.empty() ? "" : toolchain.runner + " ";
  const auto add_target = [&](PlainTarget target) {
    target.setup = variables;
    target.command.insert(0, runner);
    target.limits.timeout *= toolchain.slowdown;
    build.targets.emplace(target.name, target);
  };
  for (SubjectSpec spec : project.subjects) {
    if (!spec.fuzzer.empty())
      add_target({own_target(spec, spec.name).program_name(),
                  shell_quoted(spec.fuzzer.string()) + " " +
                      shell_quoted("--traits=" + spec.added_traits()),
                  true, spec.folder, spec.limits});
    spec.command.insert(0, variables + runner);
    spec.limits.timeout *= toolchain.slowdown;
    spec.label =
        spec.name + " in " + (build.cell.name.empty() ? build.cell.text() : build.cell.name);
    build.subjects.emplace(spec.name, spec);
  }
  for (const PlainTarget& target : project.targets) add_target(target);
}

}  // namespace

Builder::Builder(const Matrix& matrix, const Home& home, ProcessLimits limits,
                 Clock::time_point deadline)
    : matrix_(matrix), cache_(home.state() / "matrix"), limits_(limits), deadline_(deadline) {
  for (const std::string& input : matrix.recipe.inputs) {
    if (fs::exists(matrix.recipe.source / input)) continue;
    throw NotSetUp(fmt::format(
        "this command builds from sources, and {} is not there; give --matrix the matrix file of a "
        "checkout",
        (matrix.recipe.source / input).string()));
  }
  fs::create_directories(cache_ / "builds");
  evict_old_builds(cache_ / "builds");
}

std::string Builder::variables(const Cell& cell, const fs::path& source,
                               const fs::path& folder) const {
  if (cell.compiler == kNativeCell && cell.flags.empty()) return {};
  // All are set, so that nothing of the user's environment gets into a cached build.
  std::map<std::string, std::string> all = matrix_.toolchain_of(cell)->env;
  const std::string flags = fmt::format("{}", fmt::join(cell.flags, " "));
  all.insert({{"LDFLAGS", ""}, {"CPPFLAGS", ""}, {"EXE", ""}, {"SYSTEM", ""}});
  for (const char* name : {"CXXFLAGS", "CFLAGS"})
    all[name] += (all[name].empty() ? "" : " ") + flags;
  all["SOURCE"] = (source / "").parent_path().string();
  all["BUILD"] = folder.string();
  all["CACHE"] = cache_.string();
  std::string text = "export";
  for (const auto& [name, value] : all) text += " " + name + "=" + shell_quoted(value);
  return text + "; ";
}

std::string Builder::cache_key(const Cell& cell, const fs::path& source,
                               const std::string& script) const {
  std::string text = variables(cell, {}, {});
  text += run_tool({"/bin/sh", "-c", text + R"([ -z "$CXX" ] || $CXX --version)"}).output;
  text += script;
  if (source.empty()) return digest(text);
  for (const fs::path& file : inputs_of(matrix_.recipe, source))
    text += "\n" + file.lexically_relative(source).string() + " " + digest(read_bytes(file));
  return digest(text);
}

Build Builder::build(const Cell& cell, std::size_t jobs, const fs::path& source) const {
  return build_by("export BATCH=ON\n" + matrix_.recipe.build, cell, jobs,
                  source.empty() ? matrix_.recipe.source : source);
}

Build Builder::build_file_by_file(const Cell& cell, std::size_t jobs) const {
  // A recipe that never batches need not build twice.
  if (matrix_.recipe.build.find("BATCH") == std::string::npos) return build(cell, jobs);
  return build_by("export BATCH=OFF\n" + matrix_.recipe.build, cell, jobs, matrix_.recipe.source);
}

Build Builder::build_by(const std::string& script, const Cell& cell, std::size_t jobs,
                        const fs::path& source) const {
  if (const std::optional<Unavailability> unavailability = why_unavailable(matrix_, cell)) {
    return {cell,
            unavailability->is_impossible ? Build::Status::unbuildable : Build::Status::skipped,
            unavailability->reason};
  }
  if (const std::optional<Project>& project = matrix_.recipe.project) {
    const bool is_disposable = source != matrix_.recipe.source;
    return build_project(cell, is_disposable ? project_at(*project, source) : *project,
                         is_disposable);
  }
  Build build{.cell = cell, .folder = cache_ / "builds" / cache_key(cell, source, script)};
  make_once(build, [&] { make(build, source, fmt::format("export JOBS={}\n{}", jobs, script)); });
  if (build.is_built()) add_subjects(build, source);
  return build;
}

Build Builder::build_project(const Cell& cell, const Project& project, bool is_disposable) const {
  Build build{.cell = cell, .folder = project.folder};
  fs::path folder = project.folder;
  const auto make_in_folder = [&] {
    take_result(build,
                project.moved_to(folder).try_build(variables(cell, folder, folder), deadline_));
  };
  if (is_disposable && cell.name == kNativeCell) {
    make_in_folder();
  } else {
    const SourceFiles files(project.folder, project.inputs);
    build.folder =
        cache_ / "builds" / digest(cache_key(cell, {}, project.build) + files.fingerprint());
    folder = files.folder_in(build.folder);
    make_once(build, [&] {
      files.copy_to(build.folder);
      make_in_folder();
    });
  }
  if (build.is_built())
    add_programs(build, project.moved_to(folder), *matrix_.toolchain_of(cell),
                 variables(cell, folder, folder));
  return build;
}

void Builder::make_once(Build& build, const std::function<void()>& make_in_folder) {
  const FileLock lock(build.folder.string() + ".lock");
  if (fs::exists(build.folder / kFinishedMark))
    return fs::last_write_time(build.folder, fs::file_time_type::clock::now());
  fs::remove_all(build.folder);
  fs::create_directories(build.folder);
  make_in_folder();
  if (build.is_built()) write_atomically(build.folder / kFinishedMark, build.cell.text() + "\n");
}

Build Builder::link(const Cell& cell, const std::vector<fs::path>& objects,
                    const fs::path& folder) const {
  // Plain names, so that the recipe can split the list at spaces.
  std::string names;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const std::string name = std::to_string(i) + objects[i].extension().string();
    fs::create_symlink(objects[i], folder / name);
    names += (i == 0 ? "" : " ") + name;
  }
  Build build{.cell = cell, .folder = folder};
  make(build, matrix_.recipe.source,
       fmt::format("export OBJECTS={}\n{}", shell_quoted(names), matrix_.recipe.link));
  if (build.is_built()) add_subjects(build, matrix_.recipe.source);
  return build;
}

void Builder::make(Build& build, const fs::path& source, const std::string& script) const {
  take_result(build, run_tool({.arguments = {"/bin/sh", "-ec",
                                             variables(build.cell, source, build.folder) +
                                                 "cd \"$BUILD\"; exec 3>&1 1>&2\n" + script}},
                              deadline_));
}

void Builder::add_subjects(Build& build, const fs::path& source) const {
  const Toolchain& toolchain = *matrix_.toolchain_of(build.cell);
  const auto command_for = [&](const std::string& planner) {
    return fmt::format("{}export PLANNER={}; {} {}", variables(build.cell, source, build.folder),
                       shell_quoted(planner), toolchain.runner, matrix_.recipe.run);
  };
  for (const std::string& planner : matrix_.recipe.planners) {
    SubjectSpec spec{.command = command_for(planner), .limits = limits_};
    spec.limits.timeout *= toolchain.slowdown;
    spec.label = fmt::format("{} in {}", planner.empty() ? matrix_.recipe.run : planner,
                             build.cell.name.empty() ? build.cell.text() : build.cell.name);
    spec.serves_our_planner = matrix_.recipe.run.find("hullwalk-subject") != std::string::npos;
    const BuiltinSubject* ours = spec.serves_our_planner ? find_planner(planner) : nullptr;
    if (ours != nullptr && !ours->twin.empty()) spec.twin_command = command_for(ours->twin);
    build.subjects.emplace(planner, std::move(spec));
  }
  build.targets[""] = {.command = toolchain.runner + " " + matrix_.recipe.run,
                       .limits = limits_,
                       .setup = variables(build.cell, source, build.folder)};
}

}  // namespace hullwalk::farm
