#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;

class MatchTest : public CommandTest {
 protected:
  ProgramResult match(Arguments more) const {
    more.insert(more.begin(), {"match", "--units", "64", "--ticks", "400"});
    return hullwalk_json(std::move(more));
  }

  std::string saved = (home.root / "match.scene").string();
};

TEST_F(MatchTest, SettlesWithAHashThatOnlyTheSeedAndModeChange) {
  const ProgramResult ran = match({"--save", saved});
  ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
  EXPECT_EQ(ran.json()["stuck"], 0);
  const json hash = ran.json()["hash"];
  EXPECT_EQ(match({"--threads", "2"}).json()["hash"], hash);
  EXPECT_NE(match({"--seed", "2"}).json()["hash"], hash);
  EXPECT_NE(match({"--mode", "bumping"}).json()["hash"], hash);
  EXPECT_EQ(hullwalk({"run", saved, "--subject", "crowd"}).status, 0);
}

TEST_F(MatchTest, AMomentIsCutOutAsASmallSceneThatRuns) {
  match({"--save", saved});
  const std::string small = (home.root / "small.scene").string();
  const ProgramResult cut =
      hullwalk({"cut", saved, "--tick", "150", "--unit", "3", "--reach", "8", "--out", small});
  ASSERT_EQ(cut.status, 0) << cut.err;
  EXPECT_THAT(read_bytes(small), HasSubstr("\nunit 3 "));
  EXPECT_LT(read_bytes(small).size() * 4, read_bytes(saved).size());
  EXPECT_EQ(hullwalk({"run", small, "--subject", "crowd"}).status, 0);
  EXPECT_EQ(hullwalk({"cut", saved, "--tick", "150", "--unit", "64"}).status, 2);
  EXPECT_EQ(hullwalk({"cut", saved, "--tick", "999999", "--unit", "3"}).status, 2);
  EXPECT_THAT(hullwalk({"view", write_scene("empty.scene", "world 4 4")}).err,
              HasSubstr("no crowd"));
}

TEST_F(MatchTest, PlayersThatReactLoseAndRecruitUnitsAndLeaveAPlainScene) {
  const std::string saved = (home.root / "battle.scene").string();
  const ProgramResult played = hullwalk_json({"match", "--units", "64", "--ticks", "600", "--size",
                                              "48", "--react", "--slip", "0", "--save", saved});
  const Scene scene = parse_scene(read_bytes(saved));
  EXPECT_EQ(every<SetUpCrowd>(scene).front()->slip_after, 0U);
  EXPECT_GT(every<RemoveUnits>(scene).size(), 0U);
  EXPECT_EQ(every<AddUnit>(scene).size(), 64 + every<RemoveUnits>(scene).size());
  EXPECT_EQ(played.json().at("slipped"), 0);
}

TEST_F(MatchTest, ACutShowsTheSameJam) {
  const std::string jam =
      write_scene("jam.scene",
                  "world 60 40;block 0 0 60 20;block 0 21 30 40;crowd steering slip=0;unit 0 2 "
                  "20.5;unit 1 20 20.5;"
                  "unit 2 50 30;work 1;order 0 28 20.5;order 2 40 35;tick 200;settle");
  const Scene small = parse_scene(hullwalk({"cut", jam, "--tick", "180", "--unit", "0"}).out);
  EXPECT_EQ(every<AddUnit>(small).size(), 2U);
  const std::vector<Answer> answers =
      start_in_process(*find_planner("crowd")).subject->answers_to(small);
  std::optional<UnitReport::State> fate;
  for (const Answer& answer : answers) {
    for (const UnitReport& report : answer.as<TickReply>()->reports) {
      if (report.unit == 0) fate = report.state;
    }
  }
  EXPECT_EQ(fate, UnitReport::State::hemmed_in);
}

}  // namespace
}  // namespace hullwalk::farm
