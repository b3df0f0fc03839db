#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace hullwalk::farm {

using Polyline = std::vector<Vec>;

/// A unit whose place or state has changed on some tick. A match has millions, so it is kept small.
struct UnitReport {
  /// The last three are reasons for giving up.
  enum class State : std::uint8_t {
    moving,
    waiting,
    slipping,
    arrived,
    unreachable,
    hemmed_in,
    no_room
  };

  /// From 1, within its statement.
  std::uint32_t tick = 0;
  std::uint32_t unit = 0;
  State state = State::arrived;
  std::array<std::int32_t, 2> at{};
  /// Only once it has arrived.
  std::array<std::int32_t, 2> spot{};

  static bool is_under_way(State one) { return one < State::arrived; }
  Vec place() const { return {at[0], at[1]}; }
  Vec goal_spot() const { return {spot[0], spot[1]}; }
  friend bool operator==(const UnitReport&, const UnitReport&) = default;
};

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
  // Of a crowd: the ticks played, what happened on them, and its hash after them.
  std::uint32_t ticks = 0;
  std::vector<UnitReport> reports{};
  std::uint64_t hash = 0;

  bool is_breakdown() const { return reply >= Reply::crash; }
  /// In cells.
  double length() const;
};

/// Adds one line from a subject to `answer`. True once the answer is whole, if only as garbage.
bool read_answer_line(std::string_view line, Answer& answer);

/// The lines of the protocol, each with its newline.
std::string format_answer(const Answer& answer);

}  // namespace hullwalk::farm
