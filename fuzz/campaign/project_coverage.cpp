// Coverage of a user's code: the project is built once more, in a copy, with Clang's counters.

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "campaign/source_coverage.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "platform/scratch_folder.hpp"
#include "project/source_copy.hpp"
#include "scene/scene_text.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

// The counters are mapped to their file, so that a process that crashes loses none.
constexpr const char* kCoverageFlags =
    "-fprofile-instr-generate -fcoverage-mapping -mllvm -runtime-counter-relocation";
constexpr std::size_t kScenesForAProcess = 50;

std::vector<Scene> scenes_to_cover(const Store& store, const SubjectSpec& spec) {
  const Traits traits = spec.start().subject->traits();
  std::vector<std::string> texts;
  for (const PassedInput& input : store.passed()) {
    if (input.subject == spec.name) texts.push_back(input.scene);
  }
  for (const auto& files : {corpus_inputs(store.home(), spec.name),
                            files_under(store.home().regressions(), ".scene")}) {
    for (const fs::path& file : files) texts.push_back(read_bytes(file));
  }
  std::vector<Scene> scenes;
  for (const std::string& text : texts) {
    for (Scene& scene : scenes_if_any(text)) {
      if (scene.query_count() > 0 && missing_trait(traits, scene).empty())
        scenes.push_back(std::move(scene));
    }
  }
  return scenes;
}

std::string wire_of(std::span<const Scene> scenes) {
  std::string wire;
  for (const Scene& scene : scenes) wire += to_wire(scene);
  return wire;
}

void cover_subject(const Store& store, const SubjectSpec& spec, const std::string& setup) {
  const std::vector<Scene> scenes = scenes_to_cover(store, spec);
  for (std::size_t first = 0; first < scenes.size(); first += kScenesForAProcess) {
    try {
      run_tool({.arguments = {"/bin/sh", "-c", setup + spec.command},
                .variables = subject_variables(),
                .folder = spec.folder},
               from_now(3 * spec.limits.timeout),
               wire_of(std::span(scenes).subspan(
                   first, std::min(kScenesForAProcess, scenes.size() - first))));
    } catch (const OutOfTime&) {
      // A known hang. What it has reached until then is counted.
    }
  }
}

void cover_target(const Home& home, PlainTarget target, const std::string& setup) {
  target.setup = setup;
  for (const fs::path& file : corpus_inputs(home, target.name))
    target.run(read_bytes(file), target.limits.timeout);
}

std::vector<std::string> instrumented_programs(const fs::path& folder) {
  std::vector<std::string> programs;
  for (const fs::path& file : files_under(folder)) {
    const bool may_run =
        (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    // CMake's checks of the compiler are instrumented too.
    if (!may_run || file.string().find("/CMakeFiles/") != std::string::npos) continue;
    if (run_tool({"llvm-readelf", "--sections", file.string()}).output.find("__llvm_covmap") !=
        std::string::npos)
      programs.push_back("--object=" + file.string());
  }
  return programs;
}

std::vector<FileCoverage> relative_to(const fs::path& root, const fs::path& folder,
                                      std::vector<FileCoverage> files) {
  const auto is_outside = [&](const FileCoverage& one) {
    return (folder / one.file)
        .lexically_normal()
        .lexically_relative(root)
        .string()
        .starts_with("..");
  };
  std::erase_if(files, is_outside);
  for (FileCoverage& one : files)
    one.file = (folder / one.file).lexically_normal().lexically_relative(folder).string();
  return files;
}

std::vector<FileCoverage> coverage_by_command(const Store& store, const Project& project) {
  const ScratchFolder scratch;
  for (const SubjectSpec& spec : project.subjects)
    write_atomically(scratch.path() / spec.name, wire_of(scenes_to_cover(store, spec)));
  const fs::path tracefile = scratch.path() / "coverage.lcov";
  std::vector<std::string> variables = subject_variables();
  variables.insert(variables.end(),
                   {"SCENES=" + scratch.path().string(), "LCOV=" + tracefile.string()});
  const ToolResult result = run_tool({.arguments = {"/bin/sh", "-ec", project.coverage_command},
                                      .variables = variables,
                                      .folder = project.folder},
                                     Clock::time_point::max());
  if (result.status != 0 || !fs::exists(tracefile))
    throw InputError(
        fmt::format("the coverage command ended with status {}, and must write $LCOV:\n{}",
                    result.status, result.log));
  return relative_to(project.folder, project.folder, read_lcov(read_bytes(tracefile)));
}

/// What the project has asked for must work. What was only worth a try is skipped.
[[noreturn]] void give_up(const Project& project, const std::string& cause) {
  if (!project.coverage_build.empty()) throw InputError(cause);
  throw NotSetUp("hullwalk.toml has no [coverage], and " + cause);
}

}  // namespace

std::vector<FileCoverage> project_coverage(const Store& store, const Project& project) {
  if (!project.coverage_command.empty()) return coverage_by_command(store, project);
  if (project.build.empty() && project.coverage_build.empty())
    give_up(project, "the project has no build that Clang could instrument");
  if (!is_present("clang") || !is_present("llvm-cov"))
    give_up(project, "clang and llvm-cov are not installed");

  const ScratchFolder scratch;
  const fs::path root = fs::canonical(scratch.path()) / "tree";
  const SourceFiles files(project.folder, project.inputs);
  files.copy_to(root);
  Project copy = project.moved_to(files.folder_in(root));
  if (!project.coverage_build.empty()) copy.build = project.coverage_build;
  const ToolResult built =
      copy.try_build(fmt::format("export CC=clang CXX=clang++ CFLAGS='{0}' CXXFLAGS='{0}' "
                                 "LDFLAGS=-fprofile-instr-generate LLVM_PROFILE_FILE=/dev/null; ",
                                 kCoverageFlags));
  if (built.status != 0)
    give_up(project, "the build fails with Clang's flags for coverage:\n" + built.log);
  const std::vector<std::string> programs = instrumented_programs(root);
  if (programs.empty())
    give_up(project, "the build makes no program with $CC and $CFLAGS, or $CXX and $CXXFLAGS");

  const fs::path profiles = scratch.path() / "profiles";
  const std::string setup =
      "export LLVM_PROFILE_FILE=" + shell_quoted((profiles / "%m%c.profraw").string()) + "; ";
  for (const SubjectSpec& spec : copy.subjects) cover_subject(store, spec, setup);
  for (const PlainTarget& target : copy.targets) cover_target(store.home(), target, setup);
  if (files_under(profiles).empty())
    give_up(project, "no input has reached an instrumented program; a campaign keeps inputs");
  const std::string merged = (scratch.path() / "all.profdata").string();
  require_tool({"llvm-profdata", "merge", "-o", merged, profiles.string()});
  std::vector<std::string> words{"llvm-cov",      "export",         "-format=lcov",
                                 "-summary-only", "-instr-profile", merged};
  words.insert(words.end(), programs.begin(), programs.end());
  return relative_to(root, copy.folder, read_lcov(require_tool(words)));
}

}  // namespace hullwalk::farm
