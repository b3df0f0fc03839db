#include "cli/options.hpp"

#include <algorithm>
#include <thread>

#include "scene/text_file.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {

Home CommonOptions::home() const {
  const std::filesystem::path root = std::filesystem::weakly_canonical(
      std::filesystem::absolute(home_folder.empty() ? "." : home_folder));
  if (std::filesystem::exists(root) && !std::filesystem::is_directory(root)) {
    throw InputError(home_folder + ": --home must be a folder");
  }
  return {root};
}

Matrix CommonOptions::matrix() const {
  if (!matrix_file.empty()) return parse_matrix(TextLines::open(matrix_file));
  for (const std::filesystem::path& file :
       {home().root / "ci/matrix.toml", {"ci/matrix.toml"}, builtin_matrix().name()}) {
    if (std::filesystem::exists(file)) return parse_matrix(TextLines::open(file));
  }
  return parse_matrix(builtin_matrix());
}

std::size_t CommonOptions::job_count() const {
  return jobs != 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

std::vector<SubjectSpec> CommonOptions::subjects() const {
  if (sanitized && !has_sanitized_subject()) {
    throw InputError("this build has no planners with sanitizers; they need Clang");
  }
  std::vector<SubjectSpec> specs;
  auto planner = planners.begin();
  auto command = commands.begin();
  for (const bool is_command : subject_order) {
    if ((is_command ? *command : *planner).empty())
      throw InputError("--subject and --command cannot be empty");
    specs.push_back(is_command ? SubjectSpec{.command = *command++, .limits = limits()}
                               : SubjectSpec{*planner++, {}, sanitized, limits()});
  }
  if (names_subjects()) return specs;
  for (const PlannerInfo& info : farm::planners())
    specs.push_back({info.name, {}, sanitized, limits()});
  return specs;
}

}  // namespace hullwalk::farm
