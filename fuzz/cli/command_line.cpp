#include "cli/command_line.hpp"

#include <algorithm>
#include <string_view>

#include "cli/failure_exit.hpp"
#include "cli/main.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

constexpr const char* kSubjects = "Subjects";

}  // namespace

CLI::Validator from_to(double least, double most) {
  const std::string range =
      "from " + CLI::detail::to_string(least) + " to " + CLI::detail::to_string(most);
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return fits ? "" : "must be a number " + range + ", not '" + text + "'";
          },
          ""};
}

void add_run_size_options(CLI::App* sub, RunSizeOptions& options) {
  sub->add_option("--time", options.time, "How long to run (default: 60)")
      ->type_name("SECONDS")
      ->check(from_to(0, 1e8));
  sub->add_option("--paths", options.paths, "Stop early after this many paths")
      ->type_name("N")
      ->check(from_to(1, 1e18));
  sub->add_option("--min-paths", options.min_paths, "Exit 2 if fewer were checked")
      ->type_name("N")
      ->check(from_to(0, 1e18));
  sub->add_option("--seed", options.seed,
                  "Fixes each driver's sequence of scenes (default: random)")
      ->type_name("N")
      ->check(from_to(0, kHighestSeed));
}

CommandLine::CommandLine() {
  app_.footer(
      "Exit codes: 0 nothing new, 1 a new failure, 2 bad usage or input, or too little checked.\n"
      "`hullwalk COMMAND --help` tells more.");
  app_.set_version_flag("--version", "hullwalk " HULLWALK_VERSION);
  app_.require_subcommand(0, 1);
  app_.get_formatter()->column_width(28);
#define COMMAND(name) add_##name##_command(*this);
#include "cli/commands.def"
#undef COMMAND
}

CLI::App* CommandLine::add_subcommand(const std::string& name, const std::string& summary,
                                      const std::string& examples, std::function<int()> run) {
  CLI::App* sub = app_.add_subcommand(name, summary)->footer(examples);
  sub->add_flag("--json", common_.json, "Print one JSON object");
  sub->add_option("--home", common_.home_folder,
                  "Holds hullwalk.toml, regressions/ and corpus/ (default: here)")
      ->type_name("DIR");
  sub->callback([this, sub, run = std::move(run)] {
    for (const CLI::Option* option : sub->parse_order()) {
      if (option->get_group() == kSubjects &&
          common_.subject_words.contains(option->get_single_name()))
        common_.subject_order.push_back(option->get_single_name());
    }
    chosen_ = run;
  });
  return sub;
}

void CommandLine::add_subject_options(CLI::App* sub, const std::string& by_default) {
  std::string names = planner_names();
  for (const BuiltinSubject& entry : builtin_subjects()) {
    if (!entry.is_planner()) names += ", " + entry.name;
  }
  add_repeatable(
      sub, "--subject", common_.subject_words["subject"], "NAME",
      "One of hullwalk.toml, or " + names + " (default: the project's, or else " + by_default + ")")
      ->group(kSubjects);
  add_repeatable(sub, "--command", common_.subject_words["command"], "WORDS",
                 "A shell command that starts an outside subject")
      ->group(kSubjects);
  add_repeatable(sub, "--fuzzer", common_.subject_words["fuzzer"], "PROGRAM",
                 "A libFuzzer target, or the words of an AFL-style program, as in './parse @@'")
      ->group(kSubjects);
  sub->add_option("--cwd", common_.start_folder, "Where those two start (default: here)")
      ->type_name("DIR")
      ->group(kSubjects);
  add_no_build(sub);
  add_traits(sub);
  add_limits(sub);
  sub->add_flag("--sanitized", common_.sanitized,
                "Run the planners under ASan, UBSan and assertions")
      ->group(kSubjects);
}

void CommandLine::add_traits(CLI::App* sub) {
  add_repeatable(sub, "--traits", common_.trait_words, "WORDS",
                 "Add these traits to each subject's own, as in 'moves=8 optimal=1'")
      ->group(kSubjects);
}

void CommandLine::add_no_build(CLI::App* sub) {
  sub->add_flag("--no-build", common_.skips_build, "Do not run the project's build first")
      ->group(kSubjects);
}

void CommandLine::add_maps(CLI::App* sub) {
  add_repeatable(sub, "--map", common_.map_files, "FILE",
                 "Also let the bots play on this map: Moving AI, PNG, PGM, Tiled or CSV");
  sub->add_option("--blocked", common_.blocked, kBlockedHelp)->type_name("WORDS")->needs("--map");
}

void CommandLine::add_limits(CLI::App* sub) {
  sub->add_option("--timeout", common_.timeout, "Silence for this long is a hang (default: 10)")
      ->type_name("SECONDS")
      ->check(from_to(0.001, 86400))
      ->group(kSubjects);
  sub->add_option("--memory", common_.memory_mb,
                  "Using more is a crash; 0 for no limit (default: 2048)")
      ->type_name("MB")
      ->check(from_to(0, 1e9))
      ->group(kSubjects);
}

void CommandLine::add_lenient(CLI::App* sub) {
  sub->add_flag("--lenient", common_.lenient,
                "Exit 0 on new wrong answers from legacy and walk-float");
}

void CommandLine::add_jobs(CLI::App* sub) {
  sub->add_option("--jobs", common_.jobs, "How many at once (default: one a core)")
      ->type_name("N")
      ->check(from_to(1, 1024));
}

void CommandLine::add_build_options(CLI::App* sub) {
  sub->add_option("--matrix", common_.matrix_file,
                  "The matrix file (default: the project's, or ci/matrix.toml)")
      ->type_name("FILE");
  add_jobs(sub);
  add_limits(sub);
}

int CommandLine::run(int argc, char** argv) {
  const bool wants_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  try {
    app_.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app_.exit(error);
    return exit_with(std::string("hullwalk: ") + error.what() + "; see --help", wants_json);
  }
  if (!chosen_) return exit_with(app_.help(), wants_json);
  return run_guarded(chosen_, common_);
}

void CommandLine::parse_step(std::vector<std::string> words) {
  // CLI11 takes them from the back.
  std::reverse(words.begin(), words.end());
  try {
    app_.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string("hullwalk: ") + error.what() + "; see --help");
  }
}

void CommandLine::check_step(std::vector<std::string> words) {
  CommandLine().parse_step(std::move(words));
}

int CommandLine::run_step(std::vector<std::string> words) {
  CommandLine line;
  line.parse_step(std::move(words));
  return line.chosen_();
}

int run_hullwalk(int argc, char** argv) { return CommandLine().run(argc, argv); }

}  // namespace hullwalk::farm
