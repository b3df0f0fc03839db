#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <functional>
#include <span>
#include "scene/scene.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {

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

/// The proper reply to `path`.
struct PathReply {
  PathStatus status = PathStatus::none;
  Polyline points{};
  /// In a rendezvous, where `points` are the passenger's.
  Polyline transport{};
};

/// The proper reply to `tick` and `settle`: the ticks played, the crowd's hash after them, and what
/// happened on them.
struct TickReply {
  std::uint32_t ticks = 0;
  std::uint64_t hash = 0;
  std::vector<UnitReport> reports{};
};

/// Takes the reports of some whole ticks ahead of their reply, which then lacks them.
using ReportSink = std::function<void(std::span<const UnitReport>)>;

/// The subject said `error`, and can go on.
struct ErrorReply {
  std::string text;
  /// It said `limit`: the scene is beyond what it is built for, which is no fault.
  bool is_limit = false;
};

/// The subject gave no reply, and must be started again.
struct Breakdown {
  enum class Kind : std::uint8_t { crash, hang, garbage };

  Kind kind = Kind::crash;
  std::string text{};
  /// The end of the subject's standard error.
  std::string log{};
};

using Reply = std::variant<PathReply, TickReply, ErrorReply, Breakdown>;

/// In cells.
double length_of(const Polyline& path);

/// The subject said `broken`: an invariant of its own does not hold.
struct BrokenCheck {
  std::string id;
  std::string text{};
};

/// What a subject made of one query: its reply, and the lines that came before it.
struct Answer {
  Reply reply{};
  std::vector<Polyline> hulls{};
  std::optional<std::uint64_t> work{};
  /// Each id once.
  std::vector<BrokenCheck> broken_checks{};

  /// Null if the reply is of another kind.
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&reply);
  }
  bool is_breakdown() const { return as<Breakdown>() != nullptr; }
  bool has_status(PathStatus status) const {
    return as<PathReply>() != nullptr && as<PathReply>()->status == status;
  }
  /// The first word of the reply, such as "reached", "ticked" or "crash".
  std::string_view keyword() const;
  /// Empty unless the reply is a path.
  const Polyline& points() const;
  double length() const { return length_of(points()); }
};

/// Puts answers together from a subject's lines.
class AnswerReader {
 public:
  /// Returns the answer once it is whole, if only as garbage.
  std::optional<Answer> read(std::string_view line);
  /// Those of the answer so far. The caller may take some away.
  std::vector<UnitReport>& reports() { return reports_; }

 private:
  Reply read_reply(std::string_view keyword, Words& words);

  Answer answer_;
  Polyline transport_;
  std::vector<UnitReport> reports_;
};

/// The lines of the protocol, each with its newline.
std::string format_answer(const Answer& answer);
std::string format_reports(std::span<const UnitReport> reports);

}  // namespace hullwalk::farm
