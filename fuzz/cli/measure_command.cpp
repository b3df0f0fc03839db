#include <fmt/format.h>

#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "compare/score.hpp"

namespace hullwalk::farm {
namespace {

struct MeasureOptions {
  std::vector<std::string> files;
};

/// The mean of each measure over the answers that have it. It is empty if the subject got no scene.
Json means_of(Subject& subject, const std::string& file) {
  std::array<std::pair<double, int>, kMetrics.size()> sums{};
  for (const Scene& scene : load_scenes(file).scenes) {
    if (const std::string trait = missing_trait(subject.traits(), scene); !trait.empty()) {
      warn(
          fmt::format("{}: skipped for {}, which lacks the trait {}", file, subject.name(), trait));
      continue;
    }
    for (const SceneScore::Entry& entry : score_scene(subject, scene, subject.traits()).entries) {
      for (std::size_t i = 0; i < kMetrics.size(); ++i) {
        if (const std::optional<double> value = entry.readings[kMetrics[i].metric])
          sums[i] = {sums[i].first + *value, sums[i].second + 1};
      }
    }
  }
  Json means = Json::object();
  for (std::size_t i = 0; i < kMetrics.size(); ++i) {
    if (sums[i].second > 0) means[std::string(kMetrics[i].name)] = sums[i].first / sums[i].second;
  }
  return means;
}

int measure_command(const CommonOptions& common, const MeasureOptions& options) {
  common.exit_on_interrupt();
  const std::vector<SubjectSpec> specs = common.subjects();
  greet_subjects(specs);
  Json rows = Json::array();
  for (const std::string& file : options.files) {
    for (const SubjectSpec& spec : specs) {
      const std::unique_ptr<Subject> subject = spec.start_strictly().subject;
      const Json means = means_of(*subject, file);
      if (means.empty()) continue;
      rows.push_back({{"file", file}, {"subject", subject->name()}, {"measures", means}});
      std::vector<std::string> figures;
      for (const auto& mean : means.items())
        figures.push_back(fmt::format("{} {:.5g}", mean.key(), mean.value().get<double>()));
      if (!common.json)
        say(fmt::format("{}: {}: {}", file, subject->name(), fmt::join(figures, ", ")));
    }
  }
  if (common.json) print_json({{"rows", rows}});
  if (rows.empty()) warn("nothing was measured, since no subject got a query");
  return exit_code(false, rows.empty());
}

}  // namespace

void add_measure_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("measure", "Print the measures of `compare` for scenes of your own",
               "It passes no verdict, and exits 2 if nothing was measured.\n\nExample:\n"
               "  hullwalk measure gate.scene --subject crowd --command ./my-crowd",
               measure_command);
  sub->add_option("FILE", options.files, "Each a .scene, or a Moving AI .scen")
      ->type_name("")
      ->required();
  line.add_subject_options(sub, "every planner that takes the scene");
}

}  // namespace hullwalk::farm
