// Plain fuzz targets, logs and core dumps.

#include <fmt/format.h>

#include "scene/random.hpp"
#include "store/case_file.hpp"
#include "tests/command_fixture.hpp"
#include "triage/crashes/crash_report.hpp"
#include "triage/crashes/severity.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;
using testing::ElementsAre;

std::vector<std::string> causes_in(const std::string& log) {
  std::vector<std::string> causes;
  for (const CrashReport& report : read_crash_reports(log))
    causes.push_back(report.crash.cause() + " " + report.crash.site);
  return causes;
}

TEST(CrashReports, AreReadFromEachToolAsCiJobsLogThem) {
  EXPECT_THAT(
      causes_in("2026-01-05T10:00:00.1Z \x1b[1m==7==ERROR: AddressSanitizer: attempting "
                "double-free on 0x1\x1b[0m\r\n"
                "2026-01-05T10:00:00.2Z     #0 0x4 in free (/a+0x1)\r\n"
                "2026-01-05T10:00:00.2Z     #1 0x5 in nav::Grid<int>::drop(char const*) "
                "/src/grid.cpp:12:3\r\n"
                "2026-01-05T10:00:00.2Z     #2 0x6 in main /src/main.cpp:2\r\n"
                "2026-01-05T10:00:00.2Z SUMMARY: AddressSanitizer: double-free (/a+0x1) in free\r\n"
                "WARNING: ThreadSanitizer: data race (pid=1)\n    #0 tick /src/crowd.c:8 (a+0x1)\n "
                "   #1 run /src/crowd.c:9 (a+0x2)\n"
                "SUMMARY: ThreadSanitizer: data race\n"),
      ElementsAre("double-free@nav::Grid::drop grid.cpp:12", "data-race@tick<run crowd.c:8"));
  EXPECT_THAT(causes_in("Program received signal SIGSEGV, Segmentation fault.\n#0  on_crash (n=11) "
                        "at log.c:1\n#1  <signal handler called>\n"
                        "#2  __strlen_avx2 () at ../sysdeps/x86_64/strlen.S:74\n#3  0x55 in "
                        "(anonymous namespace)::name (p=0x0) at src/a.cpp:7\n#4  load (text=0x1 "
                        "\"a in b\") at src/a.cpp:9\n"),
              ElementsAre("segv@name<load a.cpp:7"));
  EXPECT_THAT(
      causes_in(
          "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n  File "
          "\"a.py\", line 5, in search\n  File \"a.py\", line 2, in pop\nIndexError: empty\n"),
      ElementsAre("indexerror@pop<search "));
  EXPECT_THAT(causes_in("#2\tINITED cov: 4\n# A heading\nAll is well.\n"), ElementsAre());
}

TEST(CrashReports, TheFunctionStaysInASignatureHoweverLongTheKindAndItsScopes) {
  EXPECT_THAT(signature_of("parser", "subject.crash",
                           "assertion-the-open-list-is-sorted-by-the-estimate-of-each-cost@game::"
                           "navigation::hierarchical::OpenList::pop_best<search"),
              testing::MatchesRegex(
                  "parser-subject-crash-assertion-the-open.*-openlist-pop-best-[0-9a-f]{6}"));
}

class PlainTargetTest : public CommandTest {
 protected:
  void SetUp() override {
    if (!is_installed("clang") || !is_installed("gdb")) GTEST_SKIP() << "it needs clang and gdb";
  }

  std::string compile(const std::string& name, const std::string& flags) const {
    std::string program = (scratch.path() / name).string();
    const ProgramResult built =
        run_program({"sh", "-c", "clang -w -g -no-pie " + flags + R"( "$0" -o "$1")",
                     std::string(HULLWALK_SOURCE) + "/fuzz/tests/plain/faults.c", program});
    EXPECT_EQ(built.status, 0) << built.err;
    return program;
  }
  std::string libfuzzer() const { return compile("parser", "-fsanitize=fuzzer,address"); }

  std::string padded(char fault) {
    const auto padding = [&] {
      std::string bytes(random.next() % 24, '\0');
      for (char& byte : bytes) byte = static_cast<char>(128 + random.next() % 128);
      return bytes;
    };
    return padding() + '!' + fault + static_cast<char>(random.next() % 200) + padding();
  }

  /// The faults in each group, by the first letters of the files' names.
  static std::map<std::string, std::set<char>> faults_by_group(const json& result) {
    std::map<std::string, std::set<char>> groups;
    for (const json& file : result["files"]) {
      EXPECT_EQ(file["signatures"].size(), 1U) << file;
      for (const json& signature : file["signatures"])
        groups[signature].insert(
            std::filesystem::path(file["file"].get<std::string>()).filename().string()[0]);
    }
    return groups;
  }

  Random random{1};
};

TEST_F(PlainTargetTest, ThreeHundredArtifactsLogsAndCoresOfTenFaultsMakeTenGroups) {
  const std::string target = libfuzzer();
  // The logs come from another build, and the cores from one with no sanitizer.
  const std::string game = compile("game", "-DWITH_MAIN -fsanitize=address");
  const std::string shipped = compile("shipped", "-DWITH_MAIN");
  const std::string input = (scratch.path() / "input").string();
  const std::string faults = "abcdefghij";
  const std::string dumping = "cdefgj";
  for (std::size_t i = 0; i < 300; ++i) {
    const char fault = i < 18 ? dumping[i % dumping.size()] : faults[i % faults.size()];
    const std::string name = fmt::format("in/{}{}", fault, i);
    write_atomically(input, padded(fault));
    if (i < 18) {
      run_program({"gdb", "--nx", "--batch", "-ex", "run", "-ex", "gcore " + input + ".core",
                   "--args", shipped, input});
      write_file(name + ".core", read_bytes(input + ".core"));
    } else if (i < 100) {
      write_file(
          name + ".log",
          run_program({"env",
                       fmt::format("ASAN_OPTIONS=handle_abort=1:symbolize={}", i % 7 == 0 ? 0 : 1),
                       game, input})
              .err);
    } else {
      write_file(name + "-crash-" + digest(name), read_bytes(input));
    }
  }
  const ProgramResult ran =
      hullwalk_json({"triage", (home.root / "in").string(), "--fuzzer", target});
  EXPECT_EQ(ran.status, 1) << ran.err;
  EXPECT_EQ(ran.json()["files"].size(), 300U);
  const auto groups = faults_by_group(ran.json());
  EXPECT_EQ(groups.size(), 10U) << testing::PrintToString(groups);
  std::map<char, std::string> severities;
  for (const json& finding : ran.findings()) {
    const std::set<char>& members = groups.at(finding["signature"]);
    EXPECT_EQ(members.size(), 1U) << finding;
    severities[*members.begin()] = finding["severity"];
    EXPECT_EQ(CaseFile::load(finding["scene"].get<std::string>()).raw_input.value_or("").size(),
              3U);
  }
  EXPECT_EQ(severities['a'] + " " + severities['b'] + " " + severities['c'] + " " + severities['d'],
            "high high low low");
  EXPECT_EQ(hullwalk_json({"replay", "--fuzzer", target}).json()["known"], 10);
}

TEST_F(PlainTargetTest, ACrashWithNoInputIsACaseUntilItsInputComes) {
  const std::string target = libfuzzer();
  const std::string artifact = write_file("crash-1", padded('b'));
  const std::string log = write_file("player.log", run_program({target, artifact}).err);
  const json first = hullwalk_json({"triage", log}).findings().at(0);
  EXPECT_THAT(first["signature"], HasSubstr("heap-use-after-free-read-after-free"));
  EXPECT_THAT(hullwalk({"show", first["signature"]}).out, HasSubstr("READ of size 1"));
  EXPECT_EQ(hullwalk({"replay", "--subject", "walk"}).status, 0);
  EXPECT_EQ(hullwalk({"mark", first["signature"], "--owner", "kim"}).status, 0);

  const json second = hullwalk_json({"triage", artifact, "--fuzzer", target}).findings();
  ASSERT_EQ(second.size(), 1U);
  EXPECT_EQ(second[0]["signature"], first["signature"]);
  EXPECT_EQ(second[0]["owner"], "kim");
  EXPECT_EQ(hullwalk_json({"replay", "--fuzzer", target}).json()["known"], 1);
  EXPECT_EQ(hullwalk({"replay"}).status, 2);
}

TEST_F(PlainTargetTest, TwoLinesOfOneFunctionAHangAndALeakAreFourGroups) {
  for (const std::string input : {"!k0", "!k2 again", "!k1", "!l0", "!l1", "!l2", "!m0", "!m1"})
    write_file("in/crash-" + input, input);
  const ProgramResult ran = hullwalk_json(
      {"triage", (home.root / "in").string(), "--fuzzer", libfuzzer(), "--timeout", "1"});
  std::multiset<int> counts;
  for (const json& finding : ran.findings()) counts.insert(finding["count"].get<int>());
  EXPECT_THAT(counts, ElementsAre(1, 2, 2, 3)) << ran.out;
  EXPECT_THAT(column(ran.findings(), "cause"), testing::Contains("memory-leak@lose_memory<parse"));
}

TEST_F(PlainTargetTest, AnAflStyleProgramWithNoSanitizerIsGroupedThroughGdb) {
  const std::string program = shell_quoted(compile("plain", "-DWITH_MAIN"));
  for (const char fault : std::string("ccee"))
    write_file(fmt::format("crashes/{}{}", fault, random.next()), padded(fault));
  // Its exit status on this is no crash.
  const std::string refused = write_file("empty", "");
  for (const std::string& words : {program + " @@", program}) {
    const Home fresh = another_home(digest(words));
    const json result =
        in(fresh, {"triage", (home.root / "crashes").string(), "--fuzzer", words}).json();
    EXPECT_THAT(column(result["findings"], "cause"),
                ElementsAre("fpe@divide_by_length<parse", "segv@follow_null<parse"));
    EXPECT_EQ(in(fresh, {"triage", refused, "--fuzzer", words}).json()["files"][0]["result"],
              "passed");
  }
}

TEST_F(PlainTargetTest, ACoreWhoseProgramHasMovedSaysSoAndIsReadOnceThatIsNamed) {
  const std::string program = compile("shipped", "-DWITH_MAIN");
  const std::string core = (scratch.path() / "core").string();
  run_program({"gdb", "--nx", "--batch", "-ex", "run", "-ex", "gcore " + core, "--args", program,
               write_file("input", "!c0")});
  std::filesystem::rename(program, home.root / "shipped");
  const ProgramResult lost = hullwalk({"triage", core});
  EXPECT_EQ(lost.status, 2);
  EXPECT_THAT(lost.out, HasSubstr("--program"));
  const json found = hullwalk_json({"triage", core, "--program", (home.root / "shipped").string()})
                         .findings()
                         .at(0);
  EXPECT_EQ(found["cause"], "segv@follow_null<parse");
  EXPECT_EQ(found["severity"], "low");
}

TEST_F(PlainTargetTest, BothKindsOfTargetAreLanesOfACampaign) {
  std::vector<std::string> targets{libfuzzer()};
  if (is_installed("afl-fuzz"))
    targets.push_back(shell_quoted(compile("plain", "-DWITH_MAIN")) + " @@");
  write_file("corpus/parser/near", "!z0");
  // AFL is blind here, so it gets many seeds that are one bit from a crash.
  for (const char letter : std::string("qrstuvwxyzABCDEFG"))
    write_file(fmt::format("corpus/plain/near-{:d}", letter), fmt::format("!{}0", letter));
  for (const std::string& target : targets) {
    const ProgramResult ran = hullwalk_json({"farm", "--fuzzer", target, "--time", "200", "--jobs",
                                             "1", "--timeout", "1", "--stop-after-failure", "0"});
    EXPECT_EQ(ran.status, 1) << ran.err;
    EXPECT_GT(ran.json()["inputs"], 0);
    EXPECT_EQ(ran.findings().at(0)["subject"], ran.json()["lanes"][0]["subject"]);
  }
}

}  // namespace
}  // namespace hullwalk::farm
