#include "cli/json.hpp"

#include <fmt/format.h>

namespace hullwalk::farm {
namespace {

Json json_of_replay(const ReplayRecord& replay) {
  if (replay.result == ReplayRecord::Result::as_listed) return nullptr;
  return {{"result", replay.result == ReplayRecord::Result::failed ? "failed" : "not-checked"},
          {"subject", replay.subject},
          {"invariant", replay.invariant},
          {"message", replay.message}};
}

Json json_of_sighting(const std::optional<Run>& run) {
  if (!run) return nullptr;
  return {{"time", format_time(run->started)},
          {"commit", run->commit},
          {"seed", run->seed},
          {"build", run->build}};
}

}  // namespace

Json json_of(const Failure& failure) {
  Json json{
      {"invariant", failure.invariant}, {"witness", failure.witness}, {"message", failure.message}};
  if (failure.spot) json["spot"] = {in_cells(failure.spot->x), in_cells(failure.spot->y)};
  return json;
}

Json json_of(const Finding& finding) {
  return {{"signature", finding.signature},
          {"subject", finding.subject},
          {"invariant", finding.invariant},
          {"new", finding.state == State::fresh || finding.state == State::regressed},
          {"count", finding.count},
          {"scene", finding.file.string()},
          {"state", name_of(finding.state)},
          {"red", is_red(finding)},
          {"last_replay", json_of_replay(finding.replay)},
          {"cause", finding.cause},
          {"message", finding.message},
          {"obstacles", finding.obstacles},
          {"known", finding.known},
          {"same_as", finding.same_as},
          {"severity", finding.severity},
          {"needs_a_look", finding.needs_a_look()},
          {"owner", finding.follow_up.owner},
          {"ticket", finding.follow_up.ticket},
          {"note", finding.follow_up.note},
          {"wont_fix", finding.follow_up.wont_fix},
          {"first_seen", json_of_sighting(finding.first_seen)},
          {"last_seen", json_of_sighting(finding.last_seen)}};
}

Json json_of(const Bisection& bisection) {
  const auto json_of_set = [](const std::vector<Culprit>& set) {
    Json json = Json::array();
    for (const Culprit& one : set) json.push_back({{"name", one.name}, {"text", one.text}});
    return json;
  };
  Json culprits = Json::array();
  for (const std::vector<Culprit>& set : bisection.culprits) culprits.push_back(json_of_set(set));
  Json steps = Json::array();
  for (const Step& step : bisection.steps) {
    steps.push_back({{"tried", step.tried},
                     {"verdict", name_of(step.classification.kind)},
                     {"note", step.classification.note}});
  }
  return {{"subject", bisection.subject},
          {"symptom", bisection.symptom},
          {"suspects", bisection.suspects},
          {"culprits", culprits},
          {"prerequisites", json_of_set(bisection.prerequisites)},
          {"fixed", bisection.is_fix},
          {"exact", bisection.is_exact && !bisection.culprits.empty()},
          {"conclusion", bisection.conclusion},
          {"steps", steps}};
}

Json json_of(const std::vector<BisectionRecord>& records) {
  Json array = Json::array();
  for (const BisectionRecord& one : records)
    array.push_back(
        {{"kind", one.kind}, {"good", one.good}, {"bad", one.bad}, {"conclusion", one.conclusion}});
  return array;
}

Json json_of(const Run& run) {
  Json lanes = Json::array();
  for (const Tally& tally : run.tallies) {
    lanes.push_back({{"subject", tally.subject},
                     {"driver", tally.driver},
                     {"inputs", tally.inputs},
                     {"paths", tally.paths},
                     {"thorough_paths", tally.thorough_paths},
                     {"failed_paths", tally.failed_paths},
                     {"lost_paths", tally.lost_paths},
                     {"coverage", tally.coverage},
                     {"seconds", tally.seconds}});
  }
  return {{"paths", run.total(&Tally::paths)},
          {"thorough_paths", run.total(&Tally::thorough_paths)},
          {"seconds", run.seconds},
          {"seed", run.seed},
          {"commit", run.commit},
          {"build", run.build},
          {"lanes", lanes},
          {"measures", json_of(run.measures)}};
}

Json json_of(const std::vector<Measure>& measures) {
  Json array = Json::array();
  for (const Measure& measure : measures) {
    array.push_back({{"subject", measure.subject},
                     {"mean_length", json_of(measure.mean_length)},
                     {"mean_work", json_of(measure.mean_work)}});
  }
  return array;
}

Json json_of(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

Json json_of(const std::vector<RunFinding>& faults) {
  Json array = Json::array();
  for (const RunFinding& fault : faults) {
    Json& json = array.emplace_back(json_of(fault.finding));
    json["new"] = fault.is_new;
    json["count"] = fault.count;
    json["picture"] = fault.picture.string();
  }
  return array;
}

Json json_of(const std::vector<CheckSummary>& checks) {
  Json array = Json::array();
  for (const CheckSummary& check : checks) {
    Json reasons = Json::object();
    for (const auto& [reason, count] : check.reasons) reasons[reason] = count;
    array.push_back({{"subject", check.subject},
                     {"invariant", check.invariant},
                     {"promised", check.is_promised},
                     {"judged", check.judged},
                     {"skipped", check.skipped},
                     {"reasons", reasons}});
  }
  return array;
}

void print_json(const Json& object) {
  fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace hullwalk::farm
