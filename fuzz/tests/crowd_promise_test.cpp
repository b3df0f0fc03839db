// What a crowd may promise: each promise kept, and broken.

#include <fmt/format.h>
#include "drivers/drills.hpp"
#include "scene/trait_words.hpp"
#include "tests/support.hpp"

namespace hullwalk::farm {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Units that walk straight to their places and through each other, with at most one fault.
class GhostCrowd final : public InProcessSubject {
 public:
  GhostCrowd(const std::string& promise, std::string fault)
      : traits_(read_traits("crowd edits radius anywhere terrain " + promise).traits),
        fault_(std::move(fault)) {}

  const std::string& name() const override { return fault_; }
  const Traits& traits() const override { return traits_; }
  void begin(Vec /*size*/) override {
    ghosts_.clear();
    slowest_ = kGreatestSpeed;
    sent_.clear();
  }
  bool apply(const Edit& /*edit*/) override { return true; }
  Answer find_path(const PathQuery& /*query*/) override { return {}; }

  void obey(const Command& command) override {
    if (const auto* unit = std::get_if<AddUnit>(&command)) {
      ghosts_[unit->number] = {unit->at, unit->at, unit->speed};
      slowest_ = std::min(slowest_, unit->speed);
    }
    if (const auto* order = std::get_if<MoveUnits>(&command)) send(*order);
    if (const auto* removal = std::get_if<RemoveUnits>(&command))
      ghosts_.erase(removal->units.front());
  }

  Answer tick(const Tick& tick, const ReportSink& /*sink*/) override {
    TickReply reply;
    for (bool is_moving = true; tick.count ? reply.ticks < *tick.count : is_moving;) {
      ++reply.ticks;
      is_moving = false;
      for (auto& [number, ghost] : ghosts_) {
        if (!ghost.is_under_way) continue;
        step(ghost);
        is_moving = is_moving || ghost.is_under_way;
        const std::array at{static_cast<std::int32_t>(ghost.at.x),
                            static_cast<std::int32_t>(ghost.at.y)};
        reply.reports.push_back(
            {reply.ticks, number,
             ghost.is_under_way ? UnitReport::State::moving : UnitReport::State::arrived, at, at});
      }
    }
    return {reply};
  }

 private:
  struct Ghost {
    Vec at;
    Vec spot;
    Coord speed;
    bool is_under_way = false;
    int pause = 0;
  };

  void send(const MoveUnits& order) {
    const auto count = static_cast<Coord>(order.units.size());
    const bool is_line = order.shape == MoveUnits::Shape::line && fault_ != "has-one-shape";
    const Coord files = is_line ? count : std::llround(std::ceil(std::sqrt(count)));
    const Coord gap = fault_ == "spreads-out" ? 3 * kCell : kCell;
    Coord place = 0;
    for (const std::uint32_t number : order.units) {
      Ghost& ghost = ghosts_.at(number);
      ghost.spot = order.goal + Vec{place / files * gap, (place % files - files / 2) * gap};
      ++place;
      ghost.pause = fault_ == "halts-at-each-order" ? 3 : 0;
      if (fault_ == "waits-its-turn") ghost.pause = 300 * sent_[order.goal];
      if (fault_ == "queues-up") ghost.spot.x -= 2 * kCell * sent_[order.goal];
      ghost.is_under_way = true;
    }
    ++sent_[order.goal];
  }

  void step(Ghost& ghost) const {
    if (ghost.pause-- > 0) return;
    const Coord speed =
        fault_ == "keeps-the-slowest-pace" ? slowest_ : ghost.speed / (fault_ == "dawdles" ? 2 : 1);
    ghost.at =
        point_along(ghost.at, ghost.spot,
                    std::min(1.0, in_cells(speed - 2) /
                                      std::max(distance_in_cells(ghost.at, ghost.spot), 1e-9)));
    ghost.is_under_way = ghost.at != ghost.spot;
  }

  Traits traits_;
  std::string fault_;
  std::map<std::uint32_t, Ghost> ghosts_;
  std::map<Vec, int> sent_;
  Coord slowest_ = kGreatestSpeed;
};

/// The witnesses of one invariant, or "unjudged".
std::vector<std::string> witnesses_in(const Verdict& verdict, const std::string& invariant) {
  if (verdict.counts.judged(invariant) == 0) return {"unjudged"};
  std::vector<std::string> witnesses;
  for (const Failure& failure : verdict.failures) {
    if (failure.invariant == invariant) witnesses.push_back(failure.witness);
  }
  return witnesses;
}

void expect_caught(const std::string& promise, const std::string& invariant,
                   const std::string& scene, const std::string& fault, const std::string& witness) {
  const auto played = [&](const std::string& traits, const std::string& planted) {
    return witnesses_in(Checker({std::make_unique<GhostCrowd>(traits, planted)})
                            .check(scene_of(scene), CheckDepth::direct),
                        invariant);
  };
  EXPECT_THAT(played(promise, "none"), IsEmpty()) << scene;
  EXPECT_THAT(played(promise, fault), testing::Contains(witness)) << scene;
  EXPECT_THAT(played("", fault), ElementsAre("unjudged")) << scene;
}

/// The last statement is answered with unit 0 going through these points, one for each tick.
std::vector<std::string> judged_walk(const std::string& invariant, const std::string& scene,
                                     const std::vector<std::string>& places) {
  const Scene whole = scene_of(scene);
  std::vector<Answer> answers(whole.query_count() - 1, answer_of({"ticked 1 0"}));
  std::vector<std::string> lines;
  lines.reserve(places.size() + 1);
  for (const std::string& place : places)
    lines.push_back(
        fmt::format(fmt::runtime(lines.size() + 1 < places.size() ? "unit {} 0 moving {}"
                                                                  : "unit {0} 0 arrived {1} {1}"),
                    lines.size() + 1, place));
  lines.push_back(fmt::format("ticked {} 0", places.size()));
  answers.push_back(answer_of(lines));
  return witnesses_in(
      Checker({std::make_unique<GhostCrowd>("good-crowd", "")}).review(whole, answers), invariant);
}

std::string rank_of(int count) {
  std::string units;
  for (int i = 0; i < count; ++i) units += fmt::format("unit {} 12 {};", i, 16 + i);
  return units;
}

TEST(CrowdPromises, AUnitIsOnTime) {
  expect_caught("timely", "crowd.timely", "world 48 9;unit 0 2 4;order 0 44 4;settle", "dawdles",
                "late-alone");
  const std::string gate = "world 150 40;block 70 0 71 16;block 70 20 71 40;";
  expect_caught("timely", "crowd.timely", gate + rank_of(4) + "order 0-3 140 18;settle", "dawdles",
                "late");
}

TEST(CrowdPromises, AUnitWalksNoFurtherThanItsBestRoute) {
  const std::string errand = "unit 0 2 2 speed=4;order 0 8 2;settle";
  const std::vector<std::string> round{"2 6", "2 9", "5 9", "8 9", "8 6", "8 2"};
  EXPECT_THAT(judged_walk("crowd.direct", "world 12 12;" + errand, round),
              ElementsAre("detours-alone"));
  EXPECT_THAT(judged_walk("crowd.direct", "world 12 12;block 4 0 6 8;" + errand, round), IsEmpty());
}

TEST(CrowdPromises, AUnitGoesRoundDearGround) {
  const std::string swamp =
      "world 16 12;terrain 4 0 12 6 3;unit 0 2 4 speed=4 costs=3:50;order 0 14 4;settle";
  EXPECT_THAT(judged_walk("crowd.dear-ground", swamp, {"6 4", "10 4", "14 4"}),
              ElementsAre("crosses"));
  EXPECT_THAT(judged_walk("crowd.dear-ground", swamp, {"4 7", "8 7", "12 7", "14 4"}), IsEmpty());
}

TEST(CrowdPromises, AUnitTakesAWayThatHasOpened) {
  const std::string wall = "world 12 60;block 5 0 6 50;unit 0 2 2;order 0 9 2;tick 1;";
  const std::vector<std::string> round{"2 51", "9 51", "9 2"};
  EXPECT_THAT(judged_walk("crowd.opening", wall + "clear 5 1 6 4;settle", round),
              ElementsAre("keeps-old-route"));
  EXPECT_THAT(judged_walk("crowd.opening", wall + "clear 5 48 6 50;settle", round), IsEmpty());
}

TEST(CrowdPromises, AUnitSeldomTurnsBack) {
  const std::string errand = "world 12 9;unit 0 2 2 speed=4;order 0 5 2;settle";
  EXPECT_THAT(judged_walk("crowd.calm", errand, {"4 2", "3 2", "4 2", "3 2", "5 2"}), IsEmpty());
  EXPECT_THAT(judged_walk("crowd.calm", errand, {"4 2", "3 2", "4 2", "3 2", "4 2", "3 2", "5 2"}),
              ElementsAre("jitters"));
}

TEST(CrowdPromises, UnitsDoNotStack) {
  const std::string pair = "world 12 12;unit 0 2 6 speed=4;unit 1 4 6;order 0-1 6 6;tick 1";
  EXPECT_THAT(judged_walk("crowd.stacking", pair, {"3.5 6"}), IsEmpty());
  EXPECT_THAT(judged_walk("crowd.stacking", pair, {"3.8 6"}), ElementsAre("stacks"));
  const auto after = [](const std::string& scene) {
    return witnesses_in(Checker({std::make_unique<GhostCrowd>("keeps-apart", "")})
                            .check(scene_of(scene), CheckDepth::direct),
                        "crowd.stacking");
  };
  EXPECT_THAT(after("world 12 12;unit 0 6 6;unit 1 6 6;tick 59"), IsEmpty());
  EXPECT_THAT(after("world 12 12;unit 0 6 6;unit 1 6 6;tick 60"), ElementsAre("stays-stacked"));
  EXPECT_THAT(after("world 1 1;unit 0 0.5 0.5;unit 1 0.5 0.5;tick 600"), IsEmpty());
}

TEST(CrowdPromises, RecruitsGatherRoundTheirRallyPoint) {
  expect_caught("gathers", "crowd.gathering",
                "world 40 40;" + rank_of(3) + "order 0 25 20;order 1 25 20;order 2 25 20;settle",
                "queues-up", "strays");
}

TEST(CrowdPromises, AFormationHasItsShapeAndSpacing) {
  const std::string march = "world 90 40;" + rank_of(9) + "order 0-8 60 20 formation=";
  expect_caught("keeps-formation", "crowd.formation", march + "line;settle", "has-one-shape",
                "misshapen");
  expect_caught("keeps-formation", "crowd.formation",
                "world 90 40;" + rank_of(4) + "order 0-3 24 18;settle", "spreads-out",
                "spaced-out");
}

TEST(CrowdPromises, AUnitThatIsBuiltOverStaysOnItsSide) {
  const std::string site =
      "world 24 24;block 0 10 24 11;unit 0 12.5 11.5;tick 1;block 10 11 15 15;tick 1";
  EXPECT_THAT(judged_walk("crowd.own-side", site, {"12.5 9.5"}), ElementsAre("leaves-its-side"));
  EXPECT_THAT(judged_walk("crowd.own-side", site, {"9.5 11.5"}), IsEmpty());
  EXPECT_THAT(judged_walk("crowd.valid", site, {"9.5 11.5"}), IsEmpty());
}

TEST(CrowdPromises, RunsAgreeWithTheirControls) {
  expect_caught("ignores-repeats", "crowd.repeated-order",
                "world 48 9;unit 0 2 4;order 0 44 4;tick 9;order 0 44 4;tick 9",
                "halts-at-each-order", "gets-elsewhere");
  expect_caught("shares-goals", "crowd.separate-orders",
                "world 40 40;" + rank_of(2) + "order 0 25 20;order 1 25 20;settle",
                "waits-its-turn", "slower");
  const std::string two = "world 48 16;unit 0 2 4;unit 1 2 9 speed=0.03;";
  expect_caught("overtakes", "crowd.overtaking", two + "order 0 44 4;order 1 44 9;settle",
                "keeps-the-slowest-pace", "held-up");
  expect_caught("forgets-removed", "crowd.removed-unit",
                two + "order 0-1 44 4;tick 5;remove 1;settle", "keeps-the-slowest-pace",
                "still-slows");
}

TEST(CrowdPromises, EveryDrillIsALegalSceneForOurCrowd) {
  Random random(1);
  for (const Drill& drill : drills()) {
    for (int i = 0; i < 20; ++i) {
      const Scene scene = drill.make(random, find_planner("crowd")->traits);
      EXPECT_EQ(parse_scene(to_text(scene)), scene) << drill.name;
      EXPECT_EQ(missing_trait(find_planner("crowd")->traits, scene), "") << drill.name;
    }
  }
}

}  // namespace

}  // namespace hullwalk::farm
