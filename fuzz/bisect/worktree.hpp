#pragma once

#include <string>
#include <vector>

#include "platform/scratch_folder.hpp"

namespace hullwalk::farm {

/// Whether these words name a commit of a repository that holds the folder.
bool is_revision(const std::filesystem::path& folder, const std::string& words);

/// The commit at which HEAD has branched off from a revision. Throws InputError.
std::string merge_base(const std::filesystem::path& folder, const std::string& revision);

/// A second working tree of the repository that holds a folder. It has its own HEAD, index and
/// bisection, runs none of the user's hooks, and is gone when it is destroyed.
class Worktree {
 public:
  /// Throws InputError if the folder is in no repository.
  explicit Worktree(std::filesystem::path folder);
  Worktree(const Worktree&) = delete;
  Worktree& operator=(const Worktree&) = delete;
  ~Worktree();

  /// The full id of a revision, as the user's own tree understands it. Throws InputError.
  std::string resolve(const std::string& revision) const;

  /// Throws InputError if the repository is shallow and lacks commits between these two.
  void require_history(const std::string& good, const std::string& bad) const;
  /// Where the folder is in this tree.
  const std::filesystem::path& folder() const { return copy_; }

  /// The command line that runs git here.
  std::vector<std::string> git_command(const std::vector<std::string>& arguments) const;
  /// Its output without the last newline. Throws InputError.
  std::string git(const std::vector<std::string>& arguments) const;

  /// Undoes whatever a build wrote among the sources, and brings submodules in step. Returns what
  /// git said if it could not fetch one.
  std::string tidy() const;

 private:
  std::filesystem::path original_;
  ScratchFolder scratch_;
  std::filesystem::path root_;
  std::filesystem::path copy_;
};

}  // namespace hullwalk::farm
