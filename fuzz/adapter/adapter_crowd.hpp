#pragma once

#include <map>
#include "hullwalk/adapter.h"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// The adapter is given a pointer to its base.
struct QueryWithCosts : HullwalkAdapterQuery {
  const Costs& costs;
};

/// Whether the adapter defines all the functions of a crowd.
bool adapter_has_a_crowd();

/// Plays commands and ticks on one of the adapter's worlds.
class AdapterCrowd {
 public:
  AdapterCrowd(void* world, Vec size) : world_(world), size_(size) {}

  void obey(const Command& command);
  Answer play(const Tick& tick, const ReportSink& sink);

 private:
  struct Member {
    Coord speed;
    std::optional<UnitReport> last_report{};
  };

  /// None if the adapter gives a place or a state that there is not.
  std::optional<UnitReport> report_of(std::uint32_t number) const;

  void* world_;
  Vec size_;
  std::map<std::uint32_t, Member> members_;
};

}  // namespace hullwalk::farm
