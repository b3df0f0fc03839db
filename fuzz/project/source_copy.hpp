#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hullwalk::farm {

/// The files that a project is built from. A build with other flags is made in a copy of them, so
/// that the user's own build stays as it is.
class SourceFiles {
 public:
  /// Those of the folder's repository that git does not ignore, or with no repository, those of the
  /// folder. `inputs` narrows them down.
  SourceFiles(const std::filesystem::path& folder, const std::vector<std::string>& inputs);

  /// Changes whenever a file does.
  std::string fingerprint() const;
  /// Where the project's folder is in a copy.
  std::filesystem::path folder_in(const std::filesystem::path& copy) const {
    return (copy / prefix_).lexically_normal();
  }
  void copy_to(const std::filesystem::path& copy) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path prefix_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace hullwalk::farm
