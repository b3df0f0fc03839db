#include "bisect/case_bisection.hpp"

namespace hullwalk::farm {

void add_case(Criterion& criterion, const CaseFile& file, const std::filesystem::path& name,
              const Matrix& matrix) {
  if (file.origin && !file.origin->trace.empty())
    throw InputError(
        name.string() +
        ": this case is known only from a log or a core dump, so it has no input to try");
  if (file.raw_input && matrix.recipe.run.find("hullwalk-subject") != std::string::npos)
    throw InputError(name.string() +
                     ": this case is a libFuzzer input, and no scene; to bisect it, name its "
                     "target in hullwalk.toml");
  criterion.origin = criterion.scenes.empty() ? file.origin : std::nullopt;
  criterion.raw_input = file.raw_input;
  criterion.scenes.insert(criterion.scenes.end(), file.content.scenes.begin(),
                          file.content.scenes.end());
}

std::optional<CommitRange> range_of_last_change(const Store& store, const Finding& finding) {
  if (finding.changes.empty() || finding.changes.back().run.commit.empty()) return std::nullopt;
  const Change& change = finding.changes.back();
  const std::string& commit = change.run.commit;
  std::string before = change.before ? change.before->commit : "";
  if (change.state == State::fixed)
    return before.empty() || before == commit ? std::nullopt
                                              : std::optional(CommitRange{commit, before});
  // No run had seen a new case pass, but the latest campaign on another commit did not find it.
  for (const Run& run : change.before ? std::vector<Run>() : store.runs()) {
    if (run.command == "farm" && run.started < change.run.started && run.commit != commit)
      before = run.commit;
  }
  return CommitRange{before.empty() || before == commit ? commit + "^" : before, commit, true};
}

Bisection bisect_case_commits(const BisectContext& context, const CommitRange& range,
                              const std::string& cell) {
  const Matrix& matrix = context.builder.matrix();
  const Origin origin = context.criterion.origin.value_or(Origin{});
  const std::string& name = cell.empty() ? origin.cells.bad : cell;
  std::optional<Cell> peer;
  if (origin.failure.invariant == invariant::kSameAnswer) peer = matrix.cell(origin.cells.good);
  return bisect_commits(context, range, name.empty() ? matrix.cells.front() : matrix.cell(name),
                        peer);
}

}  // namespace hullwalk::farm
