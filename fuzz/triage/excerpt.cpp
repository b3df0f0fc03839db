#include "triage/excerpt.hpp"

#include <fmt/core.h>

#include "scene/terrain.hpp"
#include "scene/text_file.hpp"
#include "scene/transform.hpp"
#include "subjects/scene_world.hpp"

namespace hullwalk::farm {
namespace {

/// The last point within the window of the part of a route that lies ahead.
Vec way_out(const Polyline& route, Vec at, const Box& window) {
  constexpr Coord kParts = 256;
  Vec last = at;
  bool is_ahead = false;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vec leg = route[i] - route[i - 1];
    for (Coord part = 0; part <= kParts; ++part) {
      const Vec point = route[i - 1] + Vec{leg.x * part / kParts, leg.y * part / kParts};
      if (is_ahead && !window.holds(point)) return last;
      is_ahead = window.holds(point);
      if (is_ahead) last = point;
    }
  }
  return last;
}

class Excerpt {
 public:
  Excerpt(const Scene& replay, std::uint64_t tick)
      : world_(replay.size,
               {.checks_determinism = false, .on_tick = [this, tick] { return ++played_ < tick; }}),
        terrain_(replay.size) {
    for (const Statement& statement : replay.statements) {
      if (const auto* edit = std::get_if<Edit>(&statement)) {
        world_.apply(*edit);
        terrain_.apply(*edit);
      } else if (const auto* command = std::get_if<Command>(&statement)) {
        world_.apply(*command);
        remember(*command);
      } else if (const std::uint32_t ticks = std::get<PathQuery>(statement).ticks; ticks != 0) {
        if (played_ < tick) world_.crowd().play(ticks);
        if (played_ == tick) return;
      }
    }
    throw InputError(fmt::format("the replay ends on tick {}", played_));
  }

  Scene around(std::uint32_t number, Coord reach) {
    const CrowdPlayer& player = world_.crowd();
    if (!player.members().contains(number))
      throw InputError(fmt::format("there is no unit {} on tick {}", number, played_));
    const auto status_of = [&](const CrowdPlayer::Member& member) {
      return *player.crowd().status(member.id);
    };
    const auto place_of = [&](const CrowdPlayer::Member& member) {
      return to_polyline(std::array{status_of(member).position}).front();
    };
    const Vec centre = place_of(player.members().at(number));
    const Box window =
        Box::around(centre, centre).grown(reach).covering_cells().clipped(terrain_.bounds());

    Scene scene = terrain_.to_scene();
    scene.statements.emplace_back(rules_);
    std::map<std::size_t, Command> orders;
    for (const auto& [unit, member] : player.members()) {
      Command birth = member.birth;
      birth.at = place_of(member);
      if (!window.holds(birth.at)) continue;
      scene.statements.emplace_back(birth);
      if (!latest_.contains(unit)) continue;
      Command command = commands_[latest_[unit]];
      const Polyline route = to_polyline(player.crowd().route_of(member.id));
      if (command.kind == Command::Kind::order || command.kind == Command::Kind::meet) {
        if (route.empty()) continue;
        const bool stays = command.kind == Command::Kind::order && window.holds(command.at);
        command = {.kind = Command::Kind::order,
                   .at = stays ? command.at : way_out(route, birth.at, window.grown(-2 * kCell)),
                   .shape = command.shape};
      }
      command.units.clear();
      orders.try_emplace(latest_[unit], command).first->second.units.push_back(unit);
    }
    for (auto& [place, order] : orders) scene.statements.emplace_back(std::move(order));
    scene.statements.emplace_back(PathQuery{.ticks = kUntilSettled});
    return cropped(scene, window);
  }

 private:
  void remember(const Command& command) {
    if (command.kind == Command::Kind::crowd) rules_ = command;
    for (const std::uint32_t unit : command.units) {
      latest_[unit] = commands_.size();
      if (command.kind == Command::Kind::unit) latest_.erase(unit);
    }
    if (command.kind == Command::Kind::meet) latest_[command.transport] = commands_.size();
    commands_.push_back(command);
  }

  std::uint64_t played_ = 0;
  SceneWorld world_;
  Terrain terrain_;
  Command rules_;
  std::vector<Command> commands_;
  /// By unit, the last command that named it.
  std::map<std::uint32_t, std::size_t> latest_;
};

}  // namespace

Scene excerpt_of(const Scene& replay, std::uint64_t tick, std::uint32_t unit, Coord reach) {
  return Excerpt(replay, tick).around(unit, reach);
}

}  // namespace hullwalk::farm
