#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include "hullwalk/hullwalk.hpp"
#include "targets/target.hpp"

namespace hullwalk::farm {

/// A world, what has been made in it, and the arguments that an input spells.
struct Session {
  Session(FuzzedDataProvider& bytes, World& open_world) : input(bytes), world(open_world) {}

  /// Each is mostly sensible, and now and then anything.
  Fixed length(std::int32_t cells);
  Point point();
  ClassId movement();
  Query query();
  RouteOptions route_options();
  bool rarely();
  /// It is created on first use.
  Crowd& any_crowd();

  template <class Id>
  Id any_of(const std::vector<Id>& ids) {
    if (ids.empty() || rarely())
      return {input.ConsumeIntegral<std::uint8_t>(), input.ConsumeIntegral<std::uint8_t>()};
    return ids[input.ConsumeIntegralInRange<std::size_t>(0, ids.size() - 1)];
  }

  FuzzedDataProvider& input;
  World& world;
  /// Stale ones stay.
  std::vector<RectId> rects;
  std::vector<UnitId> units;
  std::uint32_t classes = 1;
  std::optional<Crowd> crowd;
};

/// True if the call was accepted.
bool accepted(Error error);

// Each makes some calls, and aborts unless their results agree.
void edit_world(Session& session);
void reload_world(Session& session);
void round_trip_number(Session& session);
void compare_queries(Session& session);
void compare_drawings(Session& session);
void replay_dump(Session& session);
void drain_queue(Session& session);
void command_crowd(Session& session);
void reload_crowd(Session& session);

}  // namespace hullwalk::farm
