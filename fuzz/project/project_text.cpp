#include "project/project_text.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

namespace hullwalk::farm {
namespace {

std::string setting(std::string_view key, const std::string& text) {
  std::ostringstream line;
  line << key << " = " << toml::value<std::string>(text) << '\n';
  return line.str();
}

std::string from_the_folder(const Project& project, const std::filesystem::path& file) {
  return std::filesystem::absolute(file)
      .lexically_normal()
      .lexically_proximate(project.folder)
      .string();
}

}  // namespace

std::string starter_text(const Project& project) {
  std::string text = fmt::format(
      "# Hullwalk's project file. Commands run in this folder, and paths start here.\n"
      "version = {}\n\n"
      "# Runs before the subjects start, and for each commit of a bisection. If it uses $CC and "
      "$CFLAGS,\n"
      "# or $CXX and $CXXFLAGS, it also serves for coverage and the build matrix.\n{}\n"
      "# Reads each new, regressed or fixed finding as one JSON object.\n{}",
      kProjectVersion,
      project.build.empty() ? "# build = 'make'\n" : setting("build", project.build),
      project.notify.empty() ? "# notify = 'sh tools/notify'\n"
                             : setting("notify", project.notify));
  if (project.limits.timeout != ProcessLimits().timeout)
    text += fmt::format("timeout = {}\n", project.limits.timeout.count());
  if (project.limits.memory_mb != ProcessLimits().memory_mb)
    text += fmt::format("memory = {}\n", project.limits.memory_mb);
  for (const SubjectSpec& spec : project.subjects) {
    text += fmt::format("\n[subjects.{}]\n", spec.name);
    text += spec.fuzzer.empty() ? setting("command", spec.command)
                                : setting("fuzzer", from_the_folder(project, spec.fuzzer));
    text +=
        "# Added to its greeting. `hullwalk probe` shows the evidence; remove what you do not "
        "mean.\n" +
        setting("traits", spec.project_traits);
  }
  for (const PlainTarget& target : project.targets) {
    text += fmt::format("\n[targets.{}]\n", target.name);
    const std::string program = from_the_folder(project, target.program);
    text += target.is_libfuzzer
                ? setting("fuzzer", program)
                : setting("command",
                          target.program.empty() ? target.command : shell_quoted("./" + program));
  }
  if (project.targets.empty())
    text +=
        "\n# A plain libFuzzer target. For an AFL-style program, write: command = './parse @@'\n# "
        "[targets.parser]\n# fuzzer = 'build/fuzz-parser'\n";
  for (const MapFile& map : project.maps)
    text += "\n[[maps]]\n" + setting("file", from_the_folder(project, map.path)) +
            (map.blocked.empty() ? "" : setting("blocked", map.blocked));
  if (project.maps.empty()) text += "\n# [[maps]]\n# file = 'maps/*.png'\n# blocked = 'dark'\n";
  return text + fmt::format(
                    "\n# How much worse a change may make each measure, in "
                    "percent.\n[thresholds]\ncost = {:g}\n"
                    "\n# In seconds.\n[nightly]\ntime = {:g}\nbisect-time = "
                    "{:g}\npull-request-time = {:g}\n",
                    project.thresholds[Metric::cost].value_or(0), project.nightly.time.count(),
                    project.nightly.bisect_time.count(), project.nightly.pull_request_time.count());
}

}  // namespace hullwalk::farm
