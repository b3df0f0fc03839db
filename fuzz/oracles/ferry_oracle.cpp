#include "oracles/ferry_oracle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/passage.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

/// The passenger or the transport.
struct Voyager {
  std::string_view role;
  Ground& ground;
  Vec start;
  Coord radius;
  const Polyline& path;
  std::optional<Vec> from{};

  std::vector<Vec> exits() const {
    return ground.space(radius).exits({.start = start, .from = from});
  }

  /// Half the side of the block of cells that it needs.
  Coord half_block() const { return (2 * radius / kCell + 1) * kCell / 2; }

  /// The cells of the blocks in whose middle it can stand, within a box.
  Box cells_from(const Box& places) const {
    const Coord half = half_block();
    const Box corners = places.moved({-half, -half});
    const Box whole{round_up(corners.x0, kCell), round_up(corners.y0, kCell),
                    round_down(corners.x1, kCell), round_down(corners.y1, kCell)};
    if (whole.x0 > whole.x1 || whole.y0 > whole.y1) return {};
    return {whole.x0, whole.y0, whole.x1 + 2 * half, whole.y1 + 2 * half};
  }

  std::vector<Box> cells_in_reach() const {
    std::vector<Box> cells = ground.zones(radius).reachable(start, exits());
    for (Box& face : cells) face = cells_from(face);
    return cells;
  }
};

std::optional<Vec> landing_under_both(const Terrain& terrain, const std::vector<Box>& first,
                                      const std::vector<Box>& second) {
  for (const Box& shore : terrain.cells_of_kind(kLandingKind)) {
    for (const Box& ours : first) {
      const Box shared = shore.clipped(ours);
      if (shared.is_empty()) continue;
      for (const Box& theirs : second) {
        if (const Box cells = shared.clipped(theirs); !cells.is_empty())
          return centre_of_cell(cells.low());
      }
    }
  }
  return std::nullopt;
}

MaybeFailure check_voyage(const Voyager& one) {
  if (one.path.empty() || one.path.front() != one.start) {
    return Failure(invariant::kPathEndpoints, "misses-start",
                   fmt::format("the {}'s path does not begin where it is", one.role), one.start);
  }
  const std::optional<Trespass> trespass = find_trespass(one.ground.space(one.radius), one.path);
  if (!trespass) return std::nullopt;
  return Failure(
      invariant::kPathValid, trespass->witness(),
      fmt::format("the {} {} at {}", one.role, trespass->phrase(), to_text(trespass->spot)),
      trespass->spot);
}

}  // namespace

std::optional<Vec> common_landing(const Terrain& terrain, const Berth& first, const Berth& second) {
  const auto cells_of = [](const Berth& one) {
    return Voyager{"", one.ground, one.start.start, one.start.radius, {}, one.start.from}
        .cells_in_reach();
  };
  return landing_under_both(terrain, cells_of(first), cells_of(second));
}

MaybeFailure check_ferry(const Trial& trial) {
  const PathQuery& query = trial.query;
  const FerryTransport ferry = query.ferry.value_or(FerryTransport{});
  const Voyager passenger{"passenger", trial.ground, query.start, query.radius,
                          trial.answer.points};
  const Voyager transport{"transport", trial.ground.seen_by(ferry.costs), query.goal, ferry.radius,
                          trial.answer.transport};
  const Terrain& terrain = trial.ground.terrain();
  const Reply reply = trial.answer.reply;
  if (reply == Reply::out_of_work && query.budget) return std::nullopt;
  const auto wrong = [&](std::string_view truth, std::string_view reason, Vec spot) {
    return Failure(invariant::kFerryStatus, fmt::format("{}-not-{}", name_of(reply), truth),
                   fmt::format("the answer is '{}', but {}", name_of(reply), reason), spot);
  };
  const bool both_fit = !passenger.exits().empty() && !transport.exits().empty();
  if (both_fit == (reply == Reply::blocked)) {
    return both_fit ? wrong("free", "both fit where they are", query.start)
                    : wrong("blocked", "one does not fit where it is", query.start);
  }
  if (!both_fit) return std::nullopt;
  if (reply != Reply::reached) {
    const std::optional<Vec> landing =
        landing_under_both(terrain, passenger.cells_in_reach(), transport.cells_in_reach());
    return landing ? MaybeFailure(wrong("reached", "both can reach " + to_text(*landing), *landing))
                   : std::nullopt;
  }
  for (const Voyager* one : {&passenger, &transport}) {
    if (MaybeFailure failure = check_voyage(*one)) return failure;
  }
  const auto under = [](const Voyager& one) {
    return std::vector{one.cells_from(Box::around(one.path.back(), one.path.back()))};
  };
  if (landing_under_both(terrain, under(passenger), under(transport))) return std::nullopt;
  return Failure(
      invariant::kFerryLanding, "apart",
      fmt::format("the passenger ends at {} and the transport at {}, on no common landing cell",
                  to_text(passenger.path.back()), to_text(transport.path.back())),
      passenger.path.back());
}

}  // namespace hullwalk::farm
