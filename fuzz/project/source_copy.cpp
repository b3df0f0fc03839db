#include "project/source_copy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/process/tool.hpp"
#include "scene/words.hpp"
#include "store/home.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& file, const fs::path& folder) {
  const fs::path relative = file.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

/// Absolute, with the files of submodules.
std::vector<fs::path> unignored_files(const fs::path& root) {
  std::vector<fs::path> files;
  for (const auto& [option, more] :
       {std::pair("--cached", "--recurse-submodules"), {"--others", "--exclude-standard"}}) {
    const std::string listed =
        require_tool({"git", "-C", root.string(), "ls-files", "-z", option, more});
    for (const std::string_view name : parts_of(listed, '\0')) files.push_back(root / name);
  }
  return files;
}

}  // namespace

SourceFiles::SourceFiles(const fs::path& folder, const std::vector<std::string>& inputs) {
  const ToolResult top = run_tool({"git", "-C", folder.string(), "rev-parse", "--show-toplevel"});
  const fs::path project = fs::canonical(folder);
  const bool is_in_git =
      top.status == 0 &&
      run_tool({"git", "-C", folder.string(), "check-ignore", "--quiet", "."}).status != 0;
  root_ = is_in_git ? fs::canonical(top.output.substr(0, top.output.size() - 1)) : project;
  prefix_ = project.lexically_relative(root_);
  const Home home{project};
  for (const fs::path& file : is_in_git ? unignored_files(root_) : files_under(root_)) {
    const auto names_it = [&](const std::string& input) {
      return is_within(file, (project / input).lexically_normal());
    };
    const bool is_the_farms = is_within(file, home.regressions()) || is_within(file, home.corpus());
    if ((fs::is_regular_file(file) || fs::is_symlink(file)) &&
        (inputs.empty() ? !is_the_farms : std::any_of(inputs.begin(), inputs.end(), names_it)))
      files_.push_back(file.lexically_relative(root_));
  }
}

std::string SourceFiles::fingerprint() const {
  // As make does, since a game's assets are too many to read.
  std::string text;
  for (const fs::path& name : files_) {
    std::error_code dangling;
    text +=
        fmt::format("{} {} {}\n", (root_ / name).string(), fs::file_size(root_ / name, dangling),
                    fs::last_write_time(root_ / name, dangling).time_since_epoch().count());
  }
  return digest(text);
}

void SourceFiles::copy_to(const fs::path& copy) const {
  fs::create_directories(folder_in(copy));
  for (const fs::path& name : files_) {
    fs::create_directories((copy / name).parent_path());
    fs::copy(root_ / name, copy / name,
             fs::copy_options::copy_symlinks | fs::copy_options::skip_existing);
  }
}

}  // namespace hullwalk::farm
