#pragma once

#include <map>

#include "hullwalk/crowd.hpp"
#include "subjects/answer.hpp"

namespace hullwalk::farm {

/// An engine crowd, kept in step with a scene's commands.
class CrowdPlayer {
 public:
  struct Setup {
    std::size_t threads = 1;
    /// Some stretches are played again from a save, and must end on the same hash.
    bool checks_determinism = true;
    /// After each tick. False ends the statement there.
    std::function<bool()> on_tick{};
    /// Without this, an answer has only its hash.
    bool reports_units = true;
  };

  struct Member {
    UnitId id;
    Command birth;
    std::optional<UnitReport> last_report{};
  };

  CrowdPlayer(const World& world, Setup setup);

  /// The scene's roster has admitted the command. `movement` is for a new unit.
  void apply(const Command& command, ClassId movement);
  /// For `tick` and `settle`.
  Answer play(std::uint32_t ticks);

  const Crowd& crowd() const { return crowd_; }
  /// By their numbers in the scene.
  const std::map<std::uint32_t, Member>& members() const { return members_; }

 private:
  CrowdResources resources() const;
  void report_changes(Answer& answer);
  std::string replay_from(const std::vector<std::uint8_t>& saved, std::uint64_t hash,
                          std::uint32_t ticks) const;

  const World& world_;
  Setup setup_;
  /// The crowd keeps its address, and a player may be moved.
  std::unique_ptr<std::string> failed_check_ = std::make_unique<std::string>();
  Crowd crowd_;
  std::map<std::uint32_t, Member> members_;
  std::size_t stretches_ = 0;
};

/// "determinism.replay" and a witness, unless the two hashes are the same.
std::string check_same_hash(std::string_view witness, std::uint64_t ours, std::uint64_t again);

}  // namespace hullwalk::farm
