#include <algorithm>

#include "bisect/differences.hpp"
#include "tests/toy_project.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;
using testing::ElementsAre;

bool holds_all(const Subset& set, const Subset& members) {
  return std::includes(set.begin(), set.end(), members.begin(), members.end());
}

TEST(SmallestSets, FindsEachLoneCauseAndCausesThatOnlyWorkTogether) {
  const auto either = [](const Subset& set) { return holds_all(set, {1}) || holds_all(set, {4}); };
  EXPECT_THAT(find_smallest_sets(6, either, 0).sets, ElementsAre(Subset{1}, Subset{4}));
  const auto trio = [](const Subset& set) { return holds_all(set, {0, 2, 5}); };
  EXPECT_THAT(find_smallest_sets(7, trio, 100).sets, ElementsAre(Subset{0, 2, 5}));
}

TEST(SmallestSets, LooksPastAMinimalSetAndSaysWhenItCouldNot) {
  const auto turns = [](const Subset& set) {
    return holds_all(set, {0, 1, 2}) || set == Subset{4, 5};
  };
  const SmallestSets found = find_smallest_sets(6, turns, 100);
  EXPECT_THAT(found.sets, ElementsAre(Subset{4, 5}));
  EXPECT_TRUE(found.is_proven);
  EXPECT_FALSE(find_smallest_sets(6, turns, 2).is_proven);
}

TEST(Differences, FlagsThatSetOneThingAreOneDifference) {
  const Cell good{"", "gcc", "x86_64", {"-O0", "-mfpmath=387", "-fno-lto", "-g", "-Wall"}};
  const Cell bad{"", "clang", "i686", {"-O3", "-flto", "-msse2", "-mfpmath=sse", "-Wall"}};
  std::vector<std::string> texts;
  for (const Difference& one : differences_between(good, bad)) texts.push_back(one.text());
  EXPECT_THAT(texts, ElementsAre("compiler: gcc -> clang", "word size: x86_64 -> i686",
                                 "optimization: -O0 -> -O3",
                                 "floating-point unit: -mfpmath=387 -> -mfpmath=sse",
                                 "link-time optimization: -fno-lto -> -flto", "flag: without -g",
                                 "SSE2 instructions: with -msse2"));
  EXPECT_EQ(mixture(good, bad, {1, 3, 5}).text(), "gcc i686 -O0 -fno-lto -Wall -mfpmath=sse");
}

TEST(Differences, AWordSizeDoesNotHideAFloatingPointUnit) {
  const Matrix matrix = parse_matrix(builtin_matrix());
  const auto names = [&](const std::string& first, const std::string& second) {
    const Cell& good = matrix.cell(first);
    const Cell& bad = matrix.cell(second);
    std::vector<std::string> all;
    for (const Difference& one :
         differences_between(spelled_out(matrix, good, bad), spelled_out(matrix, bad, good)))
      all.push_back(one.name);
    return all;
  };
  EXPECT_THAT(names("gcc-O2", "gcc-i686-sse2"), ElementsAre("word size"));
  EXPECT_THAT(names("gcc-O2", "gcc-i686-x87"),
              ElementsAre("word size", "SSE2 instructions", "floating-point unit"));
  EXPECT_THAT(names("gcc-O2", "gcc-aarch64"), ElementsAre("target"));
}

class BisectTest : public ToyProjectTest {
 protected:
  void SetUp() override {
    ToyProjectTest::SetUp();
    write_matrix(R"(
      good = { compiler = "gcc", flags = ["-O0", "-DOLD"] }
      bad = { compiler = "gcc", flags = ["-O2", "-flto", "-DA", "-DB", "-DC"] }
      far = { compiler = "gcc", target = "s390x" }
      [[rule]]
      when = ["-DC"]
      unless = ["-DA"]
      impossible = "C needs A")");
  }

  ProgramResult bisect(const std::string& kind, const std::string& bad = "bad") const {
    return with_matrix({"bisect", kind, wall, "--good", "good", "--bad", bad});
  }

  static std::vector<std::set<std::string>> culprits(const ProgramResult& ran,
                                                     const std::string& key) {
    std::vector<std::set<std::string>> sets;
    for (const json& set : ran.json().value("culprits", json::array()))
      sets.push_back(column(set, key));
    return sets;
  }
};

TEST_F(BisectTest, NamesFlagsThatOnlyMatterTogetherPastOtherFailures) {
  plant("rays", "defined __OPTIMIZE__ && defined B", "ignores-rects");
  plant("grid", "defined A && defined OLD", "overshoots");
  const ProgramResult ran = bisect("flags");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(culprits(ran, "text"),
              ElementsAre(ElementsAre("flag: with -DB", "optimization: -O0 -> -O2")));
  EXPECT_EQ(ran.json()["suspects"].size(), 6U);
  EXPECT_THAT(column(ran.json()["steps"], "verdict"),
              ElementsAre("bad", "good", "other-failure", "unbuildable"));
  EXPECT_THAT(column(ran.json()["steps"], "note"), testing::Contains("C needs A"));
}

TEST_F(BisectTest, DoesNotBlameACompilerThatAFlagMerelyNeeds) {
  if (!is_installed("clang")) GTEST_SKIP() << "clang is not installed";
  write_matrix(R"(
      good = { compiler = "gcc", flags = ["-O2"] }
      bad = { compiler = "clang", flags = ["-O2", "-ffp-model=fast"] })");
  plant("rays", "defined __FAST_MATH__", "ignores-rects");
  const ProgramResult ran = bisect("flags");
  EXPECT_THAT(culprits(ran, "text"), ElementsAre(ElementsAre("flag: with -ffp-model=fast")));
  EXPECT_THAT(column(ran.json()["prerequisites"], "name"), ElementsAre("compiler"));
}

TEST_F(BisectTest, RefusesEndsThatAreNotAsTheyAreCalled) {
  EXPECT_THAT(bisect("flags").err, HasSubstr("both ends pass"));
  plant("rays", "1", "ignores-rects");
  const ProgramResult ran = bisect("flags");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("the good end fails path.valid (through-obstacle) too"));
}

TEST_F(BisectTest, NamesTheSourceFileOrSaysWhyNot) {
  plant("grid", "defined B", "ignores-rects");
  EXPECT_THAT(culprits(bisect("files"), "name"), ElementsAre(ElementsAre("src/grid.c")));
  const ProgramResult ran = bisect("files", "far");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.json()["conclusion"], HasSubstr("x86_64 and s390x cannot be linked together"));
}

class HistoryTest : public BisectTest {
 protected:
  std::string git(Arguments words) const {
    words.insert(words.begin(), {"git", "-C", project.string(), "-c", "user.name=Test", "-c",
                                 "user.email=test@example.invalid", "-c", "commit.gpgsign=false"});
    const ProgramResult ran = run_program(words);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.out.substr(0, ran.out.find_last_not_of('\n') + 1);
  }

  /// Twenty commits. The fault stays from its commit on; the other mishaps last for one each.
  void make_history(const std::string& fault, int planted,
                    const std::map<int, std::string>& mishaps) {
    git({"init", "--quiet"});
    for (int i = 0; i < 20; ++i) {
      write_part("rays", '"' + (i >= planted ? fault : "") + "\" /* " + std::to_string(i) + " */");
      write_part("grid", mishaps.contains(i) ? mishaps.at(i) : R"("")");
      git({"add", "--all"});
      git({"commit", "--quiet", "--message", "Change " + std::to_string(i)});
      commits.push_back(git({"rev-parse", "HEAD"}));
    }
  }

  ProgramResult bisect_commits(const std::string& name, const Arguments& more = {}) const {
    Arguments words{"bisect", "commits", name, "--good", "HEAD~19", "--bad", "HEAD"};
    words.insert(words.end(), more.begin(), more.end());
    return with_matrix(words);
  }

  std::vector<std::string> commits;
};

TEST_F(HistoryTest, RefusesAShallowCloneThatLacksCommitsBetweenTheEnds) {
  make_history("ignores-rects", 5, {});
  git({"tag", "good", commits.front()});
  const std::filesystem::path whole = std::exchange(project, scratch.path() / "clone");
  ASSERT_EQ(
      run_program({"git", "clone", "--quiet", "--depth=4", "file://" + whole.string(), project})
          .status,
      0);
  const Arguments bisect{"bisect", "commits", wall, "--good", "good", "--bad", "HEAD"};
  EXPECT_THAT(with_matrix(bisect).err, HasSubstr("git fetch --unshallow"));
  git({"fetch", "--quiet", "--depth=1", "origin", "tag", "good"});
  const ProgramResult refused = with_matrix(bisect);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("lacks commits between the two ends"));
  git({"fetch", "--quiet", "--unshallow"});
  EXPECT_EQ(with_matrix(bisect).json()["culprits"][0][0]["name"], commits[5]);
}

TEST_F(HistoryTest, PassesOnWhyASubmoduleIsMissing) {
  make_history("ignores-rects", 5, {});
  git({"-c", "protocol.file.allow=always", "submodule", "--quiet", "add", project.string(),
       "part"});
  git({"commit", "--quiet", "--message", "Add a part"});
  const ProgramResult ran = bisect_commits(wall);
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("transport 'file' not allowed"));
}

TEST_F(HistoryTest, NamesTheCommitPastABrokenBuildAndACrashAndLeavesTheUsersTreeAlone) {
  // Git looks at 9 first. Where it looks next depends on the commits' hashes.
  make_history("ignores-rects", 13, {{9, "no C at all"}, {10, R"("crashes-at-once")"}});
  const std::string signature =
      hullwalk_json({"triage", wall, "--command", faulty("ignores-rects", "toy")})
          .findings()[0]["signature"];
  write_part("rays", "work in progress");
  const auto tree = [&] {
    return std::tuple(contents_of(project), git({"status", "--porcelain", "--branch"}),
                      git({"worktree", "list"}), git({"reflog"}), git({"for-each-ref"}));
  };
  const auto before = tree();

  const ProgramResult ran = bisect_commits(signature);
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(culprits(ran, "name"), ElementsAre(ElementsAre(commits[13])));
  EXPECT_EQ(ran.json()["exact"], true);
  EXPECT_EQ(ran.json()["steps"][0]["verdict"], "unbuildable");
  EXPECT_EQ(tree(), before);
  EXPECT_THAT(hullwalk({"show", signature}).out, HasSubstr("Change 13"));
}

TEST_F(HistoryTest, GivesARangeWhenTheCommitsBeforeTheFaultCannotBeJudged) {
  make_history("ignores-rects", 7, {{5, "no C at all"}, {6, R"("crashes-at-once")"}});
  const ProgramResult ran = bisect_commits(wall);
  EXPECT_THAT(culprits(ran, "name"), ElementsAre(ElementsAre(commits[5]), ElementsAre(commits[6]),
                                                 ElementsAre(commits[7])));
  EXPECT_EQ(ran.json()["exact"], false);
  EXPECT_THAT(column(ran.json()["steps"], "verdict"),
              ElementsAre("bad", "good", "other-failure", "unbuildable"));

  const auto between = [&](std::size_t good, std::size_t bad) {
    return with_matrix({"bisect", "commits", wall, "--good", commits[good], "--bad", commits[bad]});
  };
  EXPECT_THAT(between(8, 19).err, HasSubstr("the good end fails path.valid"));
  EXPECT_THAT(between(0, 4).err, HasSubstr("both ends pass"));
  EXPECT_THAT(between(5, 19).err, HasSubstr("the good end cannot be built"));
  EXPECT_THAT(between(19, 0).err, HasSubstr("the bad end passes and the good end fails"));
  EXPECT_THAT(between(3, 3).err, HasSubstr("are one commit"));
}

TEST_F(HistoryTest, NamesTheFixWhenTheGoodEndIsTheNewer) {
  make_history("ignores-rects", 15, {});
  EXPECT_EQ(bisect_commits(wall).json()["fixed"], false);
  write_part("rays", R"("")");
  write_part("grid", R"("" )");
  git({"commit", "--quiet", "--all", "--message", "Mend it"});
  git({"commit", "--quiet", "--allow-empty", "--message", "Go on"});
  const ProgramResult ran =
      with_matrix({"bisect", "commits", wall, "--good", "HEAD", "--bad", commits[16]});
  EXPECT_EQ(ran.json()["fixed"], true);
  EXPECT_THAT(ran.json()["conclusion"],
              testing::MatchesRegex("The commit that fixed it is:\n  [0-9a-f]+ Mend it"));
}

TEST_F(HistoryTest, FindsWherePathsGotLongerOrCostlierThoughNoInvariantBroke) {
  make_history("dawdles", 1, {});
  EXPECT_THAT(bisect_commits(wall).err, HasSubstr("--answers"));
  for (const Arguments& verdict : std::vector<Arguments>{
           {"--max-length", "+5%"}, {"--max-length", "20"}, {"--max-work", "50%"}, {"--answers"}}) {
    EXPECT_THAT(culprits(bisect_commits(wall, verdict), "name"),
                ElementsAre(ElementsAre(commits[1])));
  }
  EXPECT_THAT(bisect_commits(wall, {"--max-length", "500"}).err, HasSubstr("within the limit"));
  const ProgramResult adjacent = with_matrix(
      {"bisect", "commits", wall, "--good", commits[0], "--bad", commits[1], "--answers"});
  EXPECT_THAT(culprits(adjacent, "name"), ElementsAre(ElementsAre(commits[1])));
}

}  // namespace
}  // namespace hullwalk::farm
