#include <fmt/format.h>

#include <sstream>

#include "bisect/bisect.hpp"
#include "bisect/worktree.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

// The script that git runs only asks this process, which holds the classifier, for its exit code.
constexpr std::string_view kRequest = "hullwalk-asks-for-a-verdict";
constexpr Seconds kLongestGitStep{3600};

int exit_code_for_git(Classification::Kind kind, bool seeks_fix) {
  constexpr int kSkip = 125;
  if (kind != Classification::Kind::good && kind != Classification::Kind::bad) return kSkip;
  // Zero means "as at the older end".
  return (kind == Classification::Kind::bad) == seeks_fix ? 0 : 1;
}

class CommitSearch {
 public:
  CommitSearch(const BisectContext& context, const Cell& cell, const std::optional<Cell>& peer)
      : context_(context),
        cell_(cell),
        peer_(peer),
        tree_(context.builder.matrix().recipe.source) {}

  Bisection run(const CommitRange& range) const {
    std::string good = tree_.resolve(range.good);
    const std::string bad = tree_.resolve(range.bad);
    if (good == bad)
      throw InputError(fmt::format("there is nothing to bisect: {} and {} are one commit",
                                   range.good, range.bad));
    const bool seeks_fix = tree_.git({"rev-list", "--count", good + ".." + bad}) == "0";
    tree_.require_history(good, bad);
    const Classifier classifier =
        range.may_grow && !seeks_fix ? going_back_from(good, bad) : between(good, bad);
    Bisection bisection{
        .subject = classifier.subject(), .symptom = classifier.symptom(), .is_fix = seeks_fix};

    tree_.tidy();
    const std::string said = seeks_fix ? tree_.git({"bisect", "start", "--term-old=broken",
                                                    "--term-new=fixed", good, bad, "--"})
                                       : tree_.git({"bisect", "start", bad, good, "--"});
    const std::string complaints =
        suspects_in_log().empty() ? let_git_run(classifier, bisection) : said;
    conclude(bisection);
    if (bisection.culprits.empty()) throw InputError("git bisect found no commit:\n" + complaints);
    return bisection;
  }

 private:
  Classifier between(const std::string& good, const std::string& bad) const {
    return {context_.criterion, [&] { return build_at(good); }, [&] { return build_at(bad); }};
  }

  /// A fault may be far older than the run that finds it. This goes back in steps that double, and
  /// forward again from a commit that cannot be judged.
  Classifier going_back_from(std::string& good, const std::string& bad) const {
    const std::string history = tree_.git({"rev-list", "--first-parent", good, "--"});
    const std::vector<std::string_view> commits = parts_of(history, '\n');
    std::size_t failing = 0;
    std::size_t end = commits.size();
    for (std::size_t next = 0;;) {
      good = commits[next];
      try {
        return between(good, bad);
      } catch (const NoGoodEnd& error) {
        (error.it_fails ? failing : end) = next + (error.it_fails ? 1 : 0);
        if (failing == 0) throw;
        if (failing >= end)
          throw InputError("it fails as far back as can be told, at " +
                           describe(std::string(commits[failing - 1])));
      }
      next = end == commits.size() ? std::min(2 * failing, end - 1) : (failing + end) / 2;
    }
  }

  Candidate build_here() const {
    const std::string missing = tree_.tidy();
    // Without its submodules a commit might build, and then be blamed for what it lacks.
    if (!missing.empty())
      return {{cell_, Build::Status::unbuildable, "a submodule is missing: " + missing, missing}};
    Candidate candidate{context_.builder.build(cell_, context_.jobs, tree_.folder())};
    if (peer_) candidate.peer = context_.builder.build(*peer_, context_.jobs, tree_.folder());
    return candidate;
  }

  Candidate build_at(const std::string& commit) const {
    tree_.git({"checkout", "--quiet", "--force", "--detach", commit});
    return build_here();
  }

  std::string describe(const std::string& commit) const {
    return tree_.git({"log", "-1", "--no-show-signature", "--format=%h %s", commit, "--"});
  }

  /// Returns what git said on standard error.
  std::string let_git_run(const Classifier& classifier, Bisection& bisection) const {
    ChildProcess git(
        {tree_.git_command({"bisect", "run", "sh", "-c",
                            fmt::format("echo {}; read -r code; exit $code", kRequest)})});
    for (std::string line; git.next_line(line, kLongestGitStep) == ChildProcess::Event::line;) {
      if (line != kRequest) continue;
      const Classification::Kind kind =
          context_.try_build(classifier, build_here(), describe("HEAD"), bisection);
      tree_.tidy();
      git.send(fmt::format("{}\n", exit_code_for_git(kind, bisection.is_fix)));
    }
    git.finish(Seconds(5));
    return git.log();
  }

  /// From lines such as `# first bad commit: [ID] subject` and `# possible first bad commit: …`.
  std::vector<std::string> suspects_in_log() const {
    std::vector<std::string> commits;
    std::istringstream log(tree_.git({"bisect", "log"}));
    for (std::string line; std::getline(log, line);) {
      if (!line.starts_with("# first ") && !line.starts_with("# possible first ")) continue;
      const std::size_t begin = line.find('[') + 1;
      commits.insert(commits.begin(), line.substr(begin, line.find(']') - begin));
    }
    return commits;
  }

  void conclude(Bisection& bisection) const {
    const std::vector<std::string> commits = suspects_in_log();
    bisection.is_exact = commits.size() == 1;
    if (bisection.is_fix) {
      bisection.conclusion =
          bisection.is_exact ? "The commit that fixed it is:"
                             : "Some commits could not be judged. The one that fixed it is among:";
    } else {
      bisection.conclusion = bisection.is_exact
                                 ? "The first bad commit is:"
                                 : "Some commits could not be judged. The first bad one is among:";
    }
    for (const std::string& commit : commits) {
      bisection.culprits.push_back({{commit, describe(commit)}});
      bisection.conclusion += "\n  " + bisection.culprits.back().front().text;
    }
  }

  const BisectContext& context_;
  const Cell& cell_;
  const std::optional<Cell>& peer_;
  Worktree tree_;
};

}  // namespace

Bisection bisect_commits(const BisectContext& context, const CommitRange& range, const Cell& cell,
                         const std::optional<Cell>& peer) {
  return CommitSearch(context, cell, peer).run(range);
}

}  // namespace hullwalk::farm
