// Answers written by hand, each of which is right under some rules and wrong under others.

#include "drivers/puzzles.hpp"
#include "invariants/answer_judge.hpp"
#include "scene/trait_words.hpp"
#include "scene/transform.hpp"
#include "tests/support.hpp"

namespace hullwalk::farm {
namespace {

/// The first failure as "invariant witness", or "right".
std::string verdict_under(const std::string& traits, const std::string& scene,
                          const std::string& answer) {
  const TraitReading reading = read_traits(traits);
  EXPECT_EQ(reading.problem, "");
  const std::vector<Failure> failures =
      judge_last_path(scene_of(scene), reading.traits, answer_of({answer}));
  return failures.empty() ? "right" : failures.front().invariant + " " + failures.front().witness;
}

TEST(TraitWords, ReadBackTheSameAndTheLaterValueHolds) {
  const std::string words =
      "edits terrain start-in-wall moves=8 corners=one-free diagonal=1.4 price=left optimal=1.15+2 "
      "size=64";
  EXPECT_EQ(to_text(read_traits(words).traits), words);
  EXPECT_EQ(to_text(read_traits("MOVES=4 moves=hex-odd-q optimal=2 optimal=1").traits),
            "moves=hex-odd-q optimal=1 size=256");
  EXPECT_EQ(to_text(read_traits("octile corners=always").traits),
            "moves=8 corners=always optimal=1 size=256");
  EXPECT_EQ(to_text(read_traits("polygons").traits), "anywhere polygons size=256");
}

TEST(TraitWords, NameWhatIsWrongOrLeftOut) {
  EXPECT_THAT(read_traits("moves=6").problem, HasSubstr("hex-odd-r"));
  EXPECT_THAT(read_traits("body=disc").problem, HasSubstr("needs a tolerance"));
  for (const char* bad : {"optimal=0.9", "optimal=1+", "optimal=", "optimal=1+2+3", "diagonal=0",
                          "diagonal=x", "price="})
    EXPECT_NE(read_traits(bad).problem, "") << bad;
  const TraitReading reading = read_traits("radius moves=4");
  EXPECT_FALSE(reading.traits.radius);
  EXPECT_THAT(reading.left_out,
              testing::ElementsAre(HasSubstr("radius has no meaning with moves=")));
}

TEST(GridRules, ALegIsARunOfEqualSteps) {
  const std::string scene = "world 4 4;path 0.5 0.5 2.5 2.5";
  EXPECT_EQ(verdict_under("moves=8", scene, "reached 0.5 0.5 2.5 2.5"), "right");
  EXPECT_EQ(verdict_under("moves=4", scene, "reached 0.5 0.5 2.5 2.5"), "path.valid no-such-step");
  EXPECT_EQ(verdict_under("moves=8", scene, "reached 0.5 0.5 2.5 1.5 2.5 2.5"),
            "path.valid no-such-step");
  EXPECT_EQ(verdict_under("moves=4 optimal=1", scene, "reached 0.5 0.5 2.5 0.5 2.5 0.5 2.5 2.5"),
            "right");
  EXPECT_EQ(verdict_under("moves=8", scene, "reached 0.5 0.5 1.51 1.5 2.5 2.5"),
            "path.valid off-centre");
  EXPECT_EQ(
      verdict_under("moves=8 optimal=1 tolerance=0.02", scene, "reached 0.5 0.5 1.51 1.5 2.5 2.5"),
      "right");
  EXPECT_EQ(verdict_under("moves=8", "world 4 4;block 1 1 2 2;path 0.5 0.5 2.5 2.5",
                          "reached 0.5 0.5 2.5 2.5"),
            "path.valid through-obstacle");
}

TEST(GridRules, TheCornerRuleDecidesValidityAndStatus) {
  const std::string corner = "world 2 2;block 1 0 2 1;path 0.5 0.5 1.5 1.5";
  const std::string pinch = "world 2 2;block 1 0 2 1;block 0 1 1 2;path 0.5 0.5 1.5 1.5";
  const std::string across = "reached 0.5 0.5 1.5 1.5";
  EXPECT_EQ(verdict_under("moves=8", corner, across), "path.valid cuts-corner");
  EXPECT_EQ(verdict_under("corners=one-free", corner, across), "right");
  EXPECT_EQ(verdict_under("corners=one-free", pinch, across), "path.valid through-pinch");
  EXPECT_EQ(verdict_under("corners=one-free", pinch, "none"), "right");
  EXPECT_EQ(verdict_under("corners=always", pinch, across), "right");
  EXPECT_EQ(verdict_under("corners=always", pinch, "none"), "path.status none-not-reached");
}

TEST(GridRules, TheOptimumFollowsTheDiagonalAndThePrice) {
  const std::string zigzag = "reached 0.5 0.5 1.5 1.5 2.5 0.5";
  EXPECT_EQ(verdict_under("diagonal=1 optimal=1", "world 3 2;path 0.5 0.5 2.5 0.5", zigzag),
            "right");
  EXPECT_EQ(verdict_under("moves=8 optimal=1", "world 3 2;path 0.5 0.5 2.5 0.5", zigzag),
            "path.optimal too-costly");
  EXPECT_EQ(verdict_under("moves=8 optimal=1.42", "world 3 2;path 0.5 0.5 2.5 0.5", zigzag),
            "right");
  EXPECT_EQ(verdict_under("moves=8 optimal=1+0.83", "world 3 2;path 0.5 0.5 2.5 0.5", zigzag),
            "right");
  EXPECT_EQ(verdict_under("moves=8 optimal=1+0.82", "world 3 2;path 0.5 0.5 2.5 0.5", zigzag),
            "path.optimal too-costly");
  // A diagonal into the dear cell costs 12.7, 7.1 or 1.4, and two straight steps 10, 6 or 2.
  const std::string scene = "world 2 2;terrain 1 1 2 2 3;path 0.5 0.5 1.5 1.5 costs=3:9";
  for (const char* price : {"entered", "mean", "left"}) {
    const std::string traits = std::string("terrain optimal=1 price=") + price;
    const bool pays_to_leave = price == std::string("left");
    EXPECT_EQ(verdict_under(traits, scene, "reached 0.5 0.5 1.5 1.5") == "right", pays_to_leave);
    EXPECT_EQ(verdict_under(traits, scene, "reached 0.5 0.5 1.5 0.5 1.5 1.5") == "right",
              !pays_to_leave);
  }
}

TEST(GridRules, AUnitMayStepOutOfAWallButNotThroughOne) {
  const std::string scene = "world 4 1;block 0 0 1 1;path 0.5 0.5 3.5 0.5";
  const std::string out = "reached 0.5 0.5 3.5 0.5";
  for (const std::string moves : {"moves=4", ""}) {
    EXPECT_EQ(verdict_under(moves, scene, out), "path.status reached-not-blocked");
    EXPECT_EQ(verdict_under(moves + " start-in-wall", scene, out), "right");
    EXPECT_EQ(verdict_under(moves + " start-in-wall", scene, "blocked"), "right");
    EXPECT_EQ(verdict_under(moves + " start-in-wall",
                            "world 4 1;block 0 0 1 1;block 2 0 3 1;path 0.5 0.5 3.5 0.5", out),
              "path.valid through-obstacle");
  }
  EXPECT_EQ(verdict_under("moves=4 start-in-wall", scene, "none"), "path.status none-not-reached");
  EXPECT_EQ(verdict_under("moves=4 start-in-wall", "world 4 1;block 0 0 2 1;path 0.5 0.5 3.5 0.5",
                          "none"),
            "right");
}

TEST(GridRules, APartialPathMayEndAnywhereButOnlyWhereThereIsNoPath) {
  const std::string scene = "world 4 1;block 2 0 3 1;path 0.5 0.5 3.5 0.5";
  EXPECT_EQ(verdict_under("moves=4 partial", scene, "nearest 0.5 0.5"), "right");
  EXPECT_EQ(verdict_under("moves=4 partial nearest", scene, "nearest 0.5 0.5"), "right");
  EXPECT_EQ(verdict_under("moves=4 nearest", scene, "nearest 0.5 0.5"), "path.nearest stops-short");
  EXPECT_EQ(verdict_under("moves=4", scene, "nearest 0.5 0.5"), "path.status nearest-not-none");
  EXPECT_EQ(verdict_under("moves=4", scene, "nearest 0.5 0.5 1.5 0.5"), "right");
  EXPECT_EQ(verdict_under("moves=4 partial", "world 4 1;path 0.5 0.5 3.5 0.5", "nearest 0.5 0.5"),
            "path.status nearest-not-reached");
}

TEST(HexRules, EachLayoutHasItsOwnSixNeighbours) {
  // Which of the four diagonal cells of (1, 1) are neighbours, from the top left in reading order.
  const std::map<std::string, std::string> neighbours{{"odd-r", ".x.x"},
                                                      {"even-r", "x.x."},
                                                      {"odd-q", "..xx"},
                                                      {"even-q", "xx.."},
                                                      {"axial", ".xx."}};
  for (const auto& [layout, expected] : neighbours) {
    std::string found;
    for (const std::string goal : {"0.5 0.5", "2.5 0.5", "0.5 2.5", "2.5 2.5"})
      found += verdict_under("moves=hex-" + layout, "world 3 3;path 1.5 1.5 " + goal,
                             "reached 1.5 1.5 " + goal) == "right"
                   ? 'x'
                   : '.';
    EXPECT_EQ(found, expected) << layout;
  }
  EXPECT_EQ(
      verdict_under("moves=hex-axial", "world 3 1;path 0.5 0.5 2.5 0.5", "reached 0.5 0.5 2.5 0.5"),
      "path.valid no-such-step");
}

TEST(HexRules, NearestIsByHexDistance) {
  // (1, 0) is next to the goal (0, 1), and (1, 2) is two hexes from it.
  const std::string scene = "world 3 3;block 0 0 1 3;block 1 1 2 2;path 2.5 1.5 0.5 1.5";
  EXPECT_EQ(verdict_under("moves=hex-axial nearest", scene, "nearest 2.5 1.5 2.5 0.5 1.5 0.5"),
            "right");
  EXPECT_EQ(verdict_under("moves=hex-axial nearest", scene, "nearest 2.5 1.5 1.5 2.5"),
            "path.nearest stops-short");
}

TEST(AnyAngleOptimum, PricesEachPartOfALegAndTheCheaperSideOfABorder) {
  const std::string swamp = "world 6 3;terrain 1 0 5 2 3;";
  const std::string traits = "anywhere terrain radius optimal=1";
  EXPECT_EQ(
      verdict_under(traits, swamp + "path 0.5 1.5 5.5 1.5 costs=3:4", "reached 0.5 1.5 5.5 1.5"),
      "path.optimal too-costly");
  EXPECT_EQ(verdict_under(traits, swamp + "path 0.5 1.5 5.5 1.5 costs=3:4",
                          "reached 0.5 1.5 1 2 5 2 5.5 1.5"),
            "right");
  // It costs 17 and the best in 8 directions 5.83, and C counts four times.
  EXPECT_EQ(verdict_under(traits + "+2.8", swamp + "path 0.5 1.5 5.5 1.5 costs=3:4",
                          "reached 0.5 1.5 5.5 1.5"),
            "right");
  // A unit two cells wide pays for the swamp that its side is in.
  const std::string wide = "world 12 4;terrain 2 0 10 2 3;path 1 2.25 11 2.25 radius=0.5 costs=3:4";
  EXPECT_EQ(verdict_under(traits, wide, "reached 1 2.25 11 2.25"), "path.optimal too-costly");
  EXPECT_EQ(verdict_under(traits, wide, "reached 1 2.25 1.5 2.5 10.5 2.5 11 2.25"), "right");
}

TEST(AnyAngleOptimum, StopsAtTheRangeAndLeavesLimitedQueriesAlone) {
  const std::string traits = "anywhere ranges routes optimal=1.1";
  EXPECT_EQ(
      verdict_under(traits, "world 9 1;path 0.5 0.5 8.5 0.5 range=4", "reached 0.5 0.5 4.5 0.5"),
      "right");
  EXPECT_EQ(
      verdict_under(traits, "world 9 1;path 0.5 0.5 8.5 0.5 range=4", "reached 0.5 0.5 5.5 0.5"),
      "path.optimal too-costly");
  EXPECT_EQ(verdict_under(traits, "world 9 1;path 0.5 0.5 8.5 0.5 range=4 smooth=off",
                          "reached 0.5 0.5 5.5 0.5"),
            "right");
  // The straight way into range is shut, and the best end is on the wall's near side.
  const std::string wall = "world 9 9;block 3 0 6 9;path 2.5 0.5 6.5 6.5 range=4";
  EXPECT_EQ(verdict_under(traits, wall, "reached 2.5 0.5 3 4.6"), "right");
  EXPECT_EQ(verdict_under(traits, wall, "reached 2.5 0.5 3 6.5"), "path.optimal too-costly");
}

TEST(Polygons, AreReadInEitherDirectionAndRefusedIfConcave) {
  const Scene scene = scene_of("world 9 9;poly 3 1 1 1 2 4 3 1;unpoly 1 1 3 1 2 4");
  EXPECT_THAT(to_text(scene), HasSubstr("\npoly 1 1 3 1 2 4\nunpoly 1 1 3 1 2 4\n"));
  EXPECT_EQ(mirrored(mirrored(scene)), scene);
  const auto refusal_of = [](const std::string& line) {
    return refusal([&] { scene_of("world 9 9;" + line); });
  };
  EXPECT_EQ(refusal_of("poly 0 0 1 0 2 0 1 1"), "accepted");
  EXPECT_THAT(refusal_of("poly 0 0 4 0 1 1 0 4"), HasSubstr("not convex"));
  EXPECT_THAT(refusal_of("poly 0 0 1 1 2 2"), HasSubstr("no area"));
  EXPECT_THAT(refusal_of("poly 0 3 6 3 1 6 3 0 5 6"), HasSubstr("not convex"));
  EXPECT_THAT(refusal_of("poly 0 0 1 1"), HasSubstr("three corners"));
  EXPECT_THAT(refusal_of("poly 0 0 1 1 2"), HasSubstr("a corner's y"));
  EXPECT_THAT(refusal_of("unpoly 0 0 1 0 1 1"), HasSubstr("no such poly"));
}

TEST(Polygons, MayBeTouchedButNotSqueezedBetween) {
  const std::string pinch = "world 8 4;poly 3 -1 5 -1 4 2;poly 4 2 5 5 3 5;path 1 2 7 2";
  EXPECT_EQ(verdict_under("polygons", pinch, "reached 1 2 7 2"), "path.valid through-pinch");
  EXPECT_EQ(verdict_under("polygons", pinch, "reached 1 2 2 1 4 2 6 1 7 2"),
            "path.valid through-pinch");
  EXPECT_EQ(verdict_under("polygons", pinch, "none"), "right");
  EXPECT_EQ(verdict_under("polygons tolerance=0.01", pinch, "reached 1 2 7 2"), "right");
  const std::string gap = "world 8 4;poly 3 -1 5 -1 4 2;poly 4 2.001 5 5 3 5;path 1 2 7 2";
  EXPECT_EQ(verdict_under("polygons shortest", gap, "reached 1 2 7 2"), "right");
  EXPECT_EQ(verdict_under("polygons", gap, "none"), "path.status none-not-reached");
  EXPECT_EQ(verdict_under("polygons tolerance=0.01", gap, "none"), "right");
  // A T-junction, whose seam no tolerance opens.
  const std::string seam = "world 9 9;poly 2 2 6 6 6 2;poly 3 3 5 5 3 5;path 1 1 7 7";
  EXPECT_EQ(verdict_under("polygons", seam, "reached 1 1 7 7"), "path.valid along-seam");
  EXPECT_EQ(verdict_under("polygons tolerance=0.01", seam, "reached 1 1 7 7"),
            "path.valid along-seam");
}

TEST(Polygons, AToleranceForgivesOnlyAShallowCut) {
  const std::string scene = "world 8 4;poly 3 -1 5 -1 4 2.1;path 1 2 7 2";
  EXPECT_EQ(verdict_under("polygons tolerance=0.04", scene, "reached 1 2 7 2"), "right");
  EXPECT_EQ(verdict_under("polygons tolerance=0.02", scene, "reached 1 2 7 2"),
            "path.valid through-obstacle");
  EXPECT_EQ(verdict_under("polygons nearest", "world 8 4;poly 2 -1 8 5 8 -1;path 1 2 5 0",
                          "nearest 1 2 4 1"),
            "right");
  EXPECT_EQ(verdict_under("polygons nearest", "world 8 4;poly 2 -1 8 5 8 -1;path 1 2 5 0",
                          "nearest 1 2 3.9 0.9"),
            "path.nearest stops-short");
}

TEST(Discs, FitBetweenCornersWhereSquaresDoNot) {
  const std::string corners = "world 9 9;block 0 0 4 4;block 5 5 9 9;path 2.5 6.5 6.5 2.5 radius=";
  const std::string through = "reached 2.5 6.5 6.5 2.5";
  EXPECT_EQ(verdict_under("radius tolerance=0.01", corners + "0.68", through),
            "path.valid through-obstacle");
  EXPECT_EQ(verdict_under("radius body=disc tolerance=0.01", corners + "0.68", through), "right");
  EXPECT_EQ(verdict_under("radius body=disc tolerance=0.01", corners + "0.68", "none"),
            "path.status none-not-reached");
  EXPECT_EQ(verdict_under("radius body=disc tolerance=0.01", corners + "0.71", through), "right");
  EXPECT_EQ(verdict_under("radius body=disc tolerance=0.01", corners + "0.71", "none"), "right");
  EXPECT_EQ(verdict_under("radius body=disc tolerance=0.01", corners + "0.75", through),
            "path.valid through-obstacle");
}

TEST(Polygons, TheirRulesAgreeWithThoseOfSquaresOnRectangles) {
  const Traits square = read_traits("edits rects radius nearest shortest").traits;
  const Traits polygon = read_traits("edits rects radius nearest shortest polygons").traits;
  Random random(1);
  std::set<std::string> verdicts;
  for (int i = 0; i < 150; ++i) {
    const Scene scene = make_puzzle(random, square);
    CheckCounts unused;
    AnswerJudge by_squares(scene, square, "", unused);
    AnswerJudge by_polygons(scene, polygon, "", unused);
    // It is often wrong, and in many ways.
    const std::string planner = i % 2 == 0 ? "legacy" : "walk";
    for (const Answer& answer :
         start_in_process(*find_planner(planner)).subject->answers_to(scene)) {
      const auto invariant_in = [](const std::vector<Failure>& failures) {
        return failures.empty() ? "right" : failures.front().invariant;
      };
      const std::string exact = invariant_in(by_squares.judge({answer.reply}));
      const std::string other = invariant_in(by_polygons.judge({answer.reply}));
      verdicts.insert(other);
      // Zones of polygons are two units short of the obstacles.
      EXPECT_TRUE(other == exact || (other == "right" && exact != "path.valid"))
          << exact << other << scene;
    }
  }
  EXPECT_THAT(verdicts,
              testing::IsSupersetOf({"right", "path.valid", "path.nearest", "path.shortest"}));
}

}  // namespace
}  // namespace hullwalk::farm
