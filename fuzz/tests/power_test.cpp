// What keeps the farm's measured power true between runs of scripts/measure-power.

#include "campaign/source_coverage.hpp"
#include "drivers/gates.hpp"
#include "scene/terrain.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

using PowerTest = CommandTest;

TEST(PlantedFaults, EveryPatchAppliesAndNamesAPlanner) {
  const auto patches = files_under(HULLWALK_SOURCE "/fuzz/mutants", ".patch");
  EXPECT_GE(patches.size(), 40U);
  for (const std::filesystem::path& patch : patches) {
    const ProgramResult ran =
        run_program({"patch", "--dry-run", "--strip=1", "--fuzz=0", "--batch", "--forward",
                     "--directory", HULLWALK_SOURCE, "--input", patch});
    EXPECT_EQ(ran.status, 0) << patch << '\n' << ran.out;
    EXPECT_THAT(read_bytes(patch),
                testing::ContainsRegex(
                    "\nSubject: (walk|shortest|auto|astar|jps|hpa|flow|crowd|levels)\n"));
  }
}

TEST_F(PowerTest, TheReportCountsMissesAndSurvivesACutJournal) {
  const std::string folder = HULLWALK_SOURCE "/fuzz/mutants";
  const std::string patch = folder + "/world-open-seam.patch";
  const ProgramResult digest = run_program({"sh", "-c", R"(grep '^[-+]' "$0" | sha256sum)", patch});
  const std::string key = R"({"key": "world-open-seam@)" + digest.out.substr(0, 12) + " ";
  std::string text;
  for (const char* rest : {R"(uniform 1", "found": false, "cpu_seconds": 60, "inputs": 200000})",
                           R"(bytes 1", "found": false, "cpu_seconds": 60, "inputs": 9})",
                           R"(geometric 1", "found": true, "cpu_seconds": 3, "inputs": 1500})"})
    text += key + rest + '\n';
  const std::string journal = write_file("journal.jsonl", text + key + "far");
  const ProgramResult ran =
      run_program({"env", "PYTHONPATH=" + folder, "python3", "-B", "-m", "power", "world-open-seam",
                   "--report", "--journal", journal, "--folder", home.root});
  EXPECT_THAT(ran.out, HasSubstr("| world-open-seam | yes | – | – |  | 3.0 (1,500) |  |"))
      << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("at most 0.050 of the time"));
  EXPECT_TRUE(read_bytes(journal).ends_with("}\n"));
}

TEST_F(PowerTest, ACampaignTellsWhatItsFirstFailureTook) {
  const Arguments farm{"farm", "--time",   "250", "--seed",   "1",       "--stop-after-failure",
                       "0",    "--jobs",   "1",   "--driver", "uniform", "--inputs",
                       "3000", "--command"};
  const auto with = [&](const std::string& subject) {
    Arguments words = farm;
    words.push_back(subject);
    return hullwalk_json(words).json();
  };
  const nlohmann::json sound = with(faulty("grid"));
  EXPECT_FALSE(sound.contains("first_failure"));
  EXPECT_EQ(sound["inputs"], 3000);
  EXPECT_GT(sound["cpu_seconds"], 0);
  std::filesystem::remove_all(home.root);
  const nlohmann::json broken = with(faulty("ignores-clear"));
  EXPECT_EQ(broken["first_failure"]["signature"], broken["findings"][0]["signature"]);
  EXPECT_EQ(broken["first_failure"]["inputs"], broken["inputs"]);
  EXPECT_LT(broken["inputs"], 3000);
}

TEST_F(PowerTest, ByteMutationsAndTheQuickTargetReachThePlanner) {
  if (!has_sanitized_subject()) GTEST_SKIP() << "this build has no libFuzzer targets";
  const ProgramResult ran =
      hullwalk_json({"farm", "--time", "250", "--seed", "1", "--subject", "walk", "--driver",
                     "quick-walk", "--bytes", "--paths", "1000"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_GE(ran.json()["paths"], 1000);
  EXPECT_GT(ran.json()["lanes"][0]["coverage"], 0);
}

TEST(Corpus, CoversTheEngine) {
  if (!has_sanitized_subject()) GTEST_SKIP() << "this build cannot measure coverage";
  // A home of its own, so that nothing grown in the checkout counts.
  const ScratchFolder scratch;
  const Home home{scratch.path()};
  std::filesystem::create_directory_symlink(HULLWALK_SOURCE "/corpus", home.corpus());
  FileCoverage all;
  for (const FileCoverage& file : engine_coverage(home)) {
    all.lines += file.lines;
    all.branches += file.branches;
  }
  ASSERT_GT(all.branches.total, 1000U);
  EXPECT_GE(100 * all.lines.covered, 95 * all.lines.total);
  EXPECT_GE(100 * all.branches.covered, 90 * all.branches.total);
}

TEST(Gates, StandInEveryColumnAndRowThatASubjectTakes) {
  const Traits traits;
  std::set<Coord> columns;
  std::set<Coord> rows;
  Random random(1);
  for (int i = 0; i < 30000; ++i) {
    const Scene scene = make_gates(random, traits);
    ASSERT_EQ(missing_trait(traits, scene), "");
    const Terrain terrain = Terrain::before(scene, scene.statements.size());
    for (const Box& wall : terrain.blocks()) {
      const Vec below{wall.x0, wall.y1};
      if (wall.y1 == scene.size.y || terrain.is_blocked(below) ||
          !terrain.is_blocked(below + Vec{0, kCell}))
        continue;
      columns.insert(below.x);
      rows.insert(below.y);
    }
  }
  // All but the first and the last.
  EXPECT_GE(columns.size(), 254U);
  EXPECT_GE(rows.size(), 254U);
}

}  // namespace
}  // namespace hullwalk::farm
