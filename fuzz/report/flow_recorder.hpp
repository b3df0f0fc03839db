#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "subjects/crowd_inspector.hpp"

namespace hullwalk::farm {

/// Records for the viewer which flow field each unit follows. A field is stored once, however many
/// units share it.
class FlowRecorder {
 public:
  FlowRecorder(const CrowdInspector& crowd, Vec size);

  /// For each track on each frame. `number` is its unit, unless that has been removed.
  void sample(std::uint64_t tick, std::size_t track, std::optional<std::uint32_t> number,
              bool has_new_route);

  /// `fields` holds a spacing and packed rows for each field, `changes` holds a tick, a track and a
  /// field or -1, and `lag` is the most ticks by which a change may have been noticed late.
  nlohmann::json recording() const;

 private:
  struct Follower {
    int field = -1;
    std::size_t cells = 0;
    std::uint64_t asked_tick = 0;
    std::uint64_t due_tick = 0;
  };

  int field_of(std::uint32_t number, std::uint64_t hash);

  const CrowdInspector& crowd_;
  Vec size_;
  int spacing_;
  std::size_t cells_followed_ = 0;
  std::size_t bytes_ = 0;
  std::uint64_t lag_ = 0;
  std::vector<Follower> followers_;
  std::map<std::uint64_t, int> field_by_hash_;
  std::vector<std::pair<int, std::string>> fields_;
  std::vector<nlohmann::json> changes_;
};

}  // namespace hullwalk::farm
