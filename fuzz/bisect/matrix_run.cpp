#include "bisect/matrix_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "bisect/builder.hpp"
#include "bisect/cell_findings.hpp"
#include "campaign/reference_batch.hpp"
#include "drivers/batch.hpp"
#include "scene/scene_text.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kTimeForReferenceBatch{60};

void add_scenes_to(std::vector<MatrixScene>& all, std::vector<Scene> scenes,
                   const std::string& label, const std::string& signature = {}) {
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    all.push_back({scenes.size() == 1 ? label : fmt::format("{} scene {}", label, i + 1),
                   std::move(scenes[i]), signature});
  }
}

bool has_unexpected_failure(const CellAnswers& answers) {
  return std::any_of(answers.results.begin(), answers.results.end(), [&](const auto& result) {
    return std::any_of(result->failures.begin(), result->failures.end(), [&](const Failure& one) {
      return !is_expected_failure(answers.greeting.name, one.invariant);
    });
  });
}

class MatrixRun {
 public:
  MatrixRun(Store& store, const MatrixPlan& plan,
            const std::function<void(const std::string&)>& show_progress)
      : store_(store),
        plan_(plan),
        show_progress_(show_progress),
        builder_(plan.matrix, store.home(), plan.limits),
        collector_(store, begin()) {}

  MatrixResult run() {
    read_scenes();
    build();
    for (const std::string& planner : plan_.matrix.recipe.planners) compare(planner);
    std::vector<Tally> tallies;
    for (const Comparison& comparison : comparisons_) {
      file_findings(comparison);
      for (const CellAnswers& answers : comparison.by_cell)
        tallies.push_back(
            {answers.greeting.name, answers.cell, answers.results.size(), answers.paths});
      if (const auto measure = measure_on_reference_batch(comparison.reference().spec,
                                                          kTimeForReferenceBatch, store_.runs()))
        collector_.add_measure(*measure);
    }
    std::vector<CellResult> cells;
    cells.reserve(builds_.size());
    for (const Build& one : builds_) cells.push_back(result_of(one));
    collector_.save(tallies);
    store_.save_cells(collector_.run(), cells);
    return {collector_.run(), cells, collector_.faults()};
  }

 private:
  Run begin() const {
    Run run = Run::begin("matrix", store_.home().root);
    run.seed = std::to_string(plan_.matrix.seed);
    return run;
  }

  void read_scenes() {
    for (const fs::path& file : plan_.only)
      add_scenes_to(stored_, load_scenes(file).scenes, file.string());
    if (!plan_.only.empty()) return;
    const auto label = [&](const fs::path& file) {
      return file.lexically_relative(store_.home().root).string();
    };
    std::vector<Finding> cases = store_.cases();
    std::sort(cases.begin(), cases.end(),
              [](const Finding& a, const Finding& b) { return a.signature < b.signature; });
    for (const Finding& finding : cases) {
      CaseFile file = CaseFile::load(finding.file);
      add_scenes_to(stored_, std::move(file.content.scenes), label(finding.file),
                    finding.signature);
      if (!file.origin || file.origin->cells.bad.empty()) continue;
      origins_.emplace(finding.signature, *file.origin);
      add_scenes_to(stored_, scenes_if_any(store_.original(finding.signature)),
                    label(original_beside(finding.file)), finding.signature);
    }
    for (const fs::path& file : files_under(store_.home().corpus()))
      add_scenes_to(stored_, scenes_if_any(read_bytes(file)), label(file));
  }

  void build() {
    const std::size_t count = plan_.cells.size();
    builds_.resize(count);
    for_each_in_parallel(
        count, plan_.jobs,
        [&](std::size_t i) {
          // The last builds get the cores that the others leave.
          builds_[i] =
              builder_.build(plan_.cells[i], std::max<std::size_t>(plan_.jobs / (count - i), 1));
        },
        [&](std::size_t done) { show_progress_(fmt::format("built {} of {}", done, count)); });
  }

  /// None if it starts in no cell.
  std::optional<Traits> traits_of(const std::string& planner) {
    for (const Build& one : builds_) {
      try {
        if (one.is_built()) return one.subjects.at(planner).start().subject->traits();
      } catch (const InputError& error) {
        problems_.emplace(one.cell.name, error.what());
      }
    }
    return std::nullopt;
  }

  std::vector<MatrixScene> scenes_for(const Traits& traits) const {
    std::vector<MatrixScene> all;
    std::copy_if(stored_.begin(), stored_.end(), std::back_inserter(all),
                 [&](const MatrixScene& one) {
                   return missing_trait(traits, one.scene).empty() && one.scene.query_count() > 0;
                 });
    if (plan_.only.empty())
      add_scenes_to(all, make_batch(plan_.matrix.seed, traits, plan_.matrix.paths), "batch");
    return all;
  }

  void compare(const std::string& planner) {
    const std::optional<Traits> traits = traits_of(planner);
    if (!traits) return;
    Comparison comparison{std::make_unique<SceneRunner>(scenes_for(*traits))};
    std::vector<CellAnswers> by_cell(builds_.size());
    for_each_in_parallel(
        builds_.size(), plan_.jobs,
        [&](std::size_t i) {
          const Build& one = builds_[i];
          if (one.is_built())
            by_cell[i] = comparison.runner->run(one.cell.name, one.subjects.at(planner));
        },
        [&](std::size_t done) {
          show_progress_(fmt::format("{}: played in {} of {}",
                                     planner.empty() ? "subject" : planner, done, builds_.size()));
        });
    for (CellAnswers& answers : by_cell) {
      if (!answers.greeting.problem.empty()) {
        problems_.emplace(answers.cell, answers.greeting.problem);
      } else if (!answers.cell.empty()) {
        comparison.by_cell.push_back(std::move(answers));
      }
    }
    if (!comparison.by_cell.empty()) comparisons_.push_back(std::move(comparison));
  }

  void file_findings(const Comparison& comparison) {
    const CellAnswers& reference = comparison.reference();
    show_progress_(reference.greeting.name + ": minimizing");
    file_failures(comparison, collector_);
    if (!reference.uses_floats()) {
      file_differences(comparison, collector_);
    } else if (plan_.with_flips) {
      file_flips(comparison, store_.cases(), collector_);
    }
    for (const auto& [signature, origin] : origins_) {
      if (origin.subject == reference.greeting.name && is_cured(comparison, signature, origin))
        collector_.note_pass(signature);
    }
  }

  /// Where it first differs from the reference, with the scene in a file that `run` takes.
  std::string describe_difference(const Comparison& comparison, const CellAnswers& answers) const {
    const CellAnswers& reference = comparison.reference();
    const std::optional<Place> place = first_difference(answers, reference);
    if (!place) return "";
    const MatrixScene& played = comparison.scenes()[place->scene_index];
    std::string label = played.label;
    if (label.starts_with("batch")) {
      const fs::path file =
          store_.home().state() / "matrix" /
          fmt::format("{}-{}-{}.scene", digest(answers.greeting.name).substr(0, 4),
                      plan_.matrix.seed, place->scene_index);
      write_atomically(file, to_text(played.scene));
      label = file.lexically_relative(store_.home().root).string();
    }
    return fmt::format("from {} at query {} of {}", reference.cell, place->query + 1, label);
  }

  CellResult result_of(const Build& one) const {
    CellResult cell{one.cell.name, one.cell.text(), CellStatus::passed, one.reason, one.log};
    if (!one.is_built()) {
      cell.status =
          one.status == Build::Status::skipped ? CellStatus::skipped : CellStatus::unbuildable;
      return cell;
    }
    const auto fail = [&](const std::string& reason) {
      cell.status = CellStatus::failed;
      if (cell.reason.empty()) cell.reason = reason;
    };
    if (const auto problem = problems_.find(cell.name); problem != problems_.end()) {
      cell.log = problem->second;
      fail(cell.log.substr(0, cell.log.find('\n')));
    }
    std::string hashes;
    for (const Comparison& comparison : comparisons_) {
      const CellAnswers* answers = comparison.in_cell(cell.name);
      if (answers == nullptr) continue;
      const std::string& name = answers->greeting.name;
      cell.subjects.push_back({name, answers->greeting.traits.floats, answers->hash, answers->paths,
                               answers->failures, describe_difference(comparison, *answers),
                               answers->quality.mean_length(), answers->quality.mean_work()});
      if (has_unexpected_failure(*answers)) fail(name + " breaks an invariant");
      if (answers->uses_floats()) continue;
      hashes += name + " " + answers->hash + "\n";
      if (answers->hash != comparison.reference().hash) fail(name + " answers differently");
    }
    cell.hash = digest(hashes);
    return cell;
  }

  Store& store_;
  const MatrixPlan& plan_;
  const std::function<void(const std::string&)>& show_progress_;
  Builder builder_;
  FindingCollector collector_;
  std::vector<MatrixScene> stored_;
  /// Of the cases that belong to certain cells.
  std::map<std::string, Origin> origins_;
  std::vector<Build> builds_;
  /// By cell: why a subject did not start.
  std::map<std::string, std::string> problems_;
  std::vector<Comparison> comparisons_;
};

}  // namespace

MatrixResult run_matrix(Store& store, const MatrixPlan& plan,
                        const std::function<void(const std::string&)>& show_progress) {
  return MatrixRun(store, plan, show_progress).run();
}

}  // namespace hullwalk::farm
