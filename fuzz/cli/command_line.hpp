#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>

#include "cli/options.hpp"

namespace hullwalk::farm {

inline constexpr double kHighestSeed = 1.8446744073709552e19;

inline constexpr const char* kBlockedHelp =
    "What is an obstacle in it, such as dark, 1,3-5, layer=walls or 'not 0'";

/// CLI11's own validators print the limits of a double, and take -1 for a huge count.
CLI::Validator from_to(double least, double most);

/// An option that may be given many times, with one value each time.
inline CLI::Option* add_repeatable(CLI::App* sub, const std::string& name,
                                   std::vector<std::string>& values, const std::string& type,
                                   const std::string& help) {
  return sub->add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

/// How long `farm` and `compare` run, and on which scenes.
struct RunSizeOptions {
  double time = 60;
  std::uint64_t paths = 0;
  std::uint64_t min_paths = 0;
  std::optional<std::uint64_t> seed;
};

void add_run_size_options(CLI::App* sub, RunSizeOptions& options);

/// Parses the arguments of `hullwalk` and runs the command that they name.
class CommandLine {
 public:
  CommandLine();

  int run(int argc, char** argv);
  /// One command as a step of another. Throws what the command throws.
  static int run_step(std::vector<std::string> words);
  /// Throws InputError if those words would be refused.
  static void check_step(std::vector<std::string> words);

  /// Registers a command, which returns its exit code or throws InputError. The caller binds its
  /// options to the struct that comes back.
  template <class Options>
  std::pair<CLI::App*, Options&> add(const std::string& name, const std::string& summary,
                                     const std::string& examples,
                                     int (*command)(const CommonOptions&, const Options&)) {
    const auto options = std::make_shared<Options>();
    return {add_subcommand(name, summary, examples,
                           [this, command, options] { return command(common_, *options); }),
            *options};
  }

  // The options that several commands take.
  void add_subject_options(CLI::App* sub, const std::string& by_default);
  void add_traits(CLI::App* sub);
  void add_maps(CLI::App* sub);
  void add_no_build(CLI::App* sub);
  void add_build_options(CLI::App* sub);
  void add_lenient(CLI::App* sub);
  void add_jobs(CLI::App* sub);

 private:
  CLI::App* add_subcommand(const std::string& name, const std::string& summary,
                           const std::string& examples, std::function<int()> run);
  void add_limits(CLI::App* sub);
  void parse_step(std::vector<std::string> words);

  CLI::App app_{"Hullwalk: a fuzzing and regression farm for pathfinders.", "hullwalk"};
  std::function<int()> chosen_;
  CommonOptions common_;
};

#define COMMAND(name) void add_##name##_command(CommandLine& line);
#include "cli/commands.def"
#undef COMMAND

}  // namespace hullwalk::farm
