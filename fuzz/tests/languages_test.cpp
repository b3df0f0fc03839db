// The helper modules, the stack traces of other languages, and the libraries that Debian ships.

#include "invariants/subject/crash_cause.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

class LanguagesTest : public CommandTest {
 protected:
  /// Each subject here reports what its world holds as a broken check, and answers with a straight
  /// line. It throws in its function `inner` if the radius is 2.
  void expect_a_faithful_world(const std::string& command) const {
    const std::string scene = write_scene(
        "world.scene",
        "world 5 4;block 1 1 4 3;clear 2 1 4 3;terrain 0 0 2 1 7;rect 3 3 3.5 3.5;rect 4 3 4.5 3.5;"
        "unrect 3 3 3.5 3.5;poly 3 1 4 1 3 2;poly 2 2 3 3 2 3;unpoly 3 1 4 1 3 2;"
        "path 0.5 0.375 4.5 0.375 radius=0.25 costs=7:9");
    const nlohmann::json json = hullwalk_json({"run", scene, "--command", command}).json();
    ASSERT_EQ(json["failures"], 1) << json;
    EXPECT_EQ(json["answers"][0]["points"], nlohmann::json::parse("[[0.5, 0.375], [4.5, 0.375]]"));
    EXPECT_EQ(json["problems"][0]["invariant"], "own.seen");
    // The start's cost, a wall's, a cleared cell's, the radius, the x of what is left, and the
    // edits.
    EXPECT_THAT(json["problems"][0]["message"].get<std::string>(), HasSubstr("'9 0 1 0.25 4 2 9'"));
  }

  std::string crash_of(const std::string& command) const {
    const std::string scene = write_scene("crash.scene", "world 9 9;path 4 4 5 5 radius=2");
    return hullwalk_json({"run", scene, "--command", command}).json()["problems"].at(0)["witness"];
  }

  /// The invariants of a short campaign's findings.
  std::set<std::string> faults_of(const std::string& command, int paths) const {
    const ProgramResult ran =
        campaign(command, paths, 1, {"--driver", "grids", "--driver", "puzzles"});
    EXPECT_NE(ran.status, 2) << ran.err;
    return column(ran.findings(), "invariant");
  }

  static std::string library(const std::string& file) {
    return shell_quoted(HULLWALK_SOURCE "/fuzz/examples/libraries/" + file);
  }

  const std::string traits = "edits terrain rects polygons radius tolerance=0.001";
};

TEST_F(LanguagesTest, Python) {
  const std::string command =
      "python3 " + shell_quoted(write_file("mine.py", R"(from hullwalk_subject import *
def inner(): return [][1]
class Mine(Subject):
    edits = 0
    def edited(self, keyword, cells): self.edits += 1
    def find_path(self, query):
        print("this is no answer")
        if query.radius == 2: inner()
        costs = [self.cost(query, cell) for cell in (query.start_cell, (1, 2), (2, 2))]
        seen = [*costs, query.radius, self.rects[0][0], self.polygons[0][0][0], self.edits]
        self.broken("seen", " ".join(f"{number:g}" for number in seen))
        return reached([query.start, query.goal])
serve(Mine, "mine", ")" + traits + "\")\n"));
  expect_a_faithful_world(command);
  EXPECT_EQ(crash_of(command), "indexerror@inner<find_path");
}

TEST_F(LanguagesTest, JavaScript) {
  const std::string command =
      "node " + shell_quoted(write_file(
                    "mine.js", R"(const { Subject, reached, serve } = require("hullwalk-subject");
function inner() { return [1].map(() => Buffer.alloc(-1)); }
class Mine extends Subject {
  edited() { this.edits = (this.edits || 0) + 1; }
  async findPath(query) {
    console.log("this is no answer");
    if (query.radius === 2) inner();
    const costs = [query.startCell, [1, 2], [2, 2]].map((cell) => this.cost(query, cell));
    this.broken("seen", [...costs, query.radius, this.rects[0][0], this.polygons[0][0][0], this.edits].join(" "));
    return reached([query.start, query.goal]);
  }
}
serve(Mine, "mine", ")" + traits + "\");\n"));
  expect_a_faithful_world(command);
  EXPECT_EQ(crash_of(command), "rangeerror@inner<Mine.findPath");
}

TEST_F(LanguagesTest, CSharp) {
  if (!is_installed("mcs")) GTEST_SKIP() << "Mono is not installed";
  const std::string source = write_file("Mine.cs", R"(using Hullwalk;
class Mine : Subject {
  int edits;
  Mine(int width, int height) : base(width, height) {}
  int Inner() => new System.Collections.Generic.List<int>()[edits];
  public override void Edited(string keyword, System.Collections.Generic.List<Cell> cells) => ++edits;
  public override Answer FindPath(Query query) {
    System.Console.WriteLine("this is no answer");
    if (query.Radius == 2) Inner();
    Broken("seen", System.FormattableString.Invariant(
        $"{Cost(query, query.Start.Cell)} {Cost(query, new Cell(1, 2))} {Cost(query, new Cell(2, 2))} {query.Radius} {Rects[0][0].X} {Polygons[0][0].X} {edits}"));
    return Answer.Reached(new[] { query.Start, query.Goal });
  }
  static void Main() => Serve((width, height) => new Mine(width, height), "mine", ")" +
                                                       traits + "\");\n}\n");
  const std::string program = scratch.path() / "mine.exe";
  const ProgramResult built = run_program({"mcs", "-warnaserror", "-out:" + program, source,
                                           sibling_program("languages/HullwalkSubject.cs")});
  ASSERT_EQ(built.status, 0) << built.err;
  // A German locale writes 0,5.
  expect_a_faithful_world("LANG=de_DE.UTF-8 mono " + shell_quoted(program));
  EXPECT_EQ(crash_of("mono --optimize=-inline " + shell_quoted(program)),
            "system-argumentoutofrangeexception@Mine.Inner<Mine.FindPath");
}

TEST_F(LanguagesTest, GDScript) {
  if (!is_installed("godot3-server")) GTEST_SKIP() << "Godot is not installed";
  expect_a_faithful_world("$HULLWALK_LANGUAGES/godot-subject " +
                          shell_quoted(write_file("mine.gd", R"(const NAME = "mine"
var world
var edits = 0
func edited(keyword, cells): edits += 1
func find_path(query):
  print("this is no answer")
  var seen = []
  for cell in [query.start_cell, Vector2(1, 2), Vector2(2, 2)]: seen.append(world.cost(query, cell))
  world.broken("seen", "%s %s %s %s %s %s %s" % (seen + [query.radius, world.rects[0][0].x, world.polygons[0][0].x, edits]))
  return world.reached([query.start, query.goal])
const TRAITS = ")" + traits + "\"\n")));
}

TEST(StackTraces, OfRustGiveThePanicAndTheCratesOwnFrames) {
  EXPECT_EQ(crash_cause("exit status 101", R"(thread 'main' (27246) panicked at p.rs:1:88:
index out of bounds: the len is 1 but the index is 1
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/5980/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_bounds_check
   2: <usize as core::slice::index::SliceIndex<[T]>>::index
   3: <alloc::vec::Vec<T,A> as core::ops::index::Index<I>>::index
   4: <nav::Grid<T> as core::ops::index::Index<usize>>::index
   5: nav::Search<T>::expand::{{closure}}
   6: nav::main)"),
            "index-out-of-bounds@nav::Grid::index<nav::Search::expand");
  EXPECT_EQ(
      crash_cause("exit status 101",
                  R"(thread 'main' panicked at 'attempt to subtract with overflow', src/a.rs:2:5
stack backtrace:
   0:     0x55d1 - std::panicking::begin_panic::h0123456789abcdef
   1:     0x55d2 - rust_begin_unwind
   2:     0x55d3 - nav::step::h0123456789abcdef)"),
      "attempt-to-subtract-with-overflow@nav::step");
}

TEST(StackTraces, OfJavaGiveTheFirstCause) {
  EXPECT_EQ(crash_cause("exit status 1",
                        R"(Exception in thread "main" java.lang.IllegalStateException: search failed
  at game.Search.find(Search.java:3)
Caused by: java.lang.IndexOutOfBoundsException: Index 5 out of bounds for length 0
  at java.base/jdk.internal.util.Preconditions.outOfBounds(Preconditions.java:64)
  at java.util.ArrayList.get(ArrayList.java:427)
  at app//game.Grid.at(Grid.java:3)
  at game.Search.lambda$find$0(Search.java:3)
  ... 2 more)"),
            "indexoutofboundsexception@game.Grid.at<game.Search.find");
}

TEST(StackTraces, OfDotNetSkipItsLibrary) {
  EXPECT_EQ(
      crash_cause(
          "signal SIGABRT",
          R"(Unhandled exception. System.Collections.Generic.KeyNotFoundException: The given key '3' was not present.
   at System.Collections.Generic.Dictionary`2.get_Item(TKey key)
   at Game.Grid`1.At(Int32 x) in /src/Grid.cs:line 7
   at Game.Search.<>c__DisplayClass2_0.<Find>b__0()
   at Game.Search.Main())"),
      "system-collections-generic-keynotfoundexception@Game.Grid.At<Game.Search.Find");
}

TEST_F(LanguagesTest, NetworkxAndGodotsAStarAreSound) {
  // Debian's modules are for Debian's interpreter.
  if (run_program({"/usr/bin/python3", "-c", "import networkx"}).status != 0 ||
      !is_installed("godot3-server"))
    GTEST_SKIP() << "NetworkX or Godot is not installed";
  EXPECT_THAT(faults_of("/usr/bin/python3 " + library("networkx_astar.py"), 300),
              testing::IsEmpty());
  EXPECT_THAT(faults_of("$HULLWALK_LANGUAGES/godot-subject " + library("godot_astar.gd"), 300),
              testing::IsEmpty());
}

TEST_F(LanguagesTest, GodotsNavigation2DMissesAPointOnAPolygonsDiagonal) {
  if (!is_installed("godot3-server")) GTEST_SKIP() << "Godot is not installed";
  const std::string scene = write_scene("a.scene",
                                        "world 4 3;block 1 0 2 2;path 0.25 0.5 3.25 0.5;block 1 2 "
                                        "2 3;path 0.25 0.5 3.25 0.5;path 0.5 0.5 0.25 1.5");
  const nlohmann::json problems =
      hullwalk_json({"run", scene, "--command",
                     "$HULLWALK_LANGUAGES/godot-subject " + library("godot_navigation2d.gd")})
          .json()["problems"];
  ASSERT_EQ(problems.size(), 1U) << problems;
  EXPECT_EQ(problems[0]["witness"], "blocked-not-free");
}

TEST_F(LanguagesTest, LibtcodsDijkstraIgnoresItsCallbackOnTheWayBack) {
  if (run_program({"pkg-config", "libtcod"}).status != 0)
    GTEST_SKIP() << "libtcod is not installed";
  const std::filesystem::path build = scratch.path() / "build";
  const ProgramResult built =
      run_program({"sh", "-c",
                   "cmake -S " + library("libtcod") +
                       R"( -B "$0" -G Ninja -Dhullwalk_DIR="$1" && ninja -C "$0")",
                   build, sibling_program("..").lexically_normal()});
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  EXPECT_EQ(faults_of(shell_quoted(build / "libtcod-astar"), 5000),
            std::set<std::string>{"path.optimal"});
  const ProgramResult ran = campaign(shell_quoted(build / "libtcod-dijkstra"), 2000);
  const nlohmann::json findings = ran.findings();
  EXPECT_EQ(std::count_if(
                findings.begin(), findings.end(),
                [](const auto& one) { return one["cause"].dump().starts_with("\"cuts-corner"); }),
            1)
      << findings;
}

}  // namespace
}  // namespace hullwalk::farm
