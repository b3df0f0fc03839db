#pragma once

#include <cstdint>
#include <string>

namespace hullwalk::farm {

/// What people have said of a finding. It is kept in the case file.
struct FollowUp {
  std::string owner{};
  std::string ticket{};
  /// It may have several lines.
  std::string note{};
  bool wont_fix = false;
  /// The farm sets this on every case that it files.
  bool is_unacknowledged = false;
  /// In milliseconds since 1970; zero for never. A later regression needs a look again.
  std::int64_t acknowledged = 0;

  friend bool operator==(const FollowUp&, const FollowUp&) = default;
};

}  // namespace hullwalk::farm
