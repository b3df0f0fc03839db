// The files in stored/ are as releases wrote them. They never change, and every version opens them.

#include "bisect/matrix_file.hpp"
#include "hullwalk/crowd.hpp"
#include "project/project.hpp"
#include "store/database.hpp"
#include "store/store.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

using StoredData = CommandTest;

constexpr const char* kStoredSignature = "canary-path-valid-through-obstacle-plain-a8f93c";

std::filesystem::path stored(const std::string& name) {
  return HULLWALK_SOURCE "/fuzz/tests/stored/" + name;
}

TEST_F(StoredData, ASceneKeepsEveryStatement) {
  std::string text;
  for (const Scene& scene : load_scenes(stored("scene-1.scene")).scenes) text += to_text(scene);
  EXPECT_EQ(text, read_bytes(stored("scene-1.scene")));
  EXPECT_THAT(
      hullwalk({"run", stored("scene-1.scene"), "--subject", "crowd", "--subject", "hpa"}).out,
      HasSubstr("6 paths, 0 failures"));
}

TEST_F(StoredData, ACaseKeepsItsHeaderAndStillFails) {
  EXPECT_EQ(CaseFile::load(stored("case-1.scene")).text(), read_bytes(stored("case-1.scene")));
  write_file("regressions/a.scene", read_bytes(stored("case-1.scene")));
  EXPECT_THAT(hullwalk({"replay", "--subject", "canary"}).out, HasSubstr("fails path.valid"));
}

TEST_F(StoredData, ADatabaseOfEachSchemaKeepsItsHistory) {
  for (int schema = 1; schema <= kSchemaVersion; ++schema) {
    const Home old = another_home(std::to_string(schema));
    for (const std::string extension : {".scene", ".original"})
      write_atomically(old.regressions() / (kStoredSignature + extension),
                       read_bytes(stored("case-1" + extension)));
    write_atomically(old.database(),
                     read_bytes(stored("database-" + std::to_string(schema) + ".db")));
    EXPECT_EQ(in(old, {"report"}).status, 0);

    const Store store(old);
    EXPECT_EQ(store.find(kStoredSignature).count, 5U);
    EXPECT_EQ(store.details(kStoredSignature).arguments, "--subject canary");
    EXPECT_EQ(store.triaged_as("0123abcd"), kStoredSignature);
    const std::vector<farm::Run> runs = store.runs();
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(runs[0].total(&Tally::paths), 300U);
    if (schema == 1) continue;
    EXPECT_EQ(runs[0].measures.size(), 1U);
    EXPECT_EQ(store.cells(runs[1]).at(0).subjects.at(0).hash, "cfa4b595");
    EXPECT_EQ(store.bisections(kStoredSignature).at(0).conclusion, "-mfma");
    if (schema == 2) continue;
    EXPECT_EQ(store.checks(runs[0]).at(0).count, 280U);
    EXPECT_EQ(store.shortfalls(runs[0]).size(), 1U);
    EXPECT_EQ(store.find(kStoredSignature).replay.message, "it has lost its query");
    EXPECT_THAT(store.passed().at(0).answers, testing::ElementsAre(7));
    EXPECT_EQ(store.sweeps().at(0).next, 26U);
    if (schema == 3) continue;
    EXPECT_EQ(runs[0].night, "first");
    EXPECT_EQ(store.notices().size(), 1U);
  }
}

TEST_F(StoredData, AProjectKeepsEveryKey) {
  const Project project = Project::load(stored("project-1.toml"));
  EXPECT_EQ(project.subjects.at(0).added_traits(), "moves=8 optimal=1");
  EXPECT_EQ(project.targets.at(1).command, "out/parse @@");
  EXPECT_EQ(project.maps.at(0).blocked, "dark");
  EXPECT_EQ(project.thresholds[Metric::cpu], 25);
  EXPECT_EQ(project.nightly.bisect_time, Seconds(600));
  EXPECT_EQ(matrix_of(project).cells.at(1).text(), "gcc x86_64 -O2 -ffast-math");
}

TEST_F(StoredData, ASavedCrowdLoadsAndArrives) {
  World world = *World::create(64, 32);
  world.block({30, 0, 32, 24});
  const std::string text = read_bytes(stored("crowd-1.save"));
  Result<Crowd> crowd = Crowd::load(world, std::vector<std::uint8_t>(text.begin(), text.end()));
  ASSERT_EQ(crowd.error(), Error::none);
  // Version 2 holds the same crowd, as this release saves it.
  const std::string newer = read_bytes(stored("crowd-2.save"));
  const std::vector<std::uint8_t> bytes(newer.begin(), newer.end());
  ASSERT_EQ(crowd->save(), bytes);
  EXPECT_EQ(Crowd::load(world, bytes)->hash(), crowd->hash());
  while (crowd->stats().under_way > 0 && crowd->ticks() < 5000) crowd->tick();
  for (std::uint32_t slot = 0; slot < 8; ++slot) {
    EXPECT_EQ(crowd->status({slot, 1})->state, UnitState::arrived);
    EXPECT_GT(crowd->status({slot, 1})->position.x, Fixed::from_int(50));
  }
  EXPECT_EQ(crowd->status({8, 1}).error(), Error::stale_id);
}

}  // namespace
}  // namespace hullwalk::farm
