#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "platform/files.hpp"
#include "probe/probe.hpp"
#include "project/project_text.hpp"
#include "report/assets.hpp"
#include "scene/trait_words.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

struct InitOptions {
  std::string build;
  std::string notify;
  std::vector<std::string> jobs;
  bool overwrites = false;
};

std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
  for (std::size_t at = 0; (at = text.find(old_text, at)) != std::string::npos;
       at += new_text.size())
    text.replace(at, old_text.size(), new_text);
  return text;
}

/// What a probe finds beyond what the subject says of itself. Its own word stands, since to
/// overrule it would turn a fault into a rule.
std::string probed_traits(SubjectSpec spec) {
  // It may well wait for ever on a statement that it does not know.
  spec.limits.confirms_hangs = false;
  const std::unique_ptr<Subject> subject = spec.start().subject;
  const Traits& said = subject->traits();
  const std::vector<std::string> said_words = trait_words(said);
  const bool has_said_its_rules =
      said.names_movement_rules() || said.octile || said.shortest || said.optimal;
  const auto key_of = [](const std::string& word) { return word.substr(0, word.find('=')); };
  std::string words = spec.more_traits;
  std::vector<std::vector<std::string>> rows{{"TRAIT OF " + subject->name(), "EVIDENCE"}};
  for (const Evidence& one : probe_traits(*subject, ProbeReach::all_features)) {
    const bool is_said =
        std::any_of(said_words.begin(), said_words.end(),
                    [&](const std::string& word) { return key_of(word) == key_of(one.trait); });
    const bool excuses = one.trait == "corners=always" || one.trait == "corners=one-free" ||
                         one.trait == "partial" || one.trait == "start-in-wall";
    if (!one.is_kept || is_said) continue;
    const bool is_left_out = excuses && has_said_its_rules;
    rows.push_back(
        {one.trait,
         one.observation + (is_left_out ? "; left out, since its greeting says otherwise" : "")});
    if (!is_left_out) words += (words.empty() ? "" : " ") + one.trait;
  }
  if (rows.size() > 1) print_table(rows);
  return words;
}

Project project_from(CommonOptions common, const InitOptions& options) {
  const Home home = common.home();
  Project project{.file = home.project_file(),
                  .folder = home.root,
                  .build = options.build,
                  .notify = options.notify};
  fs::create_directories(home.root);
  project.make();
  common.start_folder = home.root.string();
  // Other commits are built elsewhere, and a path into this folder would lead back to today's.
  for (std::string& words : common.subject_words["command"])
    words = replaced(words, home.root.string() + "/", "./");
  const Lineup lineup = common.lineup();
  project.limits = common.limits();
  project.targets = lineup.plain_targets;
  project.maps = common.maps();
  for (const MapFile& map : project.maps) map.load();
  for (SubjectSpec spec : lineup.subjects) {
    if (!spec.planner.empty())
      throw InputError("a project is for your own pathfinder; name it with --command or --fuzzer");
    spec.name = name_for_target(spec.start().subject->name());
    spec.project_traits = probed_traits(spec);
    project.subjects.push_back(spec);
  }
  return project;
}

/// Where a CI system looks for its job, and the job's text.
std::pair<fs::path, std::string> job_for(const std::string& system, const Home& home) {
  const ToolResult top =
      run_tool({"git", "-C", home.root.string(), "rev-parse", "--show-toplevel"});
  const fs::path root =
      top.status == 0 ? fs::canonical(top.output.substr(0, top.output.size() - 1)) : home.root;
  const std::string folder = home.root.lexically_relative(root).string();
  if (folder.find_first_of("\"'$\\`\n") != std::string::npos)
    throw InputError(in_quotes(folder) +
                     ": a CI job cannot name a folder with quotes or a dollar sign");
  const auto job = [&](const char* name) {
    return replaced(asset(name), "PROJECT_FOLDER", folder);
  };
  if (system == "github") return {root / ".github/workflows/hullwalk.yml", job("github.yml")};
  if (system == "jenkins") return {root / "Jenkinsfile.hullwalk", job("Jenkinsfile")};
  // A pipeline that is there already can include ours.
  return {
      root / (fs::exists(root / ".gitlab-ci.yml") ? "hullwalk.gitlab-ci.yml" : ".gitlab-ci.yml"),
      job("gitlab.yml")};
}

int init_command(const CommonOptions& common, const InitOptions& options) {
  if (common.json) keep_output_for_json();
  const Home home = common.home();
  if (!common.names_subjects() && (options.jobs.empty() || !fs::exists(home.project_file())))
    throw InputError("init needs a subject; name it with --command or --fuzzer");
  std::map<fs::path, std::string> files;
  for (const std::string& system : options.jobs) files.insert(job_for(system, home));
  if (common.names_subjects()) files[home.project_file()] = "";
  for (const auto& [file, text] : files) {
    if (fs::exists(file) && !options.overwrites)
      throw InputError(file.string() +
                       " is there already; edit it, or give --force to write it afresh");
  }
  if (common.names_subjects())
    files[home.project_file()] = starter_text(project_from(common.without_project(), options));
  const Project project =
      common.names_subjects()
          ? Project::parse(TextLines(home.project_file(), files[home.project_file()]))
          : Project::load(home.project_file());

  Json written = Json::array();
  for (const auto& [file, text] : files) {
    write_atomically(file, text);
    written.push_back(file.string());
    say("Wrote " + shown(file));
    if (file.filename() == "hullwalk.gitlab-ci.yml")
      say("Add `include: hullwalk.gitlab-ci.yml` to .gitlab-ci.yml.");
  }
  if (!options.jobs.empty())
    say("Unless the runner has Hullwalk, set the variable HULLWALK_PACKAGE to the address of its "
        ".deb file.");
  say("Next: hullwalk nightly --time 60" + home_option(home));
  Json subjects = Json::array();
  for (const SubjectSpec& spec : project.subjects)
    subjects.push_back({{"name", spec.name}, {"traits", spec.project_traits}});
  if (common.json)
    print_json(
        {{"project", home.project_file().string()}, {"files", written}, {"subjects", subjects}});
  return kExitNothingNew;
}

}  // namespace

void add_init_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "init", "Write hullwalk.toml for your pathfinder, and a CI job on request",
      "Commands start in the home. Its subjects are then the default of every "
      "command.\n\nExamples:\n"
      "  hullwalk init --command 'python3 pathfinder.py'\n"
      "  hullwalk init --build make --command ./pathfinder --fuzzer ./fuzz-parser --ci github",
      init_command);
  sub->add_option("--build", options.build, "A shell command that builds the subjects")
      ->type_name("WORDS");
  sub->add_option("--notify", options.notify, "A shell command that is told of findings")
      ->type_name("WORDS");
  add_repeatable(sub, "--ci", options.jobs, "SYSTEM",
                 "Also write a job for github, gitlab or jenkins")
      ->check(CLI::IsMember({"github", "gitlab", "jenkins"}).description(""));
  sub->add_flag("--force", options.overwrites, "Overwrite files that are there");
  line.add_maps(sub);
  line.add_subject_options(sub, "none");
}

}  // namespace hullwalk::farm
