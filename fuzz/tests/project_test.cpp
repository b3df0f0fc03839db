// hullwalk.toml, and what people and nights do with a project's findings.

#include <fmt/format.h>

#include "campaign/reference_batch.hpp"
#include "project/project.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;
using testing::ElementsAre;

TEST(ProjectFile, EveryMistakeIsNamedWithItsLine) {
  const auto problem = [](const std::string& text) {
    return refusal([&] { Project::parse(TextLines("h.toml", text)); });
  };
  const std::string subject = "[subjects.mine]\ncommand = 'x'\n";
  EXPECT_EQ(problem("\xEF\xBB\xBF" + subject +
                    "Traits = ['moves=8', 'optimal=1']\r\n[thresholds]\ncpu = 20\ncost = 'off'"),
            "accepted");
  EXPECT_THAT(problem(subject + "traits = 'fast'"),
              HasSubstr("h.toml:3: there is no trait 'fast'"));
  EXPECT_THAT(problem(subject + "comand = 'y'"), HasSubstr("h.toml:3: unknown key 'comand'"));
  EXPECT_THAT(problem(subject + "[thresholds]\nprice = 1"),
              HasSubstr("h.toml:4: unknown key 'price'"));
  EXPECT_THAT(problem(subject + "[targets.mine]\nfuzzer = 'y'"), HasSubstr("is a subject already"));
  EXPECT_THAT(problem("[subjects.astar]\ncommand = 'x'"), HasSubstr("call it own-astar"));
  EXPECT_THAT(problem("[targets.a]"), HasSubstr("needs either 'fuzzer'"));
  EXPECT_THAT(problem("build = 'make'"), HasSubstr("it names nothing to test"));
  EXPECT_THAT(problem("version = 2"), HasSubstr("newer than this program"));
}

class ProjectTest : public CommandTest {
 protected:
  /// Its subject starts only in its own folder, and has the faults that a file there lists.
  void SetUp() override {
    plant("");
    write_file("serve", "exec " + faulty("$(cat faults)", "greeted") + "\n");
    write_project("");
    write_scene("in/wall.scene", "world 20 9;block 9 2 11 7;path 5 1.8 18 1.8 radius=0.5");
  }

  void write_project(const std::string& top, const std::string& bottom = "") const {
    write_file("hullwalk.toml", top + "\n[subjects.mine]\ncommand = 'sh serve'\n" + bottom);
  }
  void plant(const std::string& faults) const { write_file("faults", faults); }

  json find_a_fault() const {
    plant("ignores-radius");
    return hullwalk_json({"triage", (home.root / "in").string()}).findings().at(0);
  }

  /// Returns its id.
  std::string commit() const {
    const ProgramResult ran =
        run_program({"sh", "-ec", R"(cd "$0"; git init -q; git add serve faults hullwalk.toml
        git -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m x; git rev-parse HEAD)",
                     home.root.string()});
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.out;
  }

  bool needs_a_look() const {
    return hullwalk_json({"list", "--needs-a-look"}).findings().size() == 1;
  }

  std::vector<std::string> events_told() const {
    std::vector<std::string> events;
    for (TextLines lines = TextLines::open(home.root / "told"); lines.advance();)
      events.push_back(json::parse(lines.line())["event"]);
    return events;
  }
};

TEST_F(ProjectTest, ItsSubjectsAreTheDefaultAndPrintedCommandsWorkAnywhere) {
  const json finding = find_a_fault();
  EXPECT_EQ(finding["subject"], "mine");
  const auto pasted = [&](const Home& of) {
    const std::string command =
        in(of,
           {"show", in(of, {"list", "--invariant", "path.valid"}).findings().at(0)["signature"]})
            .json()["reproduce"];
    return run_program({"sh", "-c", "cd / && " + command});
  };
  EXPECT_THAT(pasted(home).out, HasSubstr("mine fails path.valid"));
  // A fresh clone has no database.
  std::filesystem::remove_all(home.state());
  EXPECT_THAT(pasted(home).out, HasSubstr("mine fails path.valid"));
  EXPECT_THAT(hullwalk({"replay", "--subject", "yours"}).err, HasSubstr("hullwalk.toml has mine"));

  const Home bare = another_home("bare");
  run_program({"env", "-C", home.root.string(), sibling_program("hullwalk").string(), "triage",
               "in", "--command", "sh serve", "--home", bare.root.string()});
  EXPECT_THAT(pasted(bare).out, HasSubstr("greeted fails path.valid"));
}

TEST_F(ProjectTest, ItIsBuiltFirstAndItsMapsAndTraitsAreUsed) {
  write_file("maps/a.csv", "0,0,0,0\n0,5,0,0\n0,0,0,0\n");
  write_project("build = 'echo ignores-radius >faults'",
                "traits = 'size=32'\n[[maps]]\nfile = 'maps/*.csv'\nblocked = '5'\n");
  const std::string scene = (home.root / "in/wall.scene").string();
  EXPECT_EQ(hullwalk({"run", scene, "--no-build"}).status, 0);
  EXPECT_EQ(hullwalk({"run", scene}).status, 1);
  EXPECT_THAT(hullwalk({"run", write_scene("large.scene", "world 40 40;path 1 1 2 2")}).err,
              HasSubstr("lacks the trait size"));
  EXPECT_THAT(column(hullwalk_json({"farm", "--paths", "20", "--driver", "maps"}).json()["lanes"],
                     "driver"),
              testing::Contains("ai-spam:a.csv"));
  write_project("build = 'echo no compiler >&2; false'");
  EXPECT_THAT(hullwalk({"replay"}).err, HasSubstr("its build ended with status 1:\nno compiler"));
}

TEST_F(ProjectTest, InitKeepsAFileThatIsThereAndWritesWhatTheProbeFinds) {
  const Arguments init{"init", "--command", reference("moves=4 optimal=1")};
  EXPECT_THAT(hullwalk(init).err, HasSubstr("is there already"));
  const Home fresh = another_home("fresh");
  write_atomically(fresh.root / "mine.py",
                   read_bytes(HULLWALK_SOURCE "/fuzz/examples/pathfinder.py"));
  run_program({"sed", "-i", "s/ edits octile//", (fresh.root / "mine.py").string()});
  const ProgramResult ran =
      in(fresh, {"init", "--command", "python3 " + (fresh.root / "mine.py").string()});
  EXPECT_EQ(ran.status, 0) << ran.err;
  const Project project = Project::load(fresh.project_file());
  EXPECT_EQ(project.subjects.at(0).command, "python3 ./mine.py");
  EXPECT_THAT(project.subjects.at(0).project_traits,
              testing::AllOf(HasSubstr("moves=8"), HasSubstr("optimal=1"), HasSubstr("edits")));
}

TEST_F(ProjectTest, AFindingNeedsALookUntilItIsAcknowledgedAndAgainOnceItRegresses) {
  const std::string name = find_a_fault()["signature"];
  EXPECT_EQ(hullwalk({"replay"}).status, 0);
  EXPECT_TRUE(needs_a_look());
  EXPECT_THAT(read_bytes(home.report() / "index.html"), testing::Not(HasSubstr("Nothing new")));

  EXPECT_EQ(hullwalk({"mark", name, "--ack", "--owner", "Zoë", "--ticket",
                      "https://example.com/1#a", "--note", "One.\n\n#@ state fixed"})
                .status,
            0);
  std::filesystem::remove_all(home.state());
  const json marked = hullwalk_json({"list", "--owner", "Zoë"}).findings().at(0);
  EXPECT_EQ(marked["note"], "One.\n#@ state fixed");
  EXPECT_EQ(marked["ticket"], "https://example.com/1#a");
  EXPECT_FALSE(needs_a_look());

  plant("");
  hullwalk({"replay"});
  plant("ignores-radius");
  EXPECT_EQ(hullwalk({"replay"}).status, 1);
  EXPECT_EQ(hullwalk({"replay"}).status, 0);
  EXPECT_TRUE(needs_a_look());
  EXPECT_EQ(hullwalk({"mark", name, "--wont-fix"}).status, 0);
  EXPECT_FALSE(needs_a_look());

  write_file("regressions/ours.scene", "#@ found walk path.valid x\nscene 1\nworld 1 1\n");
  EXPECT_THAT(hullwalk({"mark", "ours", "--wont-fix"}).err, HasSubstr("never excused"));
}

TEST_F(ProjectTest, EachChangeIsToldOnceAndAgainIfThatFailed) {
  write_project("notify = 'test -e online && cat >>told'");
  find_a_fault();
  EXPECT_EQ(hullwalk({"notify"}).status, 2);
  plant("");
  hullwalk({"replay"});
  write_file("online", "");
  EXPECT_EQ(hullwalk({"notify"}).status, 0);
  plant("ignores-radius");
  for (int night = 0; night < 2; ++night) {
    hullwalk({"replay"});
    EXPECT_EQ(hullwalk({"notify"}).status, 0);
  }
  EXPECT_THAT(events_told(), ElementsAre("new", "fixed", "regressed"));
}

TEST_F(ProjectTest, ACaseThatWasWrittenByHandIsToldOfToo) {
  write_project("notify = 'cat >>told'");
  write_file("regressions/mine.scene", read_bytes(home.root / "in/wall.scene"));
  for (const char* faults : {"", "ignores-radius", "ignores-radius", ""}) {
    plant(faults);
    hullwalk({"replay"});
    hullwalk({"notify"});
  }
  EXPECT_THAT(events_told(), ElementsAre("regressed", "fixed"));
}

TEST_F(ProjectTest, ANightSkipsWhatIsNotSetUpAndKeepsARegressionRedToItsEnd) {
  const ProgramResult quiet = hullwalk_json({"nightly", "--time", "1"});
  EXPECT_EQ(quiet.status, 0) << quiet.err;
  std::map<std::string, std::string> steps;
  const json night = quiet.json();
  for (const json& step : night["steps"]) steps[step["name"]] = step["status"];
  EXPECT_EQ(steps["canary"] + " " + steps["coverage"] + " " + steps["matrix"],
            "passed skipped skipped");
  EXPECT_THAT(quiet.err, HasSubstr("mine with paths that go straight through obstacles"));
  EXPECT_THAT(hullwalk({"nightly", "--sead", "1"}).err, HasSubstr("--sead"));

  const std::string name = find_a_fault()["signature"];
  plant("");
  hullwalk({"replay"});
  plant("ignores-radius");
  EXPECT_EQ(hullwalk({"nightly", "--time", "1", "--skip", "canary"}).status, 1);
  const json after = hullwalk_json({"show", name}).json();
  EXPECT_EQ(after["state"], "regressed");
  EXPECT_EQ(after["red"], true);
}

TEST_F(ProjectTest, ACommandMeasuresTheCoverageOfAScript) {
  write_project("",
                "[coverage]\ncommand = '''printf 'SF:serve\\nLF:1000\\nLH:%s\\n' $(grep -c ^path "
                "\"$SCENES/mine\") >\"$LCOV\"'''\n");
  write_file("corpus/mine/a.scene", read_bytes(home.root / "in/wall.scene"));
  EXPECT_EQ(
      hullwalk_json({"corpus", "coverage"}).json()["files"],
      json::parse(
          R"([{"file": "serve", "lines": {"covered": 1, "total": 1000}, "branches": {"covered": 0, "total": 0}}])"));
}

TEST_F(ProjectTest, APullRequestIsRedForWhatItBringsAndNotForWhatItsBaseHad) {
  const auto pull_request = [&] {
    return hullwalk_json({"pull-request", "--base", "HEAD~", "--time", "4", "--seed", "1"});
  };

  const auto serve = [&](const std::string& words) {
    write_file("serve", "exec " + words + "\n");
    commit();
  };
  serve(faulty("ignores-rects"));
  commit();
  const ProgramResult harmless = pull_request();
  EXPECT_EQ(harmless.status, 0) << harmless.err;
  serve(faulty("ignores-rects overshoots"));
  EXPECT_THAT(column(pull_request().findings(), "invariant"), testing::Contains("path.endpoints"));
  EXPECT_TRUE(files_under(home.regressions()).empty());
}

TEST_F(ProjectTest, ANightBisectsAFaultThatIsOlderThanItsFindingWithinItsBudget) {
  write_project("build = 'sleep 0.2'");
  std::vector<std::string> commits;
  for (int i = 0; i < 9; ++i) {
    plant(i < 2 ? "" : "ignores-radius");
    commits.push_back(commit());
  }
  find_a_fault();
  const auto bisections = [&](const std::string& budget) {
    return hullwalk_json({"nightly", "--bisect-time", budget, "--skip", "canary", "--skip",
                          "campaign", "--skip", "coverage"})
        .json()["bisections"];
  };
  EXPECT_EQ(bisections("0.1").size(), 0U);
  EXPECT_EQ(bisections("600").at(0)["culprits"][0][0]["name"].get<std::string>() + "\n",
            commits[2]);
  EXPECT_EQ(bisections("600").size(), 0U);
}

TEST(ReferenceBatch, ASlowSubjectIsMeasuredOnFewerPathsAndOnTheSameOnesNextTime) {
  const SubjectSpec slow{.command = faulty("") +
                                    " | while read -r line; do sleep 0.01; echo \"$line\"; done"};
  std::vector<farm::Run> history(1);
  history[0].measures.push_back(measure_on_reference_batch(slow, Seconds(0.8), {}).value());
  EXPECT_NE(history[0].measures[0].scenes,
            measure_on_reference_batch({.command = faulty("")}, Seconds(60), {}).value().scenes);
  const Measure again =
      measure_on_reference_batch({.command = faulty("")}, Seconds(60), history).value();
  EXPECT_EQ(again.scenes, history[0].measures[0].scenes);
  EXPECT_EQ(again.mean_length.value(), history[0].measures[0].mean_length);
}

}  // namespace
}  // namespace hullwalk::farm
