// docs/own-pathfinder.md, as a user would follow it: the examples, the adapter and Detour.

#include <fmt/format.h>

#include <csignal>

#include "campaign/pacing.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

class OwnPathfinderTest : public CommandTest {
 protected:
  void SetUp() override {
    fs::copy(HULLWALK_SOURCE "/fuzz/examples", examples, fs::copy_options::recursive);
  }

  void replace_in(const std::string& file, const std::string& old, const std::string& now) const {
    std::string text = read_bytes(examples / file);
    ASSERT_NE(text.find(old), std::string::npos) << old;
    write_atomically(examples / file, text.replace(text.find(old), old.size(), now));
  }

  void cut_corners(const std::string& file) const {
    ASSERT_EQ(run_program({"sed", "-i", "/No corner is cut/d", examples / file}).status, 0);
  }

  ProgramResult farm(const std::string& paths, Arguments more) const {
    more.insert(more.begin(), {"farm", "--time", "250", "--paths", paths, "--seed", "1", "--jobs",
                               "1", "--stop-after-failure", "0"});
    return hullwalk_json(std::move(more));
  }

  static void expect_a_cut_corner(const ProgramResult& ran) {
    ASSERT_EQ(ran.status, 1) << ran.err;
    const nlohmann::json first = ran.findings().at(0);
    EXPECT_THAT(first["invariant"].get<std::string>(), testing::StartsWith("path."));
    EXPECT_LE(first["obstacles"], 2);
  }

  void follow_the_guide(const std::string& interpreter, const std::string& file) const {
    const Arguments subject{"--command", interpreter + " " + shell_quoted(examples / file)};
    const ProgramResult sound = farm("400", subject);
    EXPECT_EQ(sound.status, 0) << sound.out << sound.err;
    cut_corners(file);
    expect_a_cut_corner(farm("100000", subject));
  }

  /// Returns the program's path.
  std::string build_c_example(const std::string& program) const {
    const fs::path build = scratch.path() / "build";
    const std::string compilers = has_sanitized_subject() ? "CC=clang CXX=clang++" : "";
    const ProgramResult ran = run_program(
        {"sh", "-c",
         compilers + R"( cmake -S "$0" -B "$1" -G Ninja -Dhullwalk_DIR="$2" && ninja -C "$1" $3)",
         examples / "c", build, sibling_program("..").lexically_normal(), program});
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    return build / program;
  }

  fs::path examples = scratch.path() / "my game";
};

TEST_F(OwnPathfinderTest, ThePythonExampleIsRightUntilALineGoes) {
  follow_the_guide("python3", "pathfinder.py");
}

TEST_F(OwnPathfinderTest, TheJavaScriptExampleIsRightUntilALineGoes) {
  follow_the_guide("node", "pathfinder.js");
}

TEST_F(OwnPathfinderTest, AnAdapterMakesASubjectThatMayPrintAndIsCheckedAtItsStart) {
  const std::string adapter = read_bytes(examples / "c/adapter.c");
  EXPECT_LT(std::count(adapter.begin(), adapter.end(), '\n'), 50);
  replace_in("c/adapter.c", "#include <stdlib.h>", "#include <stdio.h>\n#include <stdlib.h>");
  replace_in("c/adapter.c", "  return grid;", "  puts(\"A new world\");\n  return grid;");
  const std::string subject = shell_quoted(build_c_example("my-pathfinder"));
  const ProgramResult sound = farm("5000", {"--command", subject});
  EXPECT_EQ(sound.status, 0) << sound.out << sound.err;
  EXPECT_THAT(farm("1", {"--command", subject + " rects"}).err, HasSubstr("rects needs set_rect"));
  EXPECT_THAT(farm("1", {"--command", subject + " terrain"}).err,
              HasSubstr("needs hullwalk_adapter_set_terrain"));
  EXPECT_THAT(farm("1", {"--command", subject + " octlie"}).err, HasSubstr("no trait octlie"));

  replace_in("c/adapter.c", "  Cell path[",
             "  hullwalk_adapter_hull(answer, (double[]){0, 0, 1, 0}, 2);\n"
             "  hullwalk_adapter_broken(answer, \"heap order\", NULL);\n  Cell path[");
  build_c_example("my-pathfinder");
  const std::string open = write_scene("open.scene", "world 4 4;path 0.5 3.5 1.5 3.5");
  EXPECT_THAT(hullwalk({"run", open, "--command", subject}).out,
              testing::AllOf(HasSubstr("fails hull."), HasSubstr("fails own.heap-order")));
}

TEST_F(OwnPathfinderTest, AnAdapterMakesAFuzzerThatGoesOnPastAKnownFault) {
  if (!has_sanitized_subject()) GTEST_SKIP() << "this build has no libFuzzer targets";
  cut_corners("c/grid.c");
  const Arguments fuzzer{"--fuzzer", build_c_example("fuzz-my-pathfinder"), "--driver",
                         "libfuzzer"};
  const ProgramResult first = farm("1000000", fuzzer);
  expect_a_cut_corner(first);
  EXPECT_EQ(first.json()["first_failure"]["driver"], "fuzz-c-bfs");
  EXPECT_GT(first.json()["first_failure"]["inputs"], 0);
  EXPECT_EQ(hullwalk({"replay", fuzzer[0], fuzzer[1]}).status, 0);
  const ProgramResult second = farm("3000", fuzzer);
  EXPECT_EQ(second.status, 0) << second.findings();
  EXPECT_GE(second.json()["paths"], 3000);
  Arguments promising = fuzzer;
  promising.insert(promising.end(), {"--traits", "corners=always optimal=1"});
  EXPECT_EQ(farm("1000000", promising).findings().at(0)["invariant"], "path.optimal");

  replace_in("c/grid.c", "Cell queue[GRID_SIDE * GRID_SIDE]", "Cell queue[100]");
  build_c_example("fuzz-my-pathfinder");
  const nlohmann::json crash = farm("1000000", fuzzer).findings().at(0);
  EXPECT_EQ(crash["subject"], "c-bfs");
  EXPECT_THAT(crash["cause"].get<std::string>(), HasSubstr("@grid_find_path"));
}

TEST_F(OwnPathfinderTest, WhatOnlyTheTargetShowsIsReplayedInIt) {
  if (!has_sanitized_subject()) GTEST_SKIP() << "this build has no libFuzzer targets";
  replace_in("c/adapter.c", ".destroy = free,", ".destroy = leak,");
  replace_in("c/adapter.c", "const HullwalkAdapter ",
             "static void leak(void* world) { (void)world; }\nconst HullwalkAdapter ");
  const std::string fuzzer = build_c_example("fuzz-my-pathfinder");
  const std::string artifact = write_scene("leak-1", "world 4 4;path 0.5 3.5 1.5 3.5");
  const ProgramResult triaged = hullwalk_json({"triage", artifact, "--fuzzer", fuzzer});
  ASSERT_EQ(triaged.status, 1) << triaged.out << triaged.err;
  EXPECT_EQ(triaged.findings().at(0)["subject"], "fuzz-c-bfs");
  EXPECT_EQ(hullwalk_json({"replay", "--fuzzer", fuzzer}).json()["known"], 1);

  replace_in("c/adapter.c", "(void)world", "free(world)");
  build_c_example("fuzz-my-pathfinder");
  EXPECT_EQ(hullwalk_json({"replay", "--fuzzer", fuzzer}).json()["stopped_failing"], 1);
}

TEST_F(OwnPathfinderTest, SanitizerChecksCanBeChosenAndSuppressed) {
  if (!has_sanitized_subject()) GTEST_SKIP() << "this build has no libFuzzer targets";
  replace_in("c/adapter.c", "  Cell path[",
             "  volatile int hash = 1 << 30;\n  hash *= 5;\n  Cell path[");
  write_atomically(examples / "c/ignored.txt", "[signed-integer-overflow]\nsrc:*/adapter.c\n");
  const std::string scene = write_scene("a.scene", "world 4 4;path 0.5 3.5 1.5 3.5");
  const std::string recipe = read_bytes(examples / "c/CMakeLists.txt");
  for (const std::string option : {"", "SANITIZERS address", "NO_SANITIZE signed-integer-overflow",
                                   "IGNORELIST ignored.txt"}) {
    write_atomically(examples / "c/CMakeLists.txt", recipe);
    replace_in("c/CMakeLists.txt", "grid.c)", "grid.c " + option + ")");
    EXPECT_EQ(hullwalk({"run", scene, "--fuzzer", build_c_example("fuzz-my-pathfinder")}).status,
              option.empty() ? 1 : 0)
        << option;
  }
}

TEST_F(OwnPathfinderTest, ASubjectCalledAstarIsNotTakenForTheEngines) {
  const Arguments triage{
      "triage", write_scene("a.scene", "world 4 4;path 0.5 3.5 1.5 3.5"), "--command",
      "echo subject astar; while read -r word rest; do [ $word != path ] || echo none; done"};
  EXPECT_EQ(hullwalk_json(triage).findings().at(0)["subject"], "own-astar");
  EXPECT_EQ(hullwalk_json(triage).status, 0);
}

TEST_F(OwnPathfinderTest, DetoursMeshSurvivesTheRoundingOfHairlines) {
  if (!fs::exists(sibling_program("hullwalk-detour"))) GTEST_SKIP() << "this build has no Detour";
  const std::string scene =
      write_scene("island.scene",
                  "world 9 4;block 2 1 3 2;block 1 2 2 3;block 3 2 8 3;"
                  "path 2.5 1.5 2.5 2.5 radius=0.49998;path 3.5 3.5 1.5 3.5 radius=0.49998");
  const std::string neck = write_scene("neck.scene",
                                       "world 64 5;block 62 1 63 2;poly 62 3 63 3 62 4;poly "
                                       "62.99902 2 64 2 64 4 63 4;path 63.5 4.5 63.5 3.5");
  for (const std::string& file : {scene, neck})
    EXPECT_EQ(hullwalk({"run", file, "--subject", "detour"}).status, 0) << file;
}

TEST_F(OwnPathfinderTest, DetourCrowdIsJudgedAsRoundMoversThroughTheAdapter) {
  const fs::path program = sibling_program("hullwalk-detour-crowd");
  if (!fs::exists(program)) GTEST_SKIP() << "this build has no Detour";
  const auto run = [&](const std::string& scene, const std::string& traits) {
    return hullwalk({"run", write_scene("crowd.scene", scene), "--command",
                     shell_quoted(program.string()), "--traits", traits});
  };
  const std::string errand = "world 24 12;block 10 0 12 7;unit 0 3 3;order 0 20 3;settle";
  EXPECT_EQ(run(errand, "direct").status, 0);
  EXPECT_THAT(run("world 1 9;unit 0 0.5 8;unit 3 0.5 7.5;unit 4 0.5 8.5;tick 2", "direct").out,
              HasSubstr("crowd.speed"));
  const ProgramResult unfit = run("world 9 9;unit 0 2 2;unit 1 3 3;order 0-1 7 7;settle", "direct");
  EXPECT_EQ(unfit.status, 2);
  EXPECT_THAT(unfit.out + unfit.err, HasSubstr("formations"));
}

TEST_F(OwnPathfinderTest, DetourFailsItsCasesAndPassesPlainOnes) {
  if (!fs::exists(sibling_program("hullwalk-detour"))) GTEST_SKIP() << "this build has no Detour";
  const auto status_on = [&](const std::string& file) {
    return hullwalk({"run", file, "--subject", "detour"}).status;
  };
  EXPECT_EQ(status_on(write_scene("gate.scene",
                                  "world 40 9;block 16 0 17 9;path 1 4 39 4 expect=nearest;"
                                  "clear 16 7 17 8;path 1 4 39 4 expect=reached;path 16.5 1 2 2")),
            0);
  EXPECT_EQ(status_on(write_scene(
                "discs.scene",
                "world 9 9;poly 3 -1 5 -1 4 4;poly 4 5 5 10 3 10;poly 1 6 2 6 2 7;"
                "path 1 1 8 1 radius=0.45 expect=reached;path 1 1 8 1 radius=0.55 expect=nearest;"
                "unpoly 4 5 5 10 3 10;path 1 1 8 1 radius=0.55 expect=reached")),
            0);
  std::size_t cases = 0;
  for (const fs::path& file : files_under(HULLWALK_SOURCE "/regressions", ".scene")) {
    if (!file.filename().string().starts_with("detour-")) continue;
    EXPECT_EQ(status_on(file), 1) << file;
    ++cases;
  }
  EXPECT_GT(cases, 0U);
}

bool is_alive(const std::string& pid) {
  return run_program({"grep", "-qv", ") Z ", "/proc/" + pid + "/stat"}).status == 0;
}

TEST_F(OwnPathfinderTest, NothingOutlivesTheFarmHoweverItEnds) {
  for (const bool is_killed : {false, true}) {
    const fs::path pids = scratch.path() / (is_killed ? "killed" : "ended");
    const std::string subject = fmt::format(
        "setsid sh -c 'echo $$ >>\"$0\"; exec sleep 600' {0} <&- >&- 2>&- & "
        "until [ -s {0} ]; do sleep 0.01; done; echo subject mute; sleep 600",
        shell_quoted(pids));
    ChildProcess child({command_line({"run", write_scene("a.scene", "world 2 2;path .5 .5 .5 .5"),
                                      "--command", subject, "--timeout", is_killed ? "600" : "0.2"},
                                     home)});
    ASSERT_TRUE(eventually([&] { return fs::exists(pids) && fs::file_size(pids) > 0; }));
    if (is_killed) child.finish(Seconds(0));
    EXPECT_EQ(wait_for(child).status, is_killed ? 128 + SIGKILL : 1);
    std::istringstream started(read_bytes(pids));
    for (std::string pid; started >> pid;) EXPECT_TRUE(eventually([&] { return !is_alive(pid); }));
  }
}

TEST(Pacing, ASlowSubjectGetsSmallWorldsAndQueriesThatAreWorthItsTime) {
  const Scene large = scene_of("world 200 200;path 1 1 9 9");
  const Scene small = scene_of(
      "world 9 9;block 4 2 5 7;path 1 1 8 1;path 4.5 4 1 1;path 1 4 8 4;clear 4 2 5 7;path 1 4 8 "
      "4");
  const auto choice_after = [&](Seconds spent) {
    Pacing pacing;
    pacing.learn(large, 10, spent);
    return pacing.choose([&, count = 0]() mutable { return count++ == 0 ? large : small; });
  };
  EXPECT_EQ(choice_after(Seconds(0.001)), large);
  EXPECT_EQ(choice_after(Seconds(1)),
            scene_of("world 9 9;block 4 2 5 7;path 1 4 8 4;clear 4 2 5 7;path 1 4 8 4"));
}

}  // namespace

}  // namespace hullwalk::farm
