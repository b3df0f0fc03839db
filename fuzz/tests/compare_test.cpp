// `hullwalk compare`.

#include <fmt/format.h>
#include "compare/paired_sample.hpp"
#include "scene/random.hpp"
#include "tests/toy_project.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;

class CompareTest : public CommandTest {
 protected:
  ProgramResult compare(const std::string& base, const std::string& head, int answers,
                        const Arguments& more = {}) const {
    Arguments words{"compare",
                    "--base",
                    base,
                    "--head",
                    head,
                    "--seed",
                    "1",
                    "--jobs",
                    "1",
                    "--time",
                    "9000",
                    "--paths",
                    std::to_string(answers)};
    words.insert(words.end(), more.begin(), more.end());
    return hullwalk_json(words);
  }

  static json row(const ProgramResult& ran, const std::string& kind, const std::string& measure) {
    for (const json rows = ran.json().at("measures"); const json& one : rows) {
      if (one.at("kind") == kind && one.at("measure") == measure) return one;
    }
    return {};
  }
};

TEST(PairedSample, ItsIntervalHoldsTheTrueChangeAndNarrowsWithMoreScenes) {
  Random random(1);
  PairedSample sample(Metric::cost);
  const auto add = [&](int scenes) {
    for (int i = 0; i < scenes; ++i)
      sample.add(998, 1100 * std::exp(static_cast<double>(random.between(-200, 200)) / 1000) - 2,
                 1);
  };
  add(kFewestScenes - 1);
  EXPECT_FALSE(sample.change());
  add(1);
  const PairedSample::Change few = sample.change().value();
  add(5000);
  const PairedSample::Change many = sample.change().value();
  EXPECT_LT(few.low, 0);
  EXPECT_GT(few.high, 10);
  EXPECT_NEAR(many.low, 9.4, 0.5);
  EXPECT_NEAR(many.high, 10.6, 0.5);
}

TEST_F(CompareTest, AWorsePathfinderIsFiledWithBothAnswersAndItsCaseReplays) {
  const std::string head = worse("auto", "unsmoothed");
  const ProgramResult ran = compare("auto", head, 1500);
  ASSERT_EQ(ran.status, 1) << ran.err;
  EXPECT_GT(row(ran, "all", "cost").at("interval")[0], 1);
  ASSERT_EQ(ran.findings().size(), 1U);
  const json finding = ran.findings()[0];
  EXPECT_EQ(finding.at("invariant"), "compare.cost");
  EXPECT_EQ(parse_scene(read_bytes(finding.at("scene").get<std::string>())).query_count(), 1U);
  const std::string picture = read_bytes(finding.at("picture").get<std::string>());
  EXPECT_THAT(picture, HasSubstr("its base (blue)"));
  EXPECT_THAT(hullwalk({"replay", "--command", head}).out, HasSubstr("1 known"));
  EXPECT_THAT(hullwalk({"replay", "--command", worse("auto", "none")}).out,
              HasSubstr("no longer fails compare.cost"));
  EXPECT_EQ(compare("auto", head, 600, {"--threshold", "cost=50"}).status, 0);
  EXPECT_EQ(row(compare(head, "auto", 1500), "all", "cost").at("standing"), "better");
}

TEST_F(CompareTest, RightPathfindersThatBreakTiesDifferentlyAreLevel) {
  const ProgramResult ran = compare("jps", "astar", 1500);
  EXPECT_EQ(ran.status, 0) << ran.out;
  EXPECT_EQ(row(ran, "all", "cost").at("standing"), "level");
  EXPECT_GT(row(ran, "all", "cpu").at("head"), 0);
  EXPECT_TRUE(ran.findings().empty());
}

TEST_F(CompareTest, AShortCutThroughAWallIsWrongAndNoGain) {
  const ProgramResult ran = compare(faulty(""), faulty("ignores-rects"), 3000);
  EXPECT_EQ(ran.status, 1) << ran.err;
  EXPECT_EQ(row(ran, "all", "wrong").at("standing"), "worse");
  EXPECT_EQ(row(ran, "all", "cost").at("standing"), "level");
}

TEST_F(CompareTest, ASlowCrowdIsWorseAndOneThatDivergesIsNot) {
  const Arguments drills{"--driver", "drills"};
  EXPECT_EQ(compare("crowd", worse("crowd", "diverges"), 44, drills).status, 0);
  const ProgramResult ran = compare("crowd", worse("crowd", "half-speed"), 33, drills);
  EXPECT_EQ(ran.status, 1) << ran.err;
  EXPECT_TRUE(column(ran.findings(), "invariant").contains("compare.time"));
}

TEST_F(CompareTest, ASceneOfTheUsersOwnIsMeasured) {
  const std::string scene = write_file(
      "errand.scene", "scene 1\nworld 20 5\nunit 1 2.5 2.5 speed=0.25\norder 1 12.5 2.5\nsettle\n");
  const json rows = hullwalk_json({"measure", scene, "--subject", "crowd"}).json().at("rows");
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0]["measures"]["distance"], 10);
  EXPECT_NEAR(rows[0]["measures"]["time"].get<double>(), 40, 1);
  const ProgramResult refused = hullwalk({"measure", scene, "--subject", "astar"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("lacks the trait crowd"));
}

TEST_F(CompareTest, TooLittleAndBadInputAreNotGreen) {
  EXPECT_EQ(compare("auto", "auto", 1).status, 2);
  EXPECT_THAT(compare("auto", "auto", 1, {"--threshold", "speed=1"}).out,
              HasSubstr("there is no measure 'speed'"));
  EXPECT_THAT(compare("auto", "auto", 1, {"--threshold", "much"}).out,
              HasSubstr("give a percentage"));
  EXPECT_THAT(compare("auto", "auto", 1, {"--driver", "drills"}).out,
              HasSubstr("there is no driver 'drills'"));
  EXPECT_THAT(compare("auto", reference("moves=hex-axial"), 1).out,
              HasSubstr("cannot be compared"));
  EXPECT_EQ(compare("auto", "no-such-program", 1).status, 2);
}

using CompareRevisionsTest = ToyProjectTest;

TEST_F(CompareRevisionsTest, TwoRevisionsAreBuiltAndTheirCaseIsBisected) {
  const auto commit = [&](const std::string& message, const std::string& fault) {
    write_source("main.c", fmt::format(R"(#include <unistd.h>
      /* {} */ int main(void) {{ return execl("{}", "toy", "auto", "{}", (char*)0); }})",
                                       message, sibling_program("worse-subject").string(), fault));
    const std::string script = R"(cd "$0" && git init -q && git add . &&
      git -c user.name=test -c user.email=test@example.org commit -qm "$1")";
    ASSERT_EQ(run_program({"sh", "-c", script, project.string(), message}).status, 0);
  };
  commit("first", "none");
  commit("harmless", "none");
  commit("culprit", "unsmoothed");
  commit("last", "unsmoothed");
  const ProgramResult ran = with_matrix({"compare", "--base", "HEAD~3", "--head", "HEAD", "--paths",
                                         "1500", "--time", "9000", "--seed", "1"});
  ASSERT_EQ(ran.status, 1) << ran.out << ran.err;
  const ProgramResult bisected =
      with_matrix({"bisect", "commits", ran.findings()[0].at("signature"), "--good", "HEAD~3",
                   "--bad", "HEAD"});
  EXPECT_THAT(bisected.json().value("conclusion", bisected.out), HasSubstr("culprit"));
}

}  // namespace

}  // namespace hullwalk::farm
