#include "subjects/crowd_player.hpp"

#include <utility>

#include "subjects/failed_check.hpp"
#include "subjects/scene_world.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::size_t kStretchesPerReplay = 3;

UnitReport::State state_of(const UnitStatus& status) {
  using State = UnitReport::State;
  switch (status.reason) {
    case GiveUpReason::unreachable: return State::unreachable;
    case GiveUpReason::hemmed_in: return State::hemmed_in;
    case GiveUpReason::no_room: return State::no_room;
    case GiveUpReason::none: break;
  }
  if (status.state == UnitState::arrived) return State::arrived;
  if (status.is_slipping) return State::slipping;
  return status.state == UnitState::moving ? State::moving : State::waiting;
}

}  // namespace

std::string check_same_hash(std::string_view witness, std::uint64_t ours, std::uint64_t again) {
  return ours == again ? "" : "determinism.replay " + std::string(witness);
}

CrowdPlayer::CrowdPlayer(const World& world, Setup setup)
    : world_(world), setup_(std::move(setup)), crowd_(world, {}, resources()) {}

CrowdResources CrowdPlayer::resources() const {
  return {.parallelism = {setup_.threads}, .on_failure = noting_in(*failed_check_)};
}

void CrowdPlayer::apply(const Command& command, ClassId movement) {
  using Kind = Command::Kind;
  if (command.kind == Kind::crowd) {
    crowd_ = Crowd(
        world_, {command.is_bumping ? CrowdMode::bumping : CrowdMode::steering, command.slip_after},
        resources());
    return;
  }
  if (command.kind == Kind::unit) {
    const Result<UnitId> id =
        crowd_.add_unit({to_point(command.at), Fixed::from_raw(command.radius),
                         Fixed::from_raw(command.speed), movement});
    if (id) members_.emplace(command.units.front(), Member{*id, command});
    return;
  }
  const auto id_of = [&](std::uint32_t unit) {
    const auto member = members_.find(unit);
    if (member == members_.end()) return UnitId{};
    // Told afresh, even if it ends as it was.
    member->second.last_report.reset();
    return member->second.id;
  };
  std::vector<UnitId> ids;
  for (const std::uint32_t unit : command.units) ids.push_back(id_of(unit));
  switch (command.kind) {
    case Kind::order:
      crowd_.order(ids, to_point(command.at), static_cast<Formation>(command.shape));
      break;
    case Kind::meet: crowd_.order_meeting(ids, id_of(command.transport)); break;
    case Kind::work: crowd_.stop(ids, Activity::working); break;
    case Kind::fight: crowd_.stop(ids, Activity::fighting); break;
    case Kind::remove:
      for (const UnitId id : ids) crowd_.remove_unit(id);
      for (const std::uint32_t unit : command.units) members_.erase(unit);
      break;
    default: crowd_.stop(ids);
  }
}

void CrowdPlayer::report_changes(Answer& answer) {
  for (auto& [number, member] : members_) {
    const UnitStatus status = *crowd_.status(member.id);
    UnitReport report{
        0, number, state_of(status), {status.position.x.raw(), status.position.y.raw()}};
    if (report.state == UnitReport::State::arrived)
      report.spot = {status.spot.x.raw(), status.spot.y.raw()};
    if (std::exchange(member.last_report, report) == report) continue;
    report.tick = answer.ticks;
    answer.reports.push_back(report);
  }
}

Answer CrowdPlayer::play(std::uint32_t ticks) {
  const bool replays = setup_.checks_determinism && stretches_++ % kStretchesPerReplay == 0;
  const std::vector<std::uint8_t> saved = replays ? crowd_.save() : std::vector<std::uint8_t>{};
  const std::uint64_t hash_before = replays ? crowd_.hash() : 0;
  Coord slowest = kGreatestSpeed;
  for (const auto& [number, member] : members_) slowest = std::min(slowest, member.birth.speed);
  const std::uint32_t most =
      ticks == kUntilSettled
          ? ticks_to_settle({world_.width() * kCell, world_.height() * kCell}, slowest)
          : ticks;

  Answer answer{Reply::ticked};
  for (bool goes_on = true; goes_on && answer.ticks < most;) {
    crowd_.tick();
    ++answer.ticks;
    if (setup_.reports_units) report_changes(answer);
    goes_on = (!setup_.on_tick || setup_.on_tick()) &&
              (ticks != kUntilSettled || crowd_.stats().under_way > 0);
  }
  answer.hash = crowd_.hash();
  std::string problem = std::exchange(*failed_check_, "");
  if (problem.empty() && replays) problem = replay_from(saved, hash_before, answer.ticks);
  return problem.empty() ? answer : Answer{.reply = Reply::error, .text = problem};
}

/// With jobs in another order, a cache that holds little, and queries in between.
std::string CrowdPlayer::replay_from(const std::vector<std::uint8_t>& saved, std::uint64_t hash,
                                     std::uint32_t ticks) const {
  constexpr std::size_t kSmallCache = std::size_t{2} << 20U;
  constexpr std::uint32_t kTicksPerQuery = 16;
  const JobSystem backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count-- > 0) job(count);
  };
  Result<Crowd> again = Crowd::load(world_, saved, {{1, backwards}, kSmallCache});
  if (!again) return "determinism.replay refused";
  if (std::string problem = check_same_hash("loaded", hash, again->hash()); !problem.empty())
    return problem;
  Router bystander;
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    if (tick % kTicksPerQuery == 0 && !members_.empty()) {
      const Point at = again->status(members_.begin()->second.id)->position;
      bystander.find_path(world_,
                          {at, cell_centre(static_cast<std::int32_t>(tick) % world_.width(), 0)});
    }
    again->tick();
  }
  return check_same_hash("diverges", crowd_.hash(), again->hash());
}

}  // namespace hullwalk::farm
