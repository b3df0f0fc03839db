#pragma once

#include <utility>
#include <vector>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// The units that a scene's commands have left so far.
class Roster {
 public:
  /// Carries out the command, or says why it cannot be.
  std::string admit(const Command& command) {
    if (command.kind == Command::Kind::crowd)
      return std::exchange(has_begun_, true) ? "'crowd' must come once, before all units" : "";
    for (const std::uint32_t unit : command.units) {
      if (has(unit) != (command.kind == Command::Kind::unit)) continue;
      return (has(unit) ? "there already is a unit " : "there is no unit ") + std::to_string(unit);
    }
    if (command.kind == Command::Kind::meet && !has(command.transport))
      return "there is no unit " + std::to_string(command.transport);
    has_begun_ = true;
    for (const std::uint32_t unit : command.units) {
      if (unit >= units_.size()) units_.resize(unit + 1);
      units_[unit] = command.kind != Command::Kind::remove;
    }
    return {};
  }

  bool has(std::uint32_t unit) const { return unit < units_.size() && units_[unit]; }

 private:
  std::vector<bool> units_;
  bool has_begun_ = false;
};

}  // namespace hullwalk::farm
