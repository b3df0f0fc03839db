#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "cli/options.hpp"

namespace hullwalk::farm {

/// CLI11's own validators print the limits of a double, and take -1 for a huge count.
CLI::Validator from_to(double least, double most);

/// The words of `hullwalk`, and its help.
class CommandLine {
 public:
  CommandLine();

  int run(int argc, char** argv);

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
            common_.subject_words.contains(option->get_single_name()))
          common_.subject_order.push_back(option->get_single_name());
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

  // shared_options.cpp
  void add_subject_options(CLI::App* sub, const std::string& by_default);
  void add_limits(CLI::App* sub);
  void add_lenient(CLI::App* sub);
  void add_jobs(CLI::App* sub);

  // hunting.cpp
  void add_farm();
  void add_scale_out_options(CLI::App* sub);
  void add_measuring_options(CLI::App* sub);
  void add_triage();
  void add_run();
  void add_minimize();
  void add_replay();

  // keeping.cpp
  void add_list();
  void add_show();
  void add_group();
  void add_report();
  void add_corpus();
  void add_merge();

  // crowds.cpp
  void add_match();
  void add_view();
  void add_cut();

  // builds.cpp
  void add_build_options(CLI::App* sub);
  void add_matrix();
  void add_bisect();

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

}  // namespace hullwalk::farm
