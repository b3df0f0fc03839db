#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace hullwalk::farm {

using Polyline = std::vector<Vec>;

/// What a subject made of one query.
struct Answer {
  Reply reply = Reply::none;
  Polyline points{};
  std::vector<Polyline> hulls{};
  std::optional<std::uint64_t> work{};
  /// The text of an error, or how the subject broke down.
  std::string text{};
  /// After a breakdown, the end of the subject's standard error.
  std::string log{};
  /// In a rendezvous, where `points` are the passenger's.
  Polyline transport{};

  bool is_breakdown() const { return reply >= Reply::crash; }
  /// In cells.
  double length() const;
};

/// Adds one line from a subject to `answer`. True once the answer is whole, if only as garbage.
bool read_answer_line(std::string_view line, Answer& answer);

/// The lines of the protocol, each with its newline.
std::string format_answer(const Answer& answer);

}  // namespace hullwalk::farm
