#include "cli/options.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <cctype>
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

Matrix CommonOptions::matrix() const {
  if (!matrix_file.empty()) return parse_matrix(TextLines::open(matrix_file));
  for (const std::filesystem::path& file :
       {home().root / "ci/matrix.toml", {"ci/matrix.toml"}, builtin_matrix().name()}) {
    if (std::filesystem::exists(file)) return parse_matrix(TextLines::open(file));
  }
  return parse_matrix(builtin_matrix());
}

std::size_t CommonOptions::job_count() const { return jobs != 0 ? jobs : available_cores(); }

SubjectSpec CommonOptions::subject_for(const std::string& option, const std::string& word) const {
  if (word.empty()) throw InputError("--subject, --command and --fuzzer cannot be empty");
  if (option == "command") return {.command = word, .limits = limits()};
  const std::string chosen_by = "--" + option + " " + shell_quoted(word);
  if (option == "fuzzer") {
    const std::filesystem::path program = std::filesystem::absolute(word);
    if (!std::filesystem::is_regular_file(program))
      throw InputError(word + ": --fuzzer must be a program that hullwalk_add_subject() has built");
    // A libFuzzer program of another kind ends at once on -runs=0, and so does not greet.
    return {.command = shell_quoted(program.string()) + " --serve -runs=0",
            .limits = limits(),
            .label = word,
            .fuzzer = program,
            .chosen_by = chosen_by};
  }
  return builtin_spec(word, sanitized, limits());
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

std::vector<SubjectSpec> CommonOptions::subjects() const {
  if (sanitized && !has_sanitized_subject()) {
    throw InputError("this build has no planners with sanitizers; they need Clang");
  }
  std::vector<SubjectSpec> specs;
  std::map<std::string, std::size_t> taken;
  for (const std::string& option : subject_order)
    specs.push_back(subject_for(option, subject_words.at(option).at(taken[option]++)));
  if (!names_subjects()) {
    for (const BuiltinSubject* planner : default_planners())
      specs.push_back(builtin_spec(planner->name, sanitized, limits()));
  }
  const std::string words = more_traits();
  if (!trait_words.empty() && !names_subjects())
    throw InputError("--traits needs a subject; name one with --command, --subject or --fuzzer");
  for (SubjectSpec& spec : specs) spec = spec.with_traits(words);
  return specs;
}

}  // namespace hullwalk::farm
