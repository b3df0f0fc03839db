#include "campaign/corpus.hpp"

#include <fmt/format.h>
#include <set>
#include <utility>

#include "platform/files.hpp"
#include "platform/process/tool.hpp"
#include "platform/scratch_folder.hpp"
#include "scene/words.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

/// libFuzzer's merge hands its own command line to a shell, unquoted. So it gets numbered links,
/// and never sees a path that the user chose.
ToolResult run_target(const Home& home, const CorpusTarget& target,
                      std::vector<std::string> arguments, const std::vector<fs::path>& folders) {
  if (!fs::exists(target.program))
    throw InputError(target.folder.empty() ? "this build has no libFuzzer targets; they need Clang"
                                           : target.program.string() + ": no such program");
  fs::create_directories(home.artifacts());
  const Home here{target.folder.empty() ? home.root : target.folder};
  fs::create_directories(here.state());
  const ScratchFolder links(here.state());
  auto link = [&, count = 0](const fs::path& place) mutable {
    const fs::path name = links.path() / std::to_string(++count);
    fs::create_symlink(place, name);
    return "./" + name.lexically_relative(here.root).string();
  };
  // Our targets tell by their file's name which planner they serve.
  const std::string program = target.folder.empty() ? link(target.program.parent_path()) + "/" +
                                                          target.program.filename().string()
                                                    : link(target.program);
  arguments.insert(arguments.begin(),
                   {program, "-timeout=10", "-artifact_prefix=" + link(home.artifacts()) + "/"});
  if (!target.traits.empty())
    arguments.push_back(fmt::format("--traits={}", fmt::join(parts_of(target.traits, ' '), ",")));
  for (const fs::path& folder : folders) {
    if (fs::is_directory(folder)) arguments.push_back(link(folder) + "/");
  }
  return run_tool({.arguments = arguments, .folder = here.root}, Clock::time_point::max());
}

/// Zero if an input stops the target.
std::uint64_t edges_covered(const Home& home, const CorpusTarget& target,
                            const std::vector<fs::path>& folders) {
  const ToolResult result = run_target(home, target, {"-runs=0", "-entropic=0"}, folders);
  return result.status == 0 ? last_number_after(result.log, " cov:") : 0;
}

/// Takes the inputs that stop the target out of the grown corpus, now that they are artifacts. A
/// merge would drop them without a word.
void set_aside_failing(const Home& home, const CorpusTarget& target) {
  const fs::path grown = home.grown_corpus() / target.name;
  for (bool removed = true;
       removed && !files_under(grown).empty() && edges_covered(home, target, {grown}) == 0;) {
    std::set<std::string> artifacts;
    for (const fs::path& file : files_under(home.artifacts()))
      artifacts.insert(digest(read_bytes(file)));
    removed = false;
    for (const fs::path& file : files_under(grown)) {
      if (artifacts.contains(digest(read_bytes(file)))) removed = fs::remove(file);
    }
  }
}

struct Partition {
  std::vector<fs::path> useful;
  std::vector<fs::path> spare;
};

/// Sorts the grown inputs by whether libFuzzer's merge wants them on top of the seeds. Those that a
/// running campaign adds meanwhile are in neither list.
Partition sift(const Home& home, const CorpusTarget& target, bool counts_matter) {
  set_aside_failing(home, target);
  const std::vector<fs::path> grown = files_under(home.grown_corpus() / target.name);
  if (grown.empty()) return {};
  const ScratchFolder kept(home.state());
  std::set<std::string> seeds;
  for (const fs::path& seed : files_under(home.corpus() / target.name)) {
    const std::string name = digest(read_bytes(seed));
    if (seeds.insert(name).second) fs::copy_file(seed, kept.path() / name);
  }
  using Words = std::vector<std::string>;
  const ToolResult merge =
      run_target(home, target,
                 counts_matter ? Words{"-merge=1"}
                               : Words{"-set_cover_merge=1", "-use_counters=0", "--edges-only"},
                 {kept.path(), home.grown_corpus() / target.name});
  // A merge that went wrong still exits 0, and would have every input removed.
  if (merge.status != 0 || merge.log.find("MERGE-OUTER: successful") == std::string::npos)
    throw InputError(target.program.string() + " could not merge its corpus:\n" + merge.log);
  std::set<std::string> wanted;
  for (const fs::path& file : files_under(kept.path())) wanted.insert(digest(read_bytes(file)));

  Partition sifted;
  for (const fs::path& file : grown) {
    const std::string name = digest(read_bytes(file));
    (wanted.erase(name) != 0 && !seeds.contains(name) ? sifted.useful : sifted.spare)
        .push_back(file);
  }
  return sifted;
}

}  // namespace

CorpusTarget corpus_target(const FuzzTarget& target) {
  return {target.name, target.program(), target.more_traits, target.folder,
          !target.planner.empty()};
}

std::vector<CorpusTarget> corpus_targets(const Lineup& lineup) {
  std::vector<CorpusTarget> targets;
  for (const FuzzTarget& target :
       targets_for(lineup.subjects, greet_subjects(lineup.subjects), lineup.with_our_targets)) {
    if (target.runs_by_default()) targets.push_back(corpus_target(target));
  }
  for (const PlainTarget& target : lineup.plain_targets) {
    if (target.is_libfuzzer)
      targets.push_back({target.name, target.folder / target.program, "", target.folder});
  }
  return targets;
}

CorpusStats corpus_stats(const Home& home, const CorpusTarget& target) {
  CorpusStats stats;
  const std::vector<fs::path> folders{home.grown_corpus() / target.name,
                                      home.corpus() / target.name};
  for (const auto& [folder, count] :
       {std::pair(folders[0], &stats.grown), std::pair(folders[1], &stats.seeds)}) {
    for (const fs::path& file : files_under(folder)) {
      ++*count;
      stats.bytes += fs::file_size(file);
    }
  }
  if (stats.seeds + stats.grown == 0) return stats;
  stats.edges = edges_covered(home, target, folders);
  return stats;
}

void prune_corpus(const Home& home, const CorpusTarget& target) {
  for (const fs::path& file : sift(home, target, true).spare) fs::remove(file);
}

void promote_corpus(const Home& home, const CorpusTarget& target) {
  for (const fs::path& file : sift(home, target, false).useful) {
    const std::string bytes = read_bytes(file);
    write_atomically(
        home.corpus() / target.name / (digest(bytes) + (target.takes_scenes ? ".scene" : "")),
        bytes);
    fs::remove(file);
  }
}

}  // namespace hullwalk::farm
