// The driver `growth`, and the farm on a map that is too large to copy.

#include <fmt/format.h>

#include "rules/movement_rules.hpp"
#include "scene/shapes.hpp"
#include "scene/transform.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

class GrowthTest : public CommandTest {
 protected:
  /// `walk`, behind a filter that first spins for a number of turns that depends on the cells.
  std::string spinning(const std::string& turns) const {
    const std::string filter = write_file("spin.py", fmt::format(R"(import sys
for line in sys.stdin:
    if line.startswith("world"):
        cells = int(line.split()[1]) * int(line.split()[2])
        for _ in range(int({})):
            pass
    print(line, end="", flush=True)
)",
                                                                 turns));
    return fmt::format("python3 {} | {} walk | sed -u '1s/.*/subject sample size=512/'",
                       shell_quoted(filter),
                       shell_quoted(sibling_program("hullwalk-subject").string()));
  }
  std::string comb() const {
    return write_scene("comb.scene", "world 4 4;grow comb;path 0.5 0.5 3.5 3.5");
  }
};

TEST_F(GrowthTest, AQuadraticSubjectIsFiledAndItsCaseReplays) {
  const std::string subject = spinning("cells * cells / 200");
  const ProgramResult found =
      hullwalk_json({"farm", "--command", subject, "--driver", "growth", "--time", "200", "--jobs",
                     "1", "--seed", "1", "--stop-after-failure", "0"});
  ASSERT_EQ(found.status, 1) << found.err;
  EXPECT_EQ(found.findings().at(0)["invariant"], "subject.growth");
  const std::string file = found.findings().at(0)["scene"];
  EXPECT_THAT(read_bytes(file), HasSubstr("\ngrow "));
  EXPECT_THAT(read_bytes(file), HasSubstr("`hullwalk grow "));
  EXPECT_EQ(hullwalk({"run", file, "--command", subject}).status, 1);
}

TEST_F(GrowthTest, ALinearSubjectPassesAndSoDoesOneThatPromisesNoMore) {
  const ProgramResult linear = hullwalk_json({"run", comb(), "--command", spinning("cells * 40")});
  EXPECT_EQ(linear.status, 0) << linear.out;
  int judged = 0;
  for (const nlohmann::json& check : nlohmann::json(linear.json()["checks"]))
    judged += check["invariant"] == "subject.growth" ? check["judged"].get<int>() : 0;
  EXPECT_EQ(judged, 1);
  EXPECT_EQ(hullwalk({"run", comb(), "--command", spinning("cells * cells / 2000"), "--traits",
                      "growth=4"})
                .status,
            0);
}

TEST_F(GrowthTest, TheCommandPrintsAShapeAndRefusesWhatItCannotMake) {
  EXPECT_EQ(parse_scene(hullwalk({"grow", "spiral", "10000"}).out).size.x, 100 * kCell);
  EXPECT_THAT(hullwalk({"grow", "helix", "100"}).err, HasSubstr("there are spiral, snake"));
  EXPECT_THAT(hullwalk({"grow", "stack", "1000000"}).err, HasSubstr("at most 99999 units"));
  EXPECT_THROW(scene_of("world 4 4;grow helix"), InputError);
}

TEST(Growth, EveryShapeIsALegalSceneWhoseGoalCanBeReached) {
  for (const GrowingShape& shape : shapes()) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      Scene scene = shape.make(4 * shape.least, seed, 64 * kCell);
      scene.growth = Growth{std::string(shape.name), seed};
      EXPECT_EQ(parse_scene(to_text(scene)), scene);
      EXPECT_THAT(to_wire(scene), testing::Not(HasSubstr("grow")));
      if (scene.has_crowd()) continue;
      const std::vector<Answer> answers =
          start_in_process(*find_planner("walk")).subject->answers_to(scene);
      EXPECT_TRUE(answers.back().has_status(PathStatus::reached)) << shape.name << seed;
    }
  }
}

TEST(LargeMaps, AWindowGivesTheGapThatTheWholeWorldDoes) {
  Random random(1);
  Ground ground({256 * kCell, 256 * kCell});
  for (int i = 0; i < 26'000; ++i) {
    const Vec low = random.point_in(ground.terrain().bounds(), kCell);
    ground.apply({Edit::Kind::block, Box::around(low, low + Vec{kCell, kCell})});
  }
  Traits traits = Traits::any_scene();
  const std::unique_ptr<MovementRules> rules = make_rules(ground, traits);
  for (int i = 0; i < 400; ++i) {
    PathQuery query{random.point_in(ground.terrain().bounds(), kCell / 2), {}, i % 2 * kCell / 4};
    query.goal = query.start + random.point_in(Box{}.grown(6 * kCell), kCell / 2);
    const auto gap_within = [&](const std::optional<Box>& area) {
      const std::optional<ClosestReachable> closest = rules->closest_reachable(query, 0, area);
      return closest ? query.squared_gap(closest->point) : -1;
    };
    EXPECT_EQ(gap_within(std::nullopt), gap_within(ground.terrain().bounds())) << i;
  }
}

TEST_F(GrowthTest, AMapOfVeryManyBlocksIsPlayedInParts) {
  std::string text = "type octile\nheight 1024\nwidth 1024\nmap\n";
  Random random(1);
  for (int cell = 1; cell <= 1024 * 1024; ++cell)
    (text += random.one_in(6) ? '@' : '.') += cell % 1024 == 0 ? "\n" : "";
  const ProgramResult ran =
      hullwalk_json({"farm", "--subject", "walk", "--driver", "maps", "--map",
                     write_file("noise.map", text), "--paths", "500", "--time", "200"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_GE(ran.json()["paths"], 500);
  EXPECT_THAT(ran.err, HasSubstr("is played in random parts"));
}

}  // namespace
}  // namespace hullwalk::farm
