// Scenes of the suite that have a right value beyond the crowd's promises. Each must give it in
// both modes, as written and turned.

#include <map>

#include "scene/transform.hpp"
#include "tests/support.hpp"

namespace hullwalk::farm {
namespace {

struct Track {
  Vec start{};
  Vec at{};
  Coord radius = 0;
  Vec last_move{};
  double walked = 0;
  int reversals = 0;
  std::uint32_t last_tick_under_way = 0;
  UnitReport::State state = UnitReport::State::arrived;

  void add(const UnitReport& report, std::uint32_t tick) {
    const Vec move = report.place() - at;
    if (UnitReport::is_under_way(state) || UnitReport::is_under_way(report.state))
      last_tick_under_way = tick;
    state = report.state;
    if (move == Vec{}) return;
    walked += distance_in_cells(at, report.place());
    reversals += dot(move, last_move) < 0 ? 1 : 0;
    last_move = move;
    at = report.place();
  }
};

using Tracks = std::map<std::uint32_t, Track>;

double most_of(const Tracks& tracks, const std::function<double(const Track&)>& measure) {
  double most = 0;
  for (const auto& [number, track] : tracks) most = std::max(most, measure(track));
  return most;
}

double mean_of(const Tracks& tracks, const std::function<double(const Track&)>& measure) {
  double sum = 0;
  for (const auto& [number, track] : tracks) sum += measure(track);
  return sum / static_cast<double>(tracks.size());
}

double deepest_overlap(const Tracks& tracks) {
  return most_of(tracks, [&](const Track& a) {
    return most_of(tracks, [&](const Track& b) {
      const Coord apart = std::max(std::abs(a.at.x - b.at.x), std::abs(a.at.y - b.at.y));
      return &a == &b ? 0
                      : 1 - static_cast<double>(apart) / static_cast<double>(a.radius + b.radius);
    });
  });
}

class CrowdScenes : public testing::TestWithParam<std::tuple<std::string, bool>> {
 protected:
  /// No units overlap at the end, by default after 60 ticks of rest.
  static Tracks play(const std::string& name, const std::string& ending = "tick 60\n",
                     std::size_t statements_left_out = 0) {
    std::string text = read_bytes(HULLWALK_SOURCE "/regressions/crowds/" + name + ".scene");
    const std::string mode = "steering";
    text.replace(text.find(mode), mode.size(), std::get<0>(GetParam()));
    Scene scene = parse_scene(text + ending);
    scene.statements.resize(scene.statements.size() - statements_left_out);
    if (std::get<1>(GetParam())) scene = transposed(mirrored(scene));
    Tracks tracks;
    for (const Statement& statement : scene.statements) {
      if (const auto* unit = as<AddUnit>(statement))
        tracks[unit->number] = {unit->at, unit->at, unit->radius};
    }
    std::uint32_t ticks = 0;
    for (const Answer& answer :
         start_in_process(*find_planner("crowd")).subject->answers_to(scene)) {
      const auto& reply = std::get<TickReply>(answer.reply);
      for (const UnitReport& report : reply.reports)
        tracks.at(report.unit).add(report, ticks + report.tick);
      ticks += reply.ticks;
    }
    EXPECT_LE(deepest_overlap(tracks), 0.1) << name;
    return tracks;
  }

  static Tracks expect_all_arrive(const std::string& name, double ticks) {
    Tracks tracks = play(name);
    EXPECT_LE(most_of(tracks, &Track::last_tick_under_way), ticks) << name;
    EXPECT_LE(mean_of(tracks, &Track::reversals), 5) << name;
    for (const auto& [number, track] : tracks)
      EXPECT_EQ(track.state, UnitReport::State::arrived) << name;
    return tracks;
  }
};

TEST_P(CrowdScenes, CrowdsGetThroughGatesAndEachOtherCalmly) {
  expect_all_arrive("gate-loose", 1150);
  expect_all_arrive("gate-one-order-each", 1400);
  expect_all_arrive("head-on-boxes", 900);
  expect_all_arrive("crossing-loose", 1000);
  expect_all_arrive("two-way-passage", 1500);
  expect_all_arrive("head-on-loose", 900);
  expect_all_arrive("gate-of-one-lane", 750);
  expect_all_arrive("boxes-in-a-corridor", 1600);
}

TEST_P(CrowdScenes, NoUnitIsHeldUpOrLedAstrayByAnother) {
  EXPECT_LE(play("no-overtaking").at(2).last_tick_under_way, 185U);
  EXPECT_LE(play("dead-ram-still-slows").at(1).last_tick_under_way, 820U);
  EXPECT_LE(play("walks-away-from-goal").at(3).walked, 15);
  EXPECT_LE(play("gate-opens").at(1).walked, 25);
  // Straight across the dear ground is 18 cells.
  for (const auto& [number, track] : play("loose-ignores-cost")) EXPECT_GT(track.walked, 24);
}

TEST_P(CrowdScenes, UnitsGatherRoundTheirGoal) {
  EXPECT_LE(most_of(expect_all_arrive("one-spot-scrum", 150), &Track::walked), 15);
  const Vec rally_point = std::get<1>(GetParam()) ? Vec{33 * kCell / 2, 39 * kCell / 2}
                                                  : Vec{25 * kCell / 2, 33 * kCell / 2};
  EXPECT_LE(most_of(play("rally-conveyor"),
                    [&](const Track& track) { return distance_in_cells(track.at, rally_point); }),
            3.5);
  Tracks infantry = play("one-big-member");
  infantry.erase(50);
  for (const auto& [number, one] : infantry)
    EXPECT_LE(
        most_of(infantry,
                [at = one.at](const Track& other) { return distance_in_cells(at, other.at); }),
        15);
}

TEST_P(CrowdScenes, ToClickAgainChangesNothing) {
  EXPECT_GE(mean_of(play("reclick-slows", ""),
                    [](const Track& track) { return distance_in_cells(track.start, track.at); }),
            22.2);
  EXPECT_EQ(mean_of(play("reclick-wheels", ""), &Track::walked),
            mean_of(play("reclick-wheels", "", 2), &Track::walked));
}

TEST_P(CrowdScenes, EachUnitEndsInAPlaceOfItsOwn) {
  for (const char* name :
       {"one-too-wide", "gate-shuts-on-box", "spawn-stays-stacked", "stop-stays-stacked"})
    EXPECT_GE(play(name).size(), 4U);
}

INSTANTIATE_TEST_SUITE_P(BothModes, CrowdScenes,
                         testing::Combine(testing::Values(std::string("steering"),
                                                          std::string("bumping")),
                                          testing::Bool()));

}  // namespace
}  // namespace hullwalk::farm
