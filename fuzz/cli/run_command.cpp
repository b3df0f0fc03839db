#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "oracles/space.hpp"
#include "report/picture.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {
namespace {

// Beyond this many queries only failures are printed, and hulls are not kept for the picture.
constexpr std::size_t kFewQueries = 60;

/// One subject on one scene.
struct Outing {
  std::string subject;
  const Scene* scene;
  /// The lines of the scene's queries.
  std::span<const std::size_t> lines;
  std::string missing_trait{};
  std::vector<Answer> answers{};
  std::vector<Failure> failures{};
};

/// Lengths over the optimum that the scene gives.
struct Excess {
  std::size_t paths = 0;
  double sum = 0;
  double worst = 0;
  /// Among the paths that are also more than two cells too long.
  double worst_by_two_cells = 1;

  void add(const PathQuery& query, const Answer& answer) {
    const std::optional<Figure>& best = query.expected.shortest;
    if (!best || best->value <= 0 || answer.reply != Reply::reached) return;
    ++paths;
    sum += answer.length() / best->value;
    worst = std::max(worst, answer.length() / best->value);
    if (answer.length() > best->value + 2)
      worst_by_two_cells = std::max(worst_by_two_cells, answer.length() / best->value);
  }
  double mean() const { return sum / static_cast<double>(paths); }
};

std::vector<Outing> play_all(const std::vector<SubjectSpec>& specs, const SceneFile& file,
                             Scrutiny scrutiny) {
  introduce(specs);
  ProgressLine progress;
  std::vector<Outing> outings;
  for (const SubjectSpec& spec : specs) {
    const Referee referee = spec.open_strictly();
    std::span<const std::size_t> lines = file.query_lines;
    for (const Scene& scene : file.scenes) {
      Outing outing{referee.subject().name(), &scene, lines.first(scene.queries().size()),
                    missing_trait(referee.subject().traits(), scene)};
      lines = lines.subspan(outing.lines.size());
      const auto keep = [&](const Answer& answer) {
        outing.answers.push_back(answer);
        if (outing.lines.size() > kFewQueries)
          outing.answers.back().hulls = std::vector<Polyline>();
        if (outing.lines.size() > kFewQueries)
          outing.answers.back().reports = std::vector<UnitReport>();
        progress.show(fmt::format("{}: {} of {}", outing.subject, outing.answers.size(),
                                  counted(outing.lines.size(), "path")));
      };
      if (outing.missing_trait.empty())
        outing.failures = referee.check(scene, scrutiny, keep).failures;
      outings.push_back(std::move(outing));
    }
  }
  return outings;
}

Json json_of_answer(const Outing& outing, std::size_t index) {
  const Answer& answer = outing.answers[index];
  Json points = Json::array();
  for (const Vec point : answer.points) points.push_back({in_cells(point.x), in_cells(point.y)});
  Json json{{"subject", outing.subject},
            {"line", outing.lines[index]},
            {"status", name_of(answer.reply)},
            {"length", answer.length()},
            {"points", std::move(points)}};
  for (const Vec point : answer.transport)
    json["transport"].push_back({in_cells(point.x), in_cells(point.y)});
  if (answer.reply == Reply::ticked)
    json.update({{"ticks", answer.ticks}, {"hash", fmt::format("{:016x}", answer.hash)}});
  if (answer.work) json["work"] = *answer.work;
  return json;
}

void print_as_json(const std::vector<Outing>& outings, const Excess& excess) {
  Json answers = Json::array();
  Json problems = Json::array();
  Json skipped = Json::array();
  for (const Outing& outing : outings) {
    for (std::size_t i = 0; i < outing.answers.size(); ++i)
      answers.push_back(json_of_answer(outing, i));
    for (const Failure& failure : outing.failures) {
      Json& problem = problems.emplace_back(json_of(failure));
      problem["subject"] = outing.subject;
      problem["line"] = outing.lines[failure.query];
    }
    if (!outing.missing_trait.empty()) {
      skipped.push_back({{"subject", outing.subject}, {"missing_trait", outing.missing_trait}});
    }
  }
  Json json{{"paths", answers.size()}, {"failures", problems.size()}};
  if (excess.paths > 0)
    json["over_shortest"] = {{"mean", excess.mean()},
                             {"worst", excess.worst},
                             {"worst_by_two_cells", excess.worst_by_two_cells}};
  json["problems"] = std::move(problems);
  json["skipped"] = std::move(skipped);
  json["answers"] = std::move(answers);
  print_json(json);
}

void print_outing(const std::string& file, const Outing& outing) {
  const std::vector<const PathQuery*> queries = outing.scene->queries();
  const auto place = [&](std::size_t i) {
    return fmt::format("{}:{}: {}", file, outing.lines[i], outing.subject);
  };
  for (std::size_t i = 0; i < outing.answers.size() && queries.size() <= kFewQueries; ++i) {
    const Answer& answer = outing.answers[i];
    std::string line = fmt::format("{}: {}", place(i), name_of(answer.reply));
    if (answer.reply == Reply::ticked)
      line += fmt::format(" {}, hash {:016x}", answer.ticks, answer.hash);
    if (!answer.points.empty()) {
      line += fmt::format(", length {:.4f}, {}", answer.length(),
                          counted(answer.points.size(), "point"));
      if (answer.reply != Reply::reached) {
        line +=
            fmt::format(", gap {:.4f}",
                        distance_in_cells(answer.points.back(),
                                          queries[i]->goal_box().closest_to(answer.points.back())));
      }
    }
    say(line);
  }
  for (const Failure& failure : outing.failures) {
    say(fmt::format("{} fails {}: {}", place(failure.query), failure.invariant, failure.message));
    if (!failure.log.empty()) say(failure.log);
  }
}

/// The one that a game would call for these scenes.
std::string_view planner_for(const SceneFile& file, const std::string& file_name) {
  const auto takes_all = [&](std::string_view name) {
    return std::all_of(file.scenes.begin(), file.scenes.end(), [&](const Scene& scene) {
      return missing_trait(find_planner(name)->traits, scene).empty();
    });
  };
  for (const std::string_view name : {kDefaultPlanner, kCrowdPlanner, std::string_view("hpa")}) {
    if (takes_all(name)) return name;
  }
  throw InputError(file_name + ": no one planner takes all of it; choose some with --subject");
}

void draw(const std::vector<Outing>& outings, const std::string& file) {
  std::vector<Panel> panels;
  for (const Outing& outing : outings) {
    for (Panel& panel :
         scene_panels(outing.subject, *outing.scene, outing.answers, outing.failures)) {
      panels.push_back(std::move(panel));
    }
  }
  write_atomically(file, to_svg(panels));
}

}  // namespace

int run_command(const CommonOptions& common, const RunOptions& options) {
  const SceneFile file = load_scenes(options.file);
  std::vector<SubjectSpec> specs = common.subjects();
  if (!common.names_subjects()) {
    const std::string_view planner = planner_for(file, options.file);
    std::erase_if(specs, [&](const SubjectSpec& spec) { return spec.planner != planner; });
  }
  const std::vector<Outing> outings =
      play_all(specs, file, options.thorough ? Scrutiny::thorough : Scrutiny::direct);

  std::size_t paths = 0;
  std::size_t failures = 0;
  Excess excess;
  for (const Outing& outing : outings) {
    paths += outing.answers.size();
    failures += outing.failures.size();
    const std::vector<const PathQuery*> queries = outing.scene->queries();
    for (std::size_t i = 0; i < outing.answers.size(); ++i)
      excess.add(*queries[i], outing.answers[i]);
    if (!common.json) print_outing(options.file, outing);
    if (!outing.missing_trait.empty()) {
      warn(fmt::format("{}: skipped for {}, which lacks the trait {}", options.file, outing.subject,
                       outing.missing_trait));
    } else if (outing.answers.size() < queries.size()) {
      warn(fmt::format("{}: {} after the breakdown went unasked", options.file,
                       counted(queries.size() - outing.answers.size(), "path")));
    }
  }
  if (!options.svg.empty()) draw(outings, options.svg);
  if (common.json) {
    print_as_json(outings, excess);
  } else {
    say(counted(paths, "path") + ", " + counted(failures, "failure") +
        (excess.paths == 0 ? ""
                           : fmt::format("; length over the shortest: mean {:.4f}, worst {:.4f}, "
                                         "worst by 2 cells or more {:.4f}",
                                         excess.mean(), excess.worst, excess.worst_by_two_cells)));
  }
  return failures == 0 ? kExitNothingNew : kExitNewFailure;
}

}  // namespace hullwalk::farm
