#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "invariants/failure.hpp"
#include "scene/files/scene_file.hpp"
#include "store/follow_up.hpp"
#include "subjects/cell_pair.hpp"

namespace hullwalk::farm {

inline constexpr int kCaseVersion = 1;

/// A failure that a case excuses.
struct Known {
  std::string subject;
  std::string invariant;
  /// The kind of build, for a subject whose answers depend on floats.
  std::string floats;
  friend auto operator<=>(const Known&, const Known&) = default;
};

/// The failure that a case was made from.
struct Origin {
  enum class State : std::uint8_t { open, flaky, fixed };

  std::string subject{};
  Failure failure{"", "", ""};
  std::string cause{};
  int signature_version = 0;
  State state = State::open;
  bool sanitized = false;
  /// The case whose finding this one was merged into by hand.
  std::string same_as{};
  /// How often the farm has rewritten the case. When homes are merged, the latest revision stays.
  std::uint64_t revision = 0;
  /// If these are set, only the matrix can tell whether it still fails.
  CellPair cells{};
  /// The subject's traits, unless it is a planner of ours. The picture and its right answer follow
  /// them.
  std::string traits{};
  /// What `--traits` added. A replay adds them again, unless it has `--traits` of its own.
  std::string added_traits{};
  /// For a loss that `compare` has found, the most that its measure may be.
  std::optional<double> limit{};
  /// The answer that failed, in the subject protocol; after it the base's, for such a loss.
  std::string answer{};
  /// Of a crash or a hang: "high", "medium" or "low".
  std::string severity{};
  /// For a crash that is known only from a log or a core dump: that report. It cannot be replayed.
  std::string trace{};

  bool shows_in_any_replay() const { return state != State::flaky && cells.bad.empty(); }
};

/// A scene file whose `#@` comments say what is known of it. One with none is a case too: every
/// planner must pass it.
struct CaseFile {
  std::optional<Origin> origin{};
  std::set<Known> known{};
  /// If the subject is a libFuzzer target: the bytes that it fails on.
  std::optional<std::string> raw_input{};
  FollowUp follow_up{};
  /// All the other lines, as they were written.
  std::string body{};
  /// The body, parsed.
  SceneFile content{};

  /// Throws InputError.
  static CaseFile parse(const TextLines& lines, const MapLoader& load_map = {});
  static CaseFile load(const std::filesystem::path& file);
  std::string text() const;
};

/// Where the input from which a case was minimized lies, if it was small enough for git.
std::filesystem::path original_beside(const std::filesystem::path& case_file);

}  // namespace hullwalk::farm
