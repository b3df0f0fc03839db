#include "cli/options.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <cctype>
#include "cli/terminal.hpp"
#include "platform/machine.hpp"
#include "scene/files/text_lines.hpp"
#include "scene/trait_words.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {

Home CommonOptions::home() const {
  const std::filesystem::path root = std::filesystem::weakly_canonical(
      std::filesystem::absolute(home_folder.empty() ? "." : home_folder));
  if (std::filesystem::exists(root) && !std::filesystem::is_directory(root)) {
    throw InputError(home_folder + ": --home must be a folder");
  }
  return {root};
}

void CommonOptions::exit_on_interrupt() const {
  farm::exit_on_interrupt(json ? "{\"error\":\"hullwalk: interrupted\"}\n" : "");
}

const std::optional<Project>& CommonOptions::project() const {
  if (project_) return *project_;
  const Home here = home();
  std::optional<Project> found;
  if (std::filesystem::exists(here.project_file())) {
    found = Project::load(here.project_file());
    found->set_limits({Seconds(timeout.value_or(found->limits.timeout.count())),
                       memory_mb.value_or(found->limits.memory_mb)});
  }
  for (Home above = here; !found && home_folder.empty() && above.root.has_relative_path();) {
    above = {above.root.parent_path()};
    if (std::filesystem::exists(above.project_file()))
      warn("note: " + above.project_file().string() + " is not read; give --home " +
           shell_quoted(above.root.string()));
  }
  return project_.emplace(std::move(found));
}

CommonOptions CommonOptions::without_project() const {
  CommonOptions copy = *this;
  copy.project_.emplace();
  return copy;
}

void CommonOptions::build_project() const {
  if (project() && !skips_build && !std::exchange(is_project_built_, true)) project()->make();
}

ProcessLimits CommonOptions::limits() const {
  const ProcessLimits usual = project() ? project()->limits : ProcessLimits();
  return {Seconds(timeout.value_or(usual.timeout.count())), memory_mb.value_or(usual.memory_mb)};
}

std::vector<MapFile> CommonOptions::maps() const {
  std::vector<MapFile> maps =
      project() && map_files.empty() ? project()->maps : std::vector<MapFile>();
  maps.reserve(map_files.size());
  for (const std::string& file : map_files) maps.push_back({file, blocked});
  return maps;
}

Matrix CommonOptions::matrix() const {
  if (std::filesystem::path(matrix_file).filename() == home().project_file().filename())
    return matrix_of(Project::load(matrix_file));
  if (!matrix_file.empty()) return parse_matrix(TextLines::open(matrix_file));
  if (project() && (project()->matrix || !std::filesystem::exists(home().root / "ci/matrix.toml")))
    return matrix_of(*project());
  for (const std::filesystem::path& file :
       {home().root / "ci/matrix.toml", {"ci/matrix.toml"}, builtin_matrix().name()}) {
    if (std::filesystem::exists(file)) return parse_matrix(TextLines::open(file));
  }
  return parse_matrix(builtin_matrix());
}

std::size_t CommonOptions::job_count() const { return jobs != 0 ? jobs : available_cores(); }

std::filesystem::path CommonOptions::folder_to_start_in() const {
  if (start_folder.empty()) return std::filesystem::current_path();
  if (!std::filesystem::is_directory(start_folder))
    throw InputError(start_folder + ": --cwd must be a folder");
  return std::filesystem::canonical(start_folder);
}

void CommonOptions::add_fuzzer(Lineup& lineup, const std::string& words) const {
  const std::filesystem::path folder = folder_to_start_in();
  const std::filesystem::path program = (folder / words).lexically_normal();
  std::error_code too_long;
  const bool is_a_file = std::filesystem::is_regular_file(program, too_long);
  if (!is_a_file && words.find(' ') == std::string::npos)
    throw InputError(words + ": --fuzzer must be a program, and there is no such file");
  const std::string chosen_by = "--fuzzer " + shell_quoted(words);
  PlainTarget target{
      .name = name_for_target(
          (is_a_file ? program : std::filesystem::path(Words(words).next())).filename().string()),
      .command = is_a_file ? shell_quoted(program.string()) : words,
      .folder = folder,
      .limits = limits(),
      .arguments = chosen_by + " --cwd " + shell_quoted(folder.string()),
      .program = is_a_file ? program : ""};
  target.is_libfuzzer = is_a_file && is_libfuzzer_program(target);
  // A libFuzzer program of another kind ends at once on -runs=0, and so does not greet.
  const SubjectSpec served{.command = target.command + " --serve -runs=0",
                           .limits = limits(),
                           .label = words,
                           .fuzzer = program,
                           .chosen_by = chosen_by,
                           .folder = folder};
  try {
    if (target.is_libfuzzer) served.start();
    if (target.is_libfuzzer) return lineup.subjects.push_back(served);
  } catch (const InputError& error) {
    // It is ours, and broken, unless libFuzzer has taken over.
    if (std::string_view(error.what()).find("INFO: Seed") == std::string_view::npos) throw;
  }
  lineup.plain_targets.push_back(std::move(target));
}

void CommonOptions::add_to(Lineup& lineup, const std::string& option,
                           const std::string& word) const {
  if (word.empty()) throw InputError("--subject, --command and --fuzzer cannot be empty");
  if (option == "command")
    return lineup.subjects.push_back(
        {.command = word, .limits = limits(), .folder = folder_to_start_in()});
  if (option == "fuzzer") return add_fuzzer(lineup, word);
  const std::optional<Project>& file = project();
  if (!file || find_builtin(word) != nullptr)
    return lineup.subjects.push_back(builtin_spec(word, sanitized, limits()));
  std::vector<std::string> names;
  const auto take = [&](const auto& all, auto& chosen) {
    for (const auto& one : all) {
      names.push_back(one.name);
      if (one.name == word) chosen.push_back(one);
    }
  };
  take(file->subjects, lineup.subjects);
  take(file->targets, lineup.plain_targets);
  if (std::find(names.begin(), names.end(), word) == names.end())
    throw InputError(fmt::format("there is no subject {}; {} has {}", in_quotes(word),
                                 file->file.string(), fmt::join(names, ", ")));
  build_project();
}

std::string CommonOptions::more_traits() const {
  std::string text;
  for (const std::string& given : trait_words) text.append(" ").append(given);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c == ',' || std::isspace(c) != 0; },
      ' ');
  // Whether they need a tolerance shows once the subject has greeted.
  const TraitReading reading = read_traits("tolerance=1" + text);
  if (!reading.problem.empty()) throw InputError("--traits: " + reading.problem);
  if (!reading.unknown.empty())
    throw InputError("--traits: there is no trait " + in_quotes(reading.unknown.front()));

  // A shard's command line repeats them for each subject.
  std::vector<std::string> words;
  for (Words rest(text); !rest.at_end();) {
    const std::string word(rest.next());
    std::erase(words, word);
    words.push_back(word);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

Lineup CommonOptions::lineup() const {
  if (sanitized && !has_sanitized_subject()) {
    throw InputError("this build has no planners with sanitizers; they need Clang");
  }
  Lineup lineup{.with_our_targets = takes_every_planner()};
  std::map<std::string, std::size_t> taken;
  for (const std::string& option : subject_order)
    add_to(lineup, option, subject_words.at(option).at(taken[option]++));
  if (takes_every_planner()) {
    for (const BuiltinSubject* planner : default_planners())
      lineup.subjects.push_back(builtin_spec(planner->name, sanitized, limits()));
  } else if (const std::optional<Project>& file = project(); file && !names_subjects()) {
    build_project();
    lineup = {file->subjects, file->targets};
  }
  const std::string words = more_traits();
  if (!trait_words.empty() && takes_every_planner())
    throw InputError("--traits needs a subject; name one with --command, --subject or --fuzzer");
  for (SubjectSpec& spec : lineup.subjects) spec = spec.with_traits(words);
  return lineup;
}

std::vector<SubjectSpec> CommonOptions::subjects() const {
  Lineup all = lineup();
  if (all.subjects.empty())
    throw InputError(
        all.plain_targets.front().name +
        " is a plain fuzz target, which answers no scenes; `farm`, `triage` and `replay` take it");
  return std::move(all.subjects);
}

std::vector<std::string> CommonOptions::subject_arguments() const {
  std::vector<std::string> words{"--no-build",
                                 fmt::format("--timeout={}", limits().timeout.count()),
                                 fmt::format("--memory={}", limits().memory_mb)};
  std::map<std::string, std::size_t> taken;
  for (const std::string& option : subject_order)
    words.insert(words.end(), {"--" + option, subject_words.at(option).at(taken[option]++)});
  for (const std::string& traits : trait_words) words.insert(words.end(), {"--traits", traits});
  if (!start_folder.empty()) words.insert(words.end(), {"--cwd", start_folder});
  if (sanitized) words.emplace_back("--sanitized");
  return words;
}

}  // namespace hullwalk::farm
