#include "subjects/crowd_inspector.hpp"

#include <bit>

#include "hullwalk/draw.hpp"
#include "subjects/engine/scene_world.hpp"

namespace hullwalk::farm {
namespace {

auto as_points(const CrowdInspector::SegmentVisitor& visit) {
  return [&visit](Point from, Point to) { visit(to_vec(from), to_vec(to)); };
}

class EngineCrowdInspector final : public CrowdInspector {
 public:
  EngineCrowdInspector(Vec size, std::function<bool()> on_tick)
      : world_(
            size,
            {.checks_determinism = false, .on_tick = std::move(on_tick), .reports_units = false}),
        player_(world_.crowd()) {}

  void play(const Statement& statement) override {
    match(
        statement, [&](const Edit& edit) { world_.apply(edit); },
        [&](const Command& command) { world_.apply(command); },
        [&](const Tick& tick) { player_.play(tick); }, [](const PathQuery&) {});
  }

  UnitList units() const override {
    UnitList numbers;
    for (const auto& [number, member] : player_.members()) numbers.push_back(number);
    return numbers;
  }

  std::optional<Unit> unit(std::uint32_t number) const override {
    const auto member = player_.members().find(number);
    if (member == player_.members().end()) return std::nullopt;
    const UnitStatus status = *player_.crowd().status(member->second.id);
    return Unit{member->second.birth, to_vec(status.position), state_of(status)};
  }

  void for_each_held_up_unit(
      const std::function<void(std::uint32_t, UnitReport::State)>& visit) const override {
    for (const auto& [number, member] : player_.members()) {
      const UnitReport::State state = state_of(*player_.crowd().status(member.id));
      if (state != UnitReport::State::arrived && state != UnitReport::State::moving)
        visit(number, state);
    }
  }

  Polyline route_of(std::uint32_t number) const override {
    const auto member = player_.members().find(number);
    if (member == player_.members().end()) return {};
    return to_polyline(player_.crowd().route_of(member->second.id));
  }

  void for_each_portal(const AddUnit& like, const SegmentVisitor& visit) override {
    draw_portals(world_.world(), Fixed::from_raw(like.radius), world_.class_of(like.costs),
                 as_points(visit));
  }

  void for_each_zone_run(const AddUnit& like,
                         const std::function<void(const Box&, std::uint32_t)>& visit) override {
    draw_zones(world_.world(), Fixed::from_raw(like.radius), world_.class_of(like.costs),
               [&](const Rect& run, std::uint32_t zone) {
                 visit({run.x0.raw(), run.y0.raw(), run.x1.raw(), run.y1.raw()}, zone);
               });
  }

  void for_each_flow_arrow(std::uint32_t number, int spacing,
                           const SegmentVisitor& visit) const override {
    player_.crowd().draw_flow_of(id_of(number), spacing, as_points(visit));
  }

  FlowDigest flow_digest(std::uint32_t number, int spacing) const override {
    constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
    FlowDigest digest;
    player_.crowd().draw_flow_of(id_of(number), spacing, [&](Point from, Point to) {
      ++digest.arrows;
      for (const Fixed along : {from.x, from.y, to.x, to.y})
        digest.hash =
            (std::rotl(digest.hash, 23) ^ static_cast<std::uint32_t>(along.raw())) * kOddMultiplier;
    });
    return digest;
  }

 private:
  UnitId id_of(std::uint32_t number) const {
    const auto member = player_.members().find(number);
    return member == player_.members().end() ? UnitId{} : member->second.id;
  }

  SceneWorld world_;
  CrowdPlayer& player_;
};

}  // namespace

std::unique_ptr<CrowdInspector> CrowdInspector::create(Vec size, std::function<bool()> on_tick) {
  return std::make_unique<EngineCrowdInspector>(size, std::move(on_tick));
}

}  // namespace hullwalk::farm
