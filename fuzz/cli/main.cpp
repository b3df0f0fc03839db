// The command line of `hullwalk`: its words and its help.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <string_view>

#include "cli/failure_exit.hpp"
#include "cli/options.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {
namespace {

/// CLI11's own validators print the limits of a double, and take -1 for a huge count.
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

class CommandLine {
 public:
  CommandLine() {
    app_.footer(
        "Exit codes: 0 nothing new, 1 a new failure, 2 bad usage or input.\n"
        "`hullwalk COMMAND --help` tells more.");
    app_.set_version_flag("--version", "hullwalk " HULLWALK_VERSION);
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(28);
    add_farm();
    add_triage();
    add_run();
    add_match();
    add_view();
    add_cut();
    add_minimize();
    add_replay();
    add_list();
    add_show();
    add_group();
    add_report();
    add_corpus();
    add_merge();
    add_matrix();
    add_bisect();
  }

  int run(int argc, char** argv) {
    const bool wants_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      return exit_with(std::string("hullwalk: ") + error.what() + "; see --help", wants_json);
    }
    if (!chosen_) return exit_with(app_.help(), wants_json);
    return run_guarded(chosen_, wants_json);
  }

 private:
  template <class Options>
  CLI::App* add(const std::string& name, const std::string& summary, const std::string& examples,
                int (*command)(const CommonOptions&, const Options&), const Options& options) {
    CLI::App* sub = app_.add_subcommand(name, summary)->footer(examples);
    sub->add_flag("--json", common_.json, "Print one JSON object");
    sub->add_option("--home", common_.home_folder,
                    "Holds regressions/, corpus/ and .hullwalk/ (default: here)")
        ->type_name("DIR");
    sub->callback([this, sub, command, &options] {
      for (const CLI::Option* option : sub->parse_order()) {
        if (option->get_group() == kSubjects &&
            (option->check_lname("subject") || option->check_lname("command"))) {
          common_.subject_order.push_back(option->check_lname("command"));
        }
      }
      chosen_ = [this, command, &options] { return command(common_, options); };
    });
    return sub;
  }

  template <class Value>
  static CLI::Option* repeatable(CLI::App* sub, const std::string& name, std::vector<Value>& values,
                                 const std::string& type, const std::string& help) {
    return sub->add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  }

  void add_subject_options(CLI::App* sub, const std::string& by_default) {
    repeatable(sub, "--subject", common_.planners, "PLANNER",
               planner_names() + " (default: " + by_default + ")")
        ->group(kSubjects);
    repeatable(sub, "--command", common_.commands, "WORDS",
               "A shell command that starts an outside subject")
        ->group(kSubjects);
    add_limits(sub);
    sub->add_flag("--sanitized", common_.sanitized,
                  "Run the planners under ASan, UBSan and assertions")
        ->group(kSubjects);
  }

  void add_limits(CLI::App* sub) {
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

  void add_lenient(CLI::App* sub) {
    sub->add_flag("--lenient", common_.lenient,
                  "Exit 0 on new wrong answers from legacy and walk-float");
  }

  void add_jobs(CLI::App* sub) {
    sub->add_option("--jobs", common_.jobs, "How many at once (default: one a core)")
        ->type_name("N")
        ->check(from_to(1, 1024));
  }

  void add_scale_out_options(CLI::App* sub) {
    const std::string group = "More machines";
    CLI::Option* shard =
        sub->add_option("--shard", farm_.shard, "Run one part of a campaign, in a home of its own")
            ->type_name("I/N")
            ->group(group);
    CLI::Option* hosts =
        sub->add_option("--hosts", farm_.hosts, "Run shards on these ssh logins, one a line")
            ->type_name("FILE")
            ->excludes(shard)
            ->group(group);
    sub->add_option("--remote-program", farm_.remote_program,
                    "hullwalk on the hosts (default: as here)")
        ->type_name("PATH")
        ->needs(hosts)
        ->group(group);
    sub->add_option("--shard-time", farm_.shard_time, "The longest shard (default: 300)")
        ->type_name("SECONDS")
        ->check(from_to(0.1, 1e8))
        ->needs(hosts)
        ->group(group);
  }

  void add_triage() {
    CLI::App* sub =
        add("triage", "Replay, minimize and group artifacts and scenes: one row a fault",
            "Example:\n  hullwalk triage crash-* dumps/", triage_command, triage_);
    sub->add_option("PATH", triage_.paths,
                    "Files and folders (default: what a killed campaign left)")
        ->type_name("");
    sub->add_option("--repeats", triage_.repeats,
                    "Tries before an outside subject passes a file (default: 5)")
        ->type_name("N")
        ->check(from_to(1, 1e6));
    add_jobs(sub);
    add_lenient(sub);
    add_subject_options(sub, "all");
  }

  void add_group() {
    CLI::App* sub =
        add("group", "Merge findings that are one fault, or split one that is two",
            "Examples:\n  hullwalk group merge A B C     B and C count as A from now on\n"
            "  hullwalk group split B         undoes that for B\n"
            "  hullwalk group split A FILE    FILE falls into A, but is another fault",
            group_command, group_);
    sub->add_option("ACTION", group_.action, "merge or split")
        ->type_name("")
        ->required()
        ->check(CLI::IsMember({"merge", "split"}).description(""));
    sub->add_option("CASE", group_.name, "A signature, a part of one, or a case file")
        ->type_name("")
        ->required();
    sub->add_option("MORE", group_.others, "The cases to merge, or the file to split off")
        ->type_name("");
    add_subject_options(sub, "all");
  }

  void add_report() {
    CLI::App* sub =
        add("report", "Write the HTML report, JUnit XML and a Markdown summary",
            "Every campaign, triage and merge ends by doing this.", report_command, report_);
    sub->add_option("-o,--out", report_.out, "The folder (default: .hullwalk/report in the home)")
        ->type_name("DIR");
  }

  void add_corpus() {
    CLI::App* sub = add("corpus", "Count, prune and promote libFuzzer's inputs; measure coverage",
                        "Actions:\n  stats     inputs and the edges that they cover (the default)\n"
                        "  prune     remove grown inputs that add no coverage\n"
                        "  promote   move those that cover new edges into corpus/\n"
                        "  coverage  the engine's lines and branches, by llvm-cov",
                        corpus_command, corpus_);
    sub->add_option("ACTION", corpus_.action, "stats, prune, promote or coverage")
        ->type_name("")
        ->check(CLI::IsMember({"stats", "prune", "promote", "coverage"}).description(""));
    repeatable(sub, "--target", corpus_.targets, "NAME", "Only this target, such as walk");
  }

  void add_merge() {
    CLI::App* sub = add("merge", "Add other homes' cases, corpus and history to this one",
                        "The order does not matter, and merging again changes "
                        "nothing.\n\nExample:\n  hullwalk merge shards/*",
                        merge_command, merge_);
    sub->add_option("HOME", merge_.homes, "The homes to add; they stay as they are")
        ->type_name("")
        ->required();
  }

  void add_match() {
    CLI::App* sub = add("match", "Let eight AI players move a crowd, and check every tick",
                        "After the ticks, the crowd plays on until it has settled.\n\nExample:\n"
                        "  hullwalk match --units 400 --save match.scene --html match.html",
                        match_command, match_);
    CLI::Option* map =
        sub->add_option("--map", match_.map, "A Moving AI map (default: a generated one)")
            ->type_name("FILE");
    sub->add_option("--size", match_.size, "Of the generated map (default: by the units)")
        ->type_name("CELLS")
        ->check(from_to(16, 4096))
        ->excludes(map);
    sub->add_option("--units", match_.units, "Of all players together (default: 200)")
        ->type_name("N")
        ->check(from_to(0, kHighestUnit + 1));
    sub->add_option("--ticks", match_.ticks, "Orders stop after three quarters (default: 2000)")
        ->type_name("N")
        ->check(from_to(0, kMostTicks));
    sub->add_option("--seed", match_.seed, "Fixes the whole match (default: 1)")
        ->type_name("N")
        ->check(from_to(0, 1.8446744073709552e19));
    sub->add_option("--threads", match_.threads, "It changes no result (default: 1)")
        ->type_name("N")
        ->check(from_to(1, 256));
    sub->add_option("--mode", match_.mode, "steering (the default) or bumping")
        ->type_name("MODE")
        ->check(CLI::IsMember({"steering", "bumping"}).description(""));
    sub->add_option("--save", match_.save, "Write the match as a scene")->type_name("OUT");
    sub->add_option("--html", match_.html, "Write a viewer of it")->type_name("OUT");
  }

  void add_view() {
    CLI::App* sub = add("view", "Make a page that plays a crowd's scene",
                        "Example:\n  hullwalk view match.scene", view_command, view_);
    sub->add_option("FILE", view_.file, "A .scene with a crowd")->type_name("")->required();
    sub->add_option("-o,--out", view_.out, "The page (default: FILE's name with .html, here)")
        ->type_name("OUT");
  }

  void add_cut() {
    CLI::App* sub = add("cut", "Cut one tick and unit out of a replay, as a small scene",
                        "Example:\n  hullwalk cut match.scene --tick 840 --unit 17 --out jam.scene",
                        cut_command, cut_);
    sub->add_option("FILE", cut_.file, "A .scene with a crowd")->type_name("")->required();
    sub->add_option("--tick", cut_.tick, "The moment")
        ->type_name("N")
        ->required()
        ->check(from_to(0, 1e15));
    sub->add_option("--unit", cut_.unit, "The unit's number")
        ->type_name("N")
        ->required()
        ->check(from_to(0, kHighestUnit));
    sub->add_option("--reach", cut_.reach, "How much is kept round it (default: 20)")
        ->type_name("CELLS")
        ->check(from_to(4, 4096));
    sub->add_option("-o,--out", cut_.out, "Write the scene here in place of printing it")
        ->type_name("FILE");
  }

  void add_build_options(CLI::App* sub) {
    sub->add_option("--matrix", common_.matrix_file, "The matrix file (default: ci/matrix.toml)")
        ->type_name("FILE");
    add_jobs(sub);
    add_limits(sub);
  }

  void add_matrix() {
    CLI::App* sub = add("matrix", "Build the subject in many ways, and compare its answers",
                        "Examples:\n  hullwalk matrix --list\n"
                        "  hullwalk matrix --cell gcc-O2 --cell gcc-O0-x87 --flips",
                        matrix_command, matrix_);
    repeatable(sub, "--cell", matrix_.cells, "NAME", "Only this cell");
    repeatable(sub, "--subject", matrix_.planners, "PLANNER", "Only this planner");
    repeatable(sub, "--only", matrix_.only, "FILE", "Play this file, and no other scenes");
    sub->add_option("--paths", matrix_.paths, "Generated paths for each planner")
        ->type_name("N")
        ->check(from_to(0, 1e8));
    sub->add_option("--seed", matrix_.seed, "Of the generated scenes")
        ->type_name("N")
        ->check(from_to(0, 1.8446744073709552e19));
    sub->add_flag("--require", matrix_.require, "A cell that cannot run here is an error");
    sub->add_flag("--flips", matrix_.flips,
                  "File scenes that a float planner gets right in one build and wrong in another");
    sub->add_flag("--list", matrix_.list, "Only list the cells, and what each lacks here");
    sub->add_flag("--packages", matrix_.packages, "Only print the packages that they lack");
    add_build_options(sub);
  }

  void add_bisect() {
    CLI::App* sub = add("bisect", "Name the flag, the file or the commit behind a failure",
                        "Examples:\n  hullwalk bisect flags CASE --good gcc-O0-x87 --bad gcc-O2\n"
                        "  hullwalk bisect files CASE --good gcc-O0-x87 --bad gcc-O2\n"
                        "  hullwalk bisect commits CASE --good v1.0 --bad HEAD\n"
                        "  hullwalk bisect commits scenes/ --good v1.0 --bad HEAD --max-length +2%",
                        bisect_command, bisect_);
    sub->add_option("WHAT", bisect_.kind, "flags, files or commits")
        ->type_name("")
        ->required()
        ->check(CLI::IsMember({"flags", "files", "commits"}).description(""));
    sub->add_option("CASE", bisect_.cases, "Cases of the suite, scene files or folders of them")
        ->type_name("")
        ->required();
    sub->add_option("--good", bisect_.good, "A cell, or for commits a revision, that passes")
        ->type_name("END");
    sub->add_option("--bad", bisect_.bad, "One that fails")->type_name("END");
    sub->add_option("--cell", bisect_.cell,
                    "Where commits are built (default: the case's, or the first)")
        ->type_name("NAME");
    sub->add_option("--subject", bisect_.subject,
                    "The planner (default: the case's, or any that turns)")
        ->type_name("PLANNER");
    sub->add_option("--max-length", bisect_.max_length,
                    "Bad is a longer mean path: cells, or +N% over good")
        ->type_name("LIMIT");
    sub->add_option("--max-work", bisect_.max_work,
                    "Bad is more mean work: a count, or +N% over good")
        ->type_name("LIMIT");
    sub->add_flag("--answers", bisect_.answers,
                  "Bad is any answer that differs from the good end's");
    add_build_options(sub);
  }

  void add_farm() {
    CLI::App* sub = add("farm", "Run a campaign: generate, check, minimize and file failures",
                        "Ctrl-C stops early and keeps what was found.\n\nExamples:\n"
                        "  hullwalk farm --time 600 --map maps/arena.map\n"
                        "  hullwalk farm --command 'python3 my_pathfinder.py'",
                        farm_command, farm_);
    sub->add_option("--time", farm_.time, "How long to run (default: 60)")
        ->type_name("SECONDS")
        ->check(from_to(0, 1e8));
    sub->add_option("--paths", farm_.paths, "Stop early after this many paths")
        ->type_name("N")
        ->check(from_to(1, 1e18));
    sub->add_option("--seed", farm_.seed,
                    "Fixes each driver's sequence of scenes (default: random)")
        ->type_name("N")
        ->check(from_to(0, 1.8446744073709552e19));
    add_jobs(sub);
    repeatable(sub, "--map", farm_.maps, "FILE", "Also let the bots play on this Moving AI map");
    repeatable(
        sub, "--driver", farm_.drivers, "NAME",
        "Only puzzles, gates, ai-spam, skirmishes, matches, maps, mutants, libfuzzer or fuzz-NAME");
    add_lenient(sub);
    add_scale_out_options(sub);
    add_subject_options(sub, "all");
  }

  void add_run() {
    CLI::App* sub = add("run", "Answer and check the paths of one file",
                        "Exits 1 on any failure, known or not.\n\nExample:\n"
                        "  hullwalk run bug.scene --subject legacy --svg bug.svg",
                        run_command, run_);
    sub->add_option("FILE", run_.file, "A .scene, or a Moving AI .scen")->type_name("")->required();
    sub->add_option("--svg", run_.svg, "Draw the answers")->type_name("OUT");
    sub->add_flag("--thorough", run_.thorough,
                  "Also try the scene mirrored, shifted, split and so on");
    add_subject_options(sub, std::string(kDefaultPlanner));
  }

  void add_minimize() {
    CLI::App* sub =
        add("minimize", "Shrink a file's first failure, print it and add it to the suite",
            "Example:\n  hullwalk minimize dump.scene --subject walk --out small.scene",
            minimize_command, minimize_);
    sub->add_option("FILE", minimize_.file, "A .scene, or a Moving AI .scen")
        ->type_name("")
        ->required();
    sub->add_option("--invariant", minimize_.invariant,
                    "Take the first failure of this one, such as path.valid")
        ->type_name("ID");
    sub->add_option("-o,--out", minimize_.out, "Write the result here in place of printing it")
        ->type_name("FILE");
    add_lenient(sub);
    add_subject_options(sub, "all");
  }

  void add_replay() {
    CLI::App* sub =
        add("replay", "Run the suite's cases again",
            "Exits 1 on a failure that its case does not list as known.", replay_command, replay_);
    sub->add_option("CASE", replay_.cases,
                    "A signature, a part of one, or a case file (default: all)")
        ->type_name("");
    sub->add_flag("--update", replay_.update, "Rewrite each case's known failures and state");
    add_lenient(sub);
    add_subject_options(sub, "all");
  }

  void add_list() {
    CLI::App* sub =
        add("list", "List the suite's cases, the most urgent first",
            "Example:\n  hullwalk list --state new --state regressed", list_command, list_);
    repeatable(sub, "--state", list_.states, "STATE", "Only new, regressed, flaky, known or fixed")
        ->check(CLI::IsMember({"new", "regressed", "flaky", "known", "fixed"}).description(""));
    sub->add_option("--subject", list_.subject, "Only those found in this subject")
        ->type_name("NAME");
    sub->add_option("--invariant", list_.invariant, "Only this invariant, or an area such as hull")
        ->type_name("ID");
  }

  void add_show() {
    CLI::App* sub =
        add("show", "Show one case: its failure, picture, log and how to run it",
            "Example:\n  hullwalk show legacy-path-valid-through-obstacle", show_command, show_);
    sub->add_option("CASE", show_.name, "A signature, a part of one, or a case file")
        ->type_name("")
        ->required();
    sub->add_option("--svg", show_.svg, "Write the picture here")->type_name("OUT");
  }

  static constexpr const char* kSubjects = "Subjects";

  CLI::App app_{"Hullwalk: a fuzzing and regression farm for pathfinders.", "hullwalk"};
  std::function<int()> chosen_;
  CommonOptions common_;
  FarmOptions farm_;
  RunOptions run_;
  MinimizeOptions minimize_;
  ReplayOptions replay_;
  ListOptions list_;
  ShowOptions show_;
  TriageOptions triage_;
  GroupOptions group_;
  CorpusOptions corpus_;
  ReportOptions report_;
  MergeOptions merge_;
  MatchOptions match_;
  ViewOptions view_;
  CutOptions cut_;
  MatrixOptions matrix_;
  BisectOptions bisect_;
};

}  // namespace
}  // namespace hullwalk::farm

int main(int argc, char** argv) { return hullwalk::farm::CommandLine().run(argc, argv); }
