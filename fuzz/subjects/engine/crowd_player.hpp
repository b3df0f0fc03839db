#pragma once

#include <map>

#include "hullwalk/crowd.hpp"
#include "scene/endless_orders.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {

/// An engine crowd, kept in step with a scene's commands.
class CrowdPlayer {
 public:
  struct Member {
    UnitId id;
    /// As `set` has left it.
    AddUnit birth;
    std::optional<UnitReport> last_report{};
  };

  CrowdPlayer(const World& world, CrowdOptions options);

  /// The scene's roster has admitted the command. `movement` is for its `costs=`.
  void apply(const Command& command, ClassId movement);
  Answer play(const Tick& tick, const ReportSink& sink = {});

  const Crowd& crowd() const { return crowd_; }
  /// By their numbers in the scene.
  const std::map<std::uint32_t, Member>& members() const { return members_; }

 private:
  CrowdResources resources() const;
  std::vector<UnitId> address(std::span<const std::uint32_t> units);
  bool is_settled() const;
  void report_changes(TickReply& reply);

  const World& world_;
  CrowdOptions options_;
  /// The crowd keeps its address, and a player may be moved.
  std::unique_ptr<std::string> failed_check_ = std::make_unique<std::string>();
  Crowd crowd_;
  std::map<std::uint32_t, Member> members_;
  EndlessOrders endless_;
  std::size_t stretches_ = 0;
};

UnitReport::State state_of(const UnitStatus& status);

/// "determinism.replay" and a witness, unless the two hashes are the same.
std::string check_same_hash(std::string_view witness, std::uint64_t ours, std::uint64_t again);

}  // namespace hullwalk::farm
