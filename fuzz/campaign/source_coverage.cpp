#include <algorithm>

#include "campaign/source_coverage.hpp"
#include "platform/process/tool.hpp"
#include "platform/scratch_folder.hpp"
#include "scene/files/scene_file.hpp"
#include "scene/scene_text.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

/// Every scene of a target's corpus that applies, as one stream.
std::string corpus_as_wire(const Home& home, const FuzzTarget& target) {
  std::string wire;
  for (const std::filesystem::path& file : corpus_inputs(home, target.name)) {
    for (const Scene& scene : scenes_if_any(read_bytes(file))) {
      if (missing_trait(find_planner(target.planner)->traits, scene).empty())
        wire += to_wire(scene);
    }
  }
  return wire;
}

}  // namespace

std::vector<FileCoverage> read_lcov(const std::string& text) {
  std::vector<FileCoverage> files;
  for (TextLines lines("lcov", text); lines.advance();) {
    const std::string_view line = lines.line();
    const std::string_view key = line.substr(0, line.find(':'));
    if (key == line) continue;
    const std::string_view value = line.substr(key.size() + 1);
    if (key == "SF") files.push_back({std::string(value)});
    if (files.empty()) continue;
    const std::uint64_t count = Words(value).count(key);
    if (key == "LF") files.back().lines.total = count;
    if (key == "LH") files.back().lines.covered = count;
    if (key == "BRF") files.back().branches.total = count;
    if (key == "BRH") files.back().branches.covered = count;
  }
  return files;
}

std::vector<std::filesystem::path> corpus_inputs(const Home& home, const std::string& target) {
  std::vector<std::filesystem::path> files = files_under(home.corpus() / target);
  for (const std::filesystem::path& file : files_under(home.grown_corpus() / target))
    files.push_back(file);
  return files;
}

std::vector<FileCoverage> engine_coverage(const Home& home) {
  const std::string program = sibling_program("hullwalk-subject-coverage").string();
  if (!std::filesystem::exists(program))
    throw InputError("this build cannot measure coverage; that needs Clang");
  const ScratchFolder scratch;
  const std::string profile = (scratch.path() / "all.profdata").string();
  std::vector<std::string> merge{"llvm-profdata", "merge", "-o", profile};
  const std::string input = (scratch.path() / "input").string();
  for (const FuzzTarget& target : fuzz_targets()) {
    if (target.planner.empty()) continue;
    write_atomically(input, corpus_as_wire(home, target));
    merge.push_back((scratch.path() / (target.name + ".profraw")).string());
    require_tool({"sh", "-c", R"(LLVM_PROFILE_FILE=$1 exec "$2" "$3" <"$4" >/dev/null)", "sh",
                  merge.back(), program, target.planner, input});
  }
  const std::string calls = sibling_program("fuzz-calls-coverage").string();
  merge.push_back((scratch.path() / "calls.profraw").string());
  // With no file at all, libFuzzer would begin to fuzz.
  write_atomically(input, "");
  std::vector<std::string> replay{"env", "LLVM_PROFILE_FILE=" + merge.back(), calls, input};
  for (const std::filesystem::path& file : corpus_inputs(home, "calls"))
    replay.push_back(file.string());
  require_tool(replay);
  require_tool(merge);
  std::vector<FileCoverage> files =
      read_lcov(require_tool({"llvm-cov", "export", "-format=lcov", "-summary-only",
                              "-instr-profile", profile, program, "-object", calls}));
  std::erase_if(files, [](const FileCoverage& one) {
    return one.file.find("/engine/") == std::string::npos;
  });
  for (FileCoverage& one : files) one.file.erase(0, one.file.rfind("/engine/") + 1);
  return files;
}

}  // namespace hullwalk::farm
