#include "cli/grammar/command_line.hpp"

#include <algorithm>
#include <string_view>

#include "cli/failure_exit.hpp"

namespace hullwalk::farm {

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

CommandLine::CommandLine() {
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

int CommandLine::run(int argc, char** argv) {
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

}  // namespace hullwalk::farm
