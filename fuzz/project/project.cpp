#include "project/project.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <memory>

#include "base/errors.hpp"
#include "platform/file_lock.hpp"
#include "platform/files.hpp"
#include "platform/process/tool.hpp"
#include "scene/trait_words.hpp"
#include "scene/words.hpp"
#include "store/home.hpp"
#include "subjects/builtin.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

constexpr double kLongestTime = 1e8;

/// So that the shell does not look for it on the PATH.
std::string program_word(const std::string& path) {
  return shell_quoted(fs::path(path).has_parent_path() ? path : "./" + path);
}

/// Either "a b" or ["a", "b"].
std::string traits_in(TomlTable& table) {
  std::string words = fmt::format("{}", fmt::join(table.text_or_texts("traits"), " "));
  std::replace_if(
      words.begin(), words.end(), [](unsigned char c) { return c == ',' || std::isspace(c) != 0; },
      ' ');
  // Whether they need a tolerance shows once the subject has greeted.
  const TraitReading reading = read_traits("tolerance=1 " + words);
  if (!reading.problem.empty()) table.fail(reading.problem, "traits");
  if (!reading.unknown.empty())
    table.fail("there is no trait " + in_quotes(reading.unknown.front()), "traits");
  return words;
}

SubjectSpec read_subject(const std::string& name, TomlTable table, const fs::path& folder) {
  SubjectSpec spec{.command = table.text("command", ""),
                   .chosen_by = "--subject " + name,
                   .folder = folder,
                   .name = name,
                   .project_traits = traits_in(table)};
  if (const std::string fuzzer = table.text("fuzzer", ""); !fuzzer.empty()) {
    spec.fuzzer = (folder / fuzzer).lexically_normal();
    if (spec.command.empty()) spec.command = program_word(fuzzer) + " --serve -runs=0";
  }
  table.expect_no_more();
  if (spec.command.empty()) table.fail("a subject needs 'command' or 'fuzzer'");
  return spec;
}

PlainTarget read_target(const std::string& name, TomlTable table, const fs::path& folder) {
  const std::string fuzzer = table.text("fuzzer", "");
  const std::string command = table.text("command", "");
  const std::string dictionary = table.text("dictionary", "");
  table.expect_no_more();
  if (fuzzer.empty() == command.empty())
    table.fail(
        "a target needs either 'fuzzer', for libFuzzer, or 'command', for an AFL-style program");
  return {.name = name,
          .command = command.empty() ? program_word(fuzzer) : command,
          .is_libfuzzer = command.empty(),
          .folder = folder,
          .dictionary = dictionary.empty() ? fs::path() : folder / dictionary,
          .arguments = "--subject " + name,
          .program = fuzzer};
}

/// Calls `read` for each table such as [subjects.NAME].
void for_each_named(TomlTable& root, const std::string& key, std::set<std::string>& names,
                    const std::function<void(const std::string&, TomlTable)>& read) {
  if (!root.has(key)) return;
  TomlTable all = root.table(key);
  for (const std::string& name : all.keys()) {
    if (!is_plain_name(name))
      all.fail("a name takes letters, digits, _ and - alone, not " + in_quotes(name), name);
    if (find_builtin(name) != nullptr || find_fuzz_target(name) != nullptr)
      all.fail(fmt::format("{} is the name of one of Hullwalk's own; call it {}{}", in_quotes(name),
                           kNamesakePrefix, name),
               name);
    if (!names.insert(name).second) all.fail(in_quotes(name) + " is a subject already", name);
    read(name, all.table(name));
  }
}

/// A pattern that fits nothing stays as it is, so that loading it names the missing file.
std::vector<fs::path> files_matching(const fs::path& folder, const std::string& pattern) {
  std::string escaped;
  for (const char c : folder.string()) escaped.append(c == '/' ? "" : "\\") += c;
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): it is unsafe only with GLOB_TILDE.
  if (glob((fs::path(escaped) / pattern).c_str(), 0, nullptr, &found) != 0)
    return {folder / pattern};
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

void read_thresholds(TomlTable table, Readings& thresholds) {
  for (const MetricInfo& info : kMetrics) {
    const std::string name(info.name);
    if (!table.has(name)) continue;
    const bool is_off = table.is_text(name) && lower_case(table.text(name)) == "off";
    thresholds[info.metric] = is_off ? std::nullopt : std::optional(table.number(name, 0, 0, 1e9));
  }
  table.expect_no_more();
}

Project::NightlySettings read_nightly(TomlTable table) {
  Project::NightlySettings settings;
  for (const auto& [key, time] : {std::pair("time", &settings.time),
                                  {"bisect-time", &settings.bisect_time},
                                  {"pull-request-time", &settings.pull_request_time}})
    *time = Seconds(table.number(key, time->count(), 0, kLongestTime));
  settings.min_paths = static_cast<std::uint64_t>(table.integer("min-paths", 0, 0));
  settings.skip = table.text_or_texts("skip");
  table.expect_no_more();
  return settings;
}

}  // namespace

bool is_plain_name(std::string_view name) {
  return !name.empty() && name[0] != '-' &&
         std::all_of(name.begin(), name.end(),
                     [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
}

Project Project::parse(const TextLines& lines) {
  TomlTable root = TomlTable::parse(lines);
  Project project{fs::absolute(lines.name())};
  const fs::path& folder = project.folder = project.file.parent_path();
  if (const std::int64_t version = root.integer("version", kProjectVersion, 1);
      version > kProjectVersion)
    root.fail(fmt::format("project format {} is newer than this program, which reads {}", version,
                          kProjectVersion),
              "version");
  project.build = root.text("build", "");
  project.inputs = root.text_or_texts("inputs");
  project.notify = root.text("notify", "");
  std::set<std::string> names;
  for_each_named(root, "subjects", names, [&](const std::string& name, TomlTable table) {
    project.subjects.push_back(read_subject(name, std::move(table), folder));
  });
  for_each_named(root, "targets", names, [&](const std::string& name, TomlTable table) {
    project.targets.push_back(read_target(name, std::move(table), folder));
  });
  project.set_limits({Seconds(root.number("timeout", project.limits.timeout.count(), 0.001, 86400)),
                      static_cast<std::size_t>(root.integer(
                          "memory", static_cast<std::int64_t>(project.limits.memory_mb), 0))});
  for (TomlTable& table : root.tables("maps")) {
    const std::string blocked = table.text("blocked", "");
    for (const fs::path& file : files_matching(folder, table.text("file")))
      project.maps.push_back({file, blocked});
    table.expect_no_more();
  }
  if (root.has("thresholds")) read_thresholds(root.table("thresholds"), project.thresholds);
  if (root.has("nightly")) project.nightly = read_nightly(root.table("nightly"));
  if (root.has("coverage")) {
    TomlTable coverage = root.table("coverage");
    project.coverage_build = coverage.text("build", "");
    project.coverage_command = coverage.text("command", "");
    coverage.expect_no_more();
  }
  if (root.has("matrix")) project.matrix = root.table("matrix");
  root.expect_no_more();
  if (names.empty()) root.fail("it names nothing to test; add [subjects.NAME] or [targets.NAME]");
  return project;
}

Project Project::load(const fs::path& file) {
  return parse(TextLines::open(fs::weakly_canonical(file)));
}

Project Project::moved_to(const fs::path& copy) const {
  Project moved = *this;
  moved.folder = copy;
  for (SubjectSpec& spec : moved.subjects) {
    spec.folder = copy;
    if (!spec.fuzzer.empty())
      spec.fuzzer = (copy / spec.fuzzer.lexically_relative(folder)).lexically_normal();
  }
  for (PlainTarget& target : moved.targets) target.folder = copy;
  return moved;
}

void Project::set_limits(const ProcessLimits& chosen) {
  limits = chosen;
  for (SubjectSpec& spec : subjects) spec.limits = chosen;
  for (PlainTarget& target : targets) target.limits = chosen;
}

ToolResult Project::try_build(const std::string& setup, Clock::time_point deadline) const {
  std::vector<std::string> variables = subject_variables();
  variables.push_back("HULLWALK_PROJECT=" + file.parent_path().string());
  return run_tool({.arguments = {"/bin/sh", "-ec", setup + "exec 3>&1 1>&2\n" + build},
                   .variables = variables,
                   .folder = folder},
                  deadline);
}

void Project::make() const {
  if (build.empty()) return;
  // Shards on one machine share the folder.
  const fs::path state = Home{folder}.state();
  if (!fs::exists(state / ".gitignore")) write_atomically(state / ".gitignore", "*\n");
  const FileLock lock(state / "build.lock");
  const ToolResult result = try_build();
  if (result.status != 0)
    throw InputError(fmt::format("{}: its build ended with status {}:\n{}", file.string(),
                                 result.status, result.log));
}

}  // namespace hullwalk::farm
