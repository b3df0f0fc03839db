#include "subjects/engine/crowd_player.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "subjects/engine/scene_world.hpp"
#include "subjects/engine/self_checks.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::size_t kStretchesPerReplay = 3;
// Often enough to show the farm that a long run is making progress.
constexpr std::uint32_t kTicksPerChunk = 16;

double cpu_seconds() {
#ifdef __wasi__
  // WASI has no such clock. Only `hullwalk match` times ticks, and it never runs there.
  return 0;
#else
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

/// A copy of a crowd, loaded from its save, that plays along with it: with jobs in another order,
/// a cache that holds little, and queries in between.
class Replica {
 public:
  Replica(const World& world, const Crowd& original)
      : world_(world), crowd_(Crowd::load(world, original.save(), {{1, backwards}, kSmallCache})) {
    problem_ = crowd_ ? check_same_hash("loaded", original.hash(), crowd_->hash())
                      : "determinism.replay refused";
  }

  void tick(std::optional<UnitId> asker) {
    constexpr std::int32_t kTicksPerQuery = 16;
    if (!problem_.empty()) return;
    if (ticks_ % kTicksPerQuery == 0 && asker) {
      bystander_.find_path(
          world_, {crowd_->status(*asker)->position, cell_centre(ticks_ % world_.width(), 0)});
    }
    ++ticks_;
    crowd_->tick();
  }

  std::string problem(std::uint64_t right_hash) const {
    return problem_.empty() ? check_same_hash("diverges", right_hash, crowd_->hash()) : problem_;
  }

 private:
  static constexpr std::size_t kSmallCache = std::size_t{2} << 20U;

  static void backwards(std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count-- > 0) job(count);
  }

  const World& world_;
  Result<Crowd> crowd_;
  Router bystander_;
  std::string problem_;
  std::int32_t ticks_ = 0;
};

UnitOptions to_unit_options(const AddUnit& unit, ClassId movement) {
  return {to_point(unit.at),
          Fixed::from_raw(unit.radius),
          Fixed::from_raw(unit.speed),
          movement,
          unit.team,
          unit.mass,
          Fixed::from_raw(unit.acceleration),
          Fixed::from_raw(unit.turn_rate)};
}

MoveOrder to_move_order(const MoveUnits& order) {
  MoveOrder result{.goal = to_point(order.goal),
                   .formation = static_cast<Formation>(order.shape),
                   .range = Fixed::from_raw(order.range),
                   .queueing = static_cast<Queueing>(order.queue)};
  if (order.to) result.goal_corner = to_point(*order.to);
  if (order.facing) result.facing = to_point(*order.facing);
  return result;
}

UnitChange to_unit_change(const ChangeUnits& change, ClassId movement) {
  UnitChange result{.team = change.team};
  if (change.at) result.position = to_point(*change.at);
  if (change.radius) result.radius = Fixed::from_raw(*change.radius);
  if (change.speed) result.speed = Fixed::from_raw(*change.speed);
  if (change.costs) result.movement = movement;
  return result;
}

}  // namespace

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

std::string check_same_hash(std::string_view witness, std::uint64_t ours, std::uint64_t again) {
  return ours == again ? "" : "determinism.replay " + std::string(witness);
}

CrowdPlayer::CrowdPlayer(const World& world, CrowdOptions options)
    : world_(world), options_(std::move(options)), crowd_(world, {}, resources()) {}

CrowdResources CrowdPlayer::resources() const {
  return {.parallelism = {options_.threads}, .on_failure = noting_in(*failed_check_)};
}

/// The ids of units that are given a command. Each is then reported afresh, even if it ends as it
/// was.
std::vector<UnitId> CrowdPlayer::address(std::span<const std::uint32_t> units) {
  std::vector<UnitId> ids;
  for (const std::uint32_t unit : units) {
    const auto member = members_.find(unit);
    ids.push_back(member == members_.end() ? UnitId{} : member->second.id);
    if (member != members_.end()) member->second.last_report.reset();
  }
  return ids;
}

void CrowdPlayer::apply(const Command& command, ClassId movement) {
  const std::vector<UnitId> ids = address(units_told(command));
  endless_.note(command);
  match(
      command,
      [&](const SetUpCrowd& rules) {
        const CrowdMode mode = rules.is_bumping ? CrowdMode::bumping : CrowdMode::steering;
        crowd_ = Crowd(world_, {mode, rules.slip_after}, resources());
      },
      [&](const AddUnit& unit) {
        const Result<UnitId> id = crowd_.add_unit(to_unit_options(unit, movement));
        if (id) members_.emplace(unit.number, Member{*id, unit});
      },
      [&](const MoveUnits& order) { crowd_.give_order(ids, to_move_order(order)); },
      [&](const ChaseUnit& chase) {
        if (const auto target = members_.find(chase.target); target != members_.end())
          crowd_.chase(ids, target->second.id, Fixed::from_raw(chase.range));
      },
      [&](const ChangeUnits& change) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
          if (crowd_.change_unit(ids[i], to_unit_change(change, movement)) == Error::none)
            change.apply_to(members_.at(change.units[i]).birth);
        }
      },
      [&](const MeetTransport& meeting) {
        crowd_.order_meeting(ids, address({&meeting.transport, 1}).front());
      },
      [&](const StopUnits& stop) { crowd_.stop(ids, static_cast<Activity>(stop.task)); },
      [&](const RemoveUnits& removal) {
        for (const UnitId id : ids) crowd_.remove_unit(id);
        for (const std::uint32_t unit : removal.units) members_.erase(unit);
      });
}

bool CrowdPlayer::is_settled() const {
  if (!endless_.has_patrols()) return crowd_.stats().under_way == 0;
  return std::all_of(members_.begin(), members_.end(), [&](const auto& entry) {
    return !UnitReport::is_under_way(state_of(*crowd_.status(entry.second.id))) ||
           endless_.follows_a_patrol(entry.first);
  });
}

void CrowdPlayer::report_changes(TickReply& reply) {
  for (auto& [number, member] : members_) {
    const UnitStatus status = *crowd_.status(member.id);
    UnitReport report{
        0, number, state_of(status), {status.position.x.raw(), status.position.y.raw()}};
    if (report.state == UnitReport::State::arrived)
      report.spot = {status.spot.x.raw(), status.spot.y.raw()};
    if (std::exchange(member.last_report, report) == report) continue;
    report.tick = reply.ticks;
    reply.reports.push_back(report);
  }
}

Answer CrowdPlayer::play(const Tick& tick, const ReportSink& sink) {
  std::optional<Replica> replica;
  if (options_.checks_determinism && stretches_++ % kStretchesPerReplay == 0)
    replica.emplace(world_, crowd_);
  Coord slowest = kGreatestSpeed;
  for (const auto& [number, member] : members_) slowest = std::min(slowest, member.birth.speed);
  const std::uint32_t most = tick.count.value_or(
      ticks_to_settle({world_.width() * kCell, world_.height() * kCell}, slowest));

  TickReply reply;
  for (bool goes_on = true; goes_on && reply.ticks < most;) {
    const double before = options_.tick_times != nullptr ? cpu_seconds() : 0;
    crowd_.tick();
    if (options_.tick_times != nullptr) options_.tick_times->push_back(cpu_seconds() - before);
    ++reply.ticks;
    if (options_.reports_units) report_changes(reply);
    if (sink && reply.ticks % kTicksPerChunk == 0) sink(std::exchange(reply.reports, {}));
    if (replica)
      replica->tick(members_.empty() ? std::nullopt : std::optional(members_.begin()->second.id));
    goes_on = (!options_.on_tick || options_.on_tick()) && (!tick.settles() || !is_settled());
  }
  reply.hash = crowd_.hash();
  std::string problem = std::exchange(*failed_check_, "");
  if (problem.empty() && replica) problem = replica->problem(reply.hash);
  if (!problem.empty()) return {ErrorReply{problem}};
  return {std::move(reply)};
}

}  // namespace hullwalk::farm
