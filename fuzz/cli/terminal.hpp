#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bisect/bisect.hpp"
#include "campaign/finding_collector.hpp"
#include "report/plain_text.hpp"

namespace hullwalk::farm {

/// A line on standard error that rewrites itself on a terminal, and is seldom printed elsewhere.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(const std::string& text);
  void clear();

 private:
  bool is_terminal_;
  /// Of what a terminal shows now. Spaces wipe it out, so no output needs an escape sequence.
  std::size_t width_ = 0;
  Clock::time_point next_;
};

/// Prints a line on standard output, without whatever would steer the terminal.
void say(const std::string& line);
void warn(const std::string& line);
/// From now on `say` writes to standard error, which leaves standard output to one JSON object.
void keep_output_for_json();

/// Columns as wide as their widest cell. The first row is the heading. A column with nothing under
/// that is left out.
void print_table(const std::vector<std::vector<std::string>>& rows);
void print_faults(const std::vector<RunFinding>& faults);
void show_step(const Step& step);
/// Empty if the latest replay went as the case says.
std::string replay_remark(const Finding& finding);
void warn_of_unreadable_cases(const Store& store);

/// For the end of a printed command, so that it works in any folder.
std::string home_option(const Home& home);

/// Relative to the current folder if it lies below it.
std::string shown(const std::filesystem::path& path);

}  // namespace hullwalk::farm
