#include <map>

#include "drivers/ai_spam.hpp"
#include "drivers/mutation.hpp"
#include "drivers/puzzles.hpp"
#include "drivers/rts_map.hpp"
#include "tests/support.hpp"

namespace hullwalk::farm {
namespace {

Scene spam(std::uint64_t seed, const Traits& traits) {
  Random random(seed);
  const Scene map = make_rts_map(random, {64 * kCell, 48 * kCell});
  return make_ai_spam(random, map, traits, 100);
}

TEST(Drivers, SendOnlyLegalScenesThatTheTraitsAllow) {
  for (const char* words : {"", "size=1", "edits size=20", "anywhere", "rects", "radius",
                            "rects edits radius from limits size=4096"}) {
    const Traits traits = parse_greeting(std::string("subject x ") + words).traits;
    Scene mutant = spam(0, Traits::any_scene());
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      Random random(seed);
      const Scene puzzle = make_puzzle(random, traits);
      mutant = mutated(random, crossed(random, mutant, puzzle, traits), traits);
      for (const Scene& scene : {puzzle, mutant, spam(seed, traits)}) {
        ASSERT_EQ(missing_trait(traits, scene), "") << words;
        ASSERT_EQ(parse_scene(to_text(scene)), scene);
        ASSERT_FALSE(scene.queries().empty());
      }
    }
  }
}

TEST(Drivers, ASeedFixesTheScene) {
  EXPECT_EQ(spam(7, Traits::any_scene()), spam(7, Traits::any_scene()));
  EXPECT_NE(spam(7, Traits::any_scene()), spam(8, Traits::any_scene()));
}

TEST(Drivers, PuzzlesOftenAskAgainAfterPaintingGroundThatStaysOpen) {
  const Traits traits = parse_greeting("subject x edits terrain").traits;
  int repaints = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const Scene scene = make_puzzle(random, traits);
    ASSERT_EQ(missing_trait(traits, scene), "");
    const auto end = scene.statements.end();
    const auto* edit = as<Edit>(end[-2]);
    if (edit == nullptr || end[-3] != end[-1]) continue;
    if (as<PathQuery>(end[-1])->costs.of(edit->terrain) > 1) ++repaints;
  }
  EXPECT_GT(repaints, 10);
}

TEST(AiSpam, BotsEditTheMapAndMeetEveryStatus) {
  std::map<Edit::Kind, int> edits;
  std::map<std::string_view, int> replies;
  const Checker checker = Checker(start_in_process(*find_planner("walk")));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Scene scene = spam(seed, checker.subject().traits());
    bool has_begun = false;
    for (const Statement& statement : scene.statements) {
      has_begun = has_begun || (as<PathQuery>(statement) != nullptr);
      if (const auto* edit = as<Edit>(statement); edit != nullptr && has_begun) ++edits[edit->kind];
    }
    const Verdict verdict = checker.check(
        scene, CheckDepth::direct, [&](const Answer& answer) { ++replies[answer.keyword()]; });
    EXPECT_THAT(kinds_of(verdict), testing::IsEmpty()) << seed;
  }
  EXPECT_EQ(edits.size(), 5U);
  EXPECT_GT(replies["reached"], 1000);
  EXPECT_GT(replies["nearest"], 200);
  EXPECT_GT(replies["blocked"], 20);
}

TEST(Mutator, MakesTheDelicateContactsThatChanceNeverWould) {
  const Scene parent = scene_of(
      "world 40 40;rect 10.137 11.291 13.553 15.877;rect 21.719 23.113 24.331 27.947;path 1 1 38 "
      "38 radius=0.3");
  const Box fixed = as<Edit>(parent.statements[0])->box;
  std::map<std::string, int> made;
  for (std::uint64_t seed = 0; seed < 20000; ++seed) {
    Random random(seed);
    const Scene child = mutated(random, parent, Traits::any_scene());
    for (const Statement& statement : child.statements) {
      const auto* edit = as<Edit>(statement);
      if (edit == nullptr || edit->box == fixed) continue;
      const Box& box = edit->box;
      if (box.x0 > fixed.x1 && box.y0 == fixed.y0) ++made["aligned side"];
      if (box.low() == fixed.high()) ++made["touching corner"];
      if (box.x0 - fixed.x1 == 2 * every<PathQuery>(child)[0]->radius) ++made["exact fit"];
      if (box == fixed.moved({1, 0})) ++made["moved by one"];
    }
  }
  for (const char* contact : {"aligned side", "touching corner", "exact fit", "moved by one"}) {
    EXPECT_GT(made[contact], 0) << contact;
  }
}

}  // namespace
}  // namespace hullwalk::farm
