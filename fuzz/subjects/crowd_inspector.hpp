#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// Plays a scene on the engine's crowd, and shows what the protocol does not tell. The replay
/// viewer and `cut` use it.
class CrowdInspector {
 public:
  struct Unit {
    AddUnit birth;
    Vec at;
    UnitReport::State state;
  };
  /// Tells flow fields apart by their arrows.
  struct FlowDigest {
    std::uint64_t hash = 0;
    std::size_t arrows = 0;
  };
  using SegmentVisitor = std::function<void(Vec from, Vec to)>;

  /// `on_tick` is called after each tick. If it returns false, the statement ends there.
  static std::unique_ptr<CrowdInspector> create(Vec size, std::function<bool()> on_tick);
  virtual ~CrowdInspector() = default;

  /// Paths are passed over.
  virtual void play(const Statement& statement) = 0;

  virtual UnitList units() const = 0;
  /// None if there is no such unit now.
  virtual std::optional<Unit> unit(std::uint32_t number) const = 0;
  /// Those that wait, slip or have given up.
  virtual void for_each_held_up_unit(
      const std::function<void(std::uint32_t number, UnitReport::State)>& visit) const = 0;
  /// The route of its group; empty if it has none.
  virtual Polyline route_of(std::uint32_t number) const = 0;

  // The navigation data for a unit of that size and class. A zone comes as runs of cells.
  virtual void for_each_portal(const AddUnit& like, const SegmentVisitor& visit) = 0;
  virtual void for_each_zone_run(
      const AddUnit& like, const std::function<void(const Box&, std::uint32_t zone)>& visit) = 0;

  /// An arrow in every `spacing`-th cell of the flow field that the unit followed on the last tick.
  virtual void for_each_flow_arrow(std::uint32_t number, int spacing,
                                   const SegmentVisitor& visit) const = 0;
  virtual FlowDigest flow_digest(std::uint32_t number, int spacing) const = 0;
};

}  // namespace hullwalk::farm
