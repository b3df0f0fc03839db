#include <fmt/format.h>

#include "campaign/corpus.hpp"
#include "campaign/source_coverage.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

struct CorpusOptions {
  std::string action = "stats";
  std::vector<std::string> targets;
};

std::vector<CorpusTarget> chosen_targets(const Lineup& lineup,
                                         const std::vector<std::string>& names) {
  std::vector<CorpusTarget> targets = corpus_targets(lineup);
  for (const FuzzTarget& target :
       lineup.with_our_targets ? std::vector<FuzzTarget>() : fuzz_targets()) {
    const auto serves = [&](const SubjectSpec& spec) {
      return !spec.planner.empty() && spec.planner == target.planner;
    };
    if (std::any_of(lineup.subjects.begin(), lineup.subjects.end(), serves))
      targets.push_back(corpus_target(target));
  }
  if (targets.empty())
    throw NotSetUp(
        "no subject or target here is a libFuzzer program, so none has a corpus to tend");
  std::string all;
  for (const CorpusTarget& target : targets) all += (all.empty() ? "" : ", ") + target.name;
  std::vector<CorpusTarget> named;
  for (const std::string& name : names) {
    const auto found = std::find_if(targets.begin(), targets.end(), [&](const CorpusTarget& one) {
      return one.name == name || "fuzz-" + one.name == name;
    });
    const FuzzTarget* ours = find_fuzz_target(name.starts_with("fuzz-") ? name : "fuzz-" + name);
    if (found == targets.end() && ours == nullptr)
      throw InputError(fmt::format("there is no target {}; choose from {}", in_quotes(name), all));
    named.push_back(found != targets.end() ? *found : corpus_target(*ours));
  }
  return names.empty() ? targets : named;
}

Json json_of_stats(const CorpusStats& stats) {
  return {{"seeds", stats.seeds},
          {"grown", stats.grown},
          {"bytes", stats.bytes},
          {"edges", stats.edges}};
}

Json json_of_share(const Share& share) {
  return {{"covered", share.covered}, {"total", share.total}};
}

std::string change(std::uint64_t before, std::uint64_t after) {
  return before == after ? with_commas(after) : with_commas(before) + " -> " + with_commas(after);
}

std::string share_text(const Share& share) {
  return share.total == 0 ? "-" : fmt::format("{:.1f}% of {}", share.percent(), share.total);
}

int tend_corpus(const CommonOptions& common, const CorpusOptions& options) {
  const Home home = common.home();
  const std::size_t artifacts = files_under(home.artifacts()).size();
  Json targets = Json::array();
  std::vector<std::vector<std::string>> rows{{"TARGET", "SEEDS", "GROWN", "BYTES", "EDGES"}};
  ProgressLine progress;
  for (const CorpusTarget& target : chosen_targets(common.lineup(), options.targets)) {
    progress.show(target.name);
    const CorpusStats before = corpus_stats(home, target);
    if (options.action == "prune") prune_corpus(home, target);
    if (options.action == "promote") promote_corpus(home, target);
    const CorpusStats after =
        before.grown == 0 || options.action == "stats" ? before : corpus_stats(home, target);
    Json& json = targets.emplace_back(json_of_stats(after));
    json.update({{"target", target.name}, {"before", json_of_stats(before)}});
    rows.push_back({target.name, change(before.seeds, after.seeds),
                    change(before.grown, after.grown), change(before.bytes, after.bytes),
                    change(before.edges, after.edges)});
  }
  progress.clear();
  if (common.json) {
    print_json({{"targets", targets}});
  } else {
    print_table(rows);
  }
  if (files_under(home.artifacts()).size() == artifacts) return kExitNothingNew;
  warn("An input of the corpus stops its target. `hullwalk triage` will file it.");
  return kExitNewFailure;
}

std::vector<FileCoverage> coverage_of(const Store& store, const CommonOptions& common) {
  const Lineup lineup = common.lineup();
  const auto is_a_planner = [](const SubjectSpec& spec) { return !spec.planner.empty(); };
  if (std::any_of(lineup.subjects.begin(), lineup.subjects.end(), is_a_planner))
    return engine_coverage(store.home());
  const std::optional<Project>& project = common.project();
  if (!project) throw NotSetUp("only a hullwalk.toml can say how to build a subject for coverage");
  return project_coverage(store, *project);
}

int measure_coverage(const CommonOptions& common) {
  Store store(common.home());
  Run run = Run::begin("coverage", store.home().root);
  Json files = Json::array();
  std::vector<std::vector<std::string>> rows{{"FILE", "LINES", "BRANCHES"}};
  for (const FileCoverage& file : coverage_of(store, common)) {
    run.lines += file.lines;
    run.branches += file.branches;
    files.push_back({{"file", file.file},
                     {"lines", json_of_share(file.lines)},
                     {"branches", json_of_share(file.branches)}});
    rows.push_back({file.file, share_text(file.lines), share_text(file.branches)});
  }
  store.save_run(run);
  rows.push_back({"all", share_text(run.lines), share_text(run.branches)});
  if (common.json) {
    print_json({{"lines", json_of_share(run.lines)},
                {"branches", json_of_share(run.branches)},
                {"files", files}});
  } else {
    print_table(rows);
  }
  return kExitNothingNew;
}

int corpus_command(const CommonOptions& common, const CorpusOptions& options) {
  return options.action == "coverage" ? measure_coverage(common) : tend_corpus(common, options);
}

}  // namespace

void add_corpus_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("corpus", "Count, prune and promote libFuzzer's inputs; measure coverage",
               "Actions:\n  stats     inputs and the edges that they cover (the default)\n"
               "  prune     remove grown inputs that add no coverage\n"
               "  promote   move those that cover new edges into corpus/\n"
               "  coverage  the lines and branches of the project, or of the engine",
               corpus_command);
  sub->add_option("ACTION", options.action, "stats, prune, promote or coverage")
      ->type_name("")
      ->check(CLI::IsMember({"stats", "prune", "promote", "coverage"}).description(""));
  add_repeatable(sub, "--target", options.targets, "NAME", "Only this target, such as walk");
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
