#include "bisect/worktree.hpp"

#include "base/errors.hpp"
#include "platform/process/child_process.hpp"
#include "platform/process/tool.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHowToDeepen =
    "; run `git fetch --unshallow` there, or in a CI job check out with a depth of 0";

std::vector<std::string> git_in(const fs::path& folder, const std::vector<std::string>& arguments) {
  // Inside a hook these variables are set, and would point every command at the user's tree.
  std::vector<std::string> words{"env",
                                 "-u",
                                 "GIT_DIR",
                                 "-u",
                                 "GIT_WORK_TREE",
                                 "-u",
                                 "GIT_INDEX_FILE",
                                 "LC_ALL=C",
                                 "git",
                                 "-C",
                                 folder.string(),
                                 "-c",
                                 "core.hooksPath=/dev/null"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

std::string output_of_git(const fs::path& folder, const std::vector<std::string>& arguments) {
  ToolResult result = run_tool(git_in(folder, arguments));
  if (result.status != 0) {
    throw InputError("git " + arguments.front() + " failed in " + folder.string() + ": " +
                     result.log + result.output);
  }
  if (result.output.ends_with('\n')) result.output.pop_back();
  return result.output;
}

}  // namespace

bool is_revision(const fs::path& folder, const std::string& words) {
  return run_tool(git_in(folder, {"rev-parse", "--quiet", "--verify", "--end-of-options",
                                  words + "^{commit}"}))
             .status == 0;
}

std::string merge_base(const fs::path& folder, const std::string& revision) {
  const ToolResult base =
      run_tool(git_in(folder, {"merge-base", "--end-of-options", revision, "HEAD"}));
  if (base.status == 0) return base.output.substr(0, base.output.find('\n'));
  throw InputError(in_quotes(revision) +
                   " has no commit in common with HEAD in the repository at " + folder.string() +
                   ", which may be a shallow clone" + kHowToDeepen + "\n" + base.log);
}

Worktree::Worktree(fs::path folder)
    : original_(std::move(folder)),
      root_(scratch_.path() / "hullwalk-bisect"),
      copy_(root_ / output_of_git(original_, {"rev-parse", "--show-prefix"})) {
  output_of_git(original_,
                {"worktree", "add", "--quiet", "--detach", "--no-checkout", root_.string()});
}

void Worktree::require_history(const std::string& good, const std::string& bad) const {
  if (git({"rev-parse", "--is-shallow-repository"}) != "true") return;
  // A commit at which a shallow clone is cut off seems to have made all that came before it.
  const std::string cut = git({"rev-list", "--max-parents=0", bad, "^" + good, "--"});
  const std::string cut_below_good = git({"rev-list", "--max-parents=0", good, "^" + bad, "--"});
  if (cut.empty() && cut_below_good.empty()) return;
  throw InputError(original_.string() +
                   " is a shallow clone that lacks commits between the two ends" + kHowToDeepen);
}

Worktree::~Worktree() {
  try {
    ChildProcess git(
        {.arguments = git_in(original_, {"worktree", "remove", "--force", root_.string()}),
         .outlives_stop = true});
    git.finish(Seconds(60));
  } catch (const InputError&) {
    // Git forgets a worktree by itself some time after its folder is gone.
  }
}

std::string Worktree::resolve(const std::string& revision) const {
  const ToolResult result = run_tool(git_in(
      original_, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"}));
  if (result.status != 0) {
    const bool is_shallow = git({"rev-parse", "--is-shallow-repository"}) == "true";
    throw InputError(in_quotes(revision) + " is no commit of the repository at " +
                     original_.string() +
                     (is_shallow ? std::string(", which is a shallow clone") + kHowToDeepen : ""));
  }
  return result.output.substr(0, result.output.find('\n'));
}

std::vector<std::string> Worktree::git_command(const std::vector<std::string>& arguments) const {
  return git_in(root_, arguments);
}

std::string Worktree::git(const std::vector<std::string>& arguments) const {
  return output_of_git(root_, arguments);
}

std::string Worktree::tidy() const {
  git({"reset", "--quiet", "--hard"});
  git({"clean", "--quiet", "-dxf"});
  if (!fs::exists(root_ / ".gitmodules")) return {};
  const ToolResult update =
      run_tool(git_command({"submodule", "update", "--quiet", "--init", "--recursive"}));
  if (update.status == 0) return {};
  const bool is_refused = update.log.find("transport 'file' not allowed") != std::string::npos;
  return update.log + (is_refused ? "To allow a submodule with a local URL, run `git config "
                                    "--global protocol.file.allow always`.\n"
                                  : "");
}

}  // namespace hullwalk::farm
