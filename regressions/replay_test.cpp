// Makes each case in this folder a test of its own.

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <iostream>

#include "campaign/replay.hpp"
#include "store/home.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSuite = HULLWALK_SOURCE "/regressions";

class Regression : public testing::TestWithParam<std::string> {};

TEST_P(Regression, Replays) {
  const fs::path file = fs::path(kSuite) / GetParam();
  const std::string original =
      fs::exists(original_beside(file)) ? read_bytes(original_beside(file)) : "";
  std::vector<SubjectSpec> subjects;
  for (const BuiltinSubject* planner : default_planners()) subjects.push_back({planner->name});

  bool has_run = false;
  for (const Replayed& replayed :
       Replayer({subjects, {}, true}).replay(CaseFile::load(file), original)) {
    has_run = has_run || replayed.result != ReplayResult::skipped;
    for (const std::string& remark : replayed.remarks())
      std::cout << GetParam() << ": " << remark << '\n';
    // What the float planners get wrong varies with the build, so it is told and not held against
    // it.
    EXPECT_FALSE(replayed.is_red(true)) << replayed.subject;
  }
  if (!has_run) GTEST_SKIP() << "this build has no subject for the case";
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const fs::path& file : files_under(kSuite, ".scene")) {
    names.push_back(file.lexically_relative(kSuite).string());
  }
  return names;
}

/// A name with a hyphen would not match its own filter.
std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = fs::path(info.param).replace_extension().string();
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Suite, Regression, testing::ValuesIn(case_names()), test_name);

}  // namespace
}  // namespace hullwalk::farm
