#include "route/search/rendezvous_search.hpp"

#include "geometry/polyline.hpp"
#include "local/reproducer.hpp"
#include "route/search/navigation_cache.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {

const Rendezvous& RendezvousSearch::find(const World& world, const Traveller& passenger,
                                         const Traveller& transport, const RouteOptions& options) {
  participants_[0].query = {.start = passenger.at,
                            .goal = transport.at,
                            .radius = passenger.radius,
                            .movement = passenger.movement};
  participants_[1].query = {.start = transport.at,
                            .goal = passenger.at,
                            .radius = transport.radius,
                            .movement = transport.movement};
  result_.passenger.clear();
  result_.transport.clear();
  result_.status = Status::error;
  result_.work = 0;
  for (Participant& participant : participants_) {
    result_.error = validate(world, participant.query);
    if (result_.error != Error::none) return result_;
    participant.layer =
        &NavigationCache::zones(world.data(), participant.query.radius, participant.query.movement);
  }
  WorkMeter work(options.work_budget.value_or(WorkMeter::kUnlimited));
  result_.status = find_common_landings(world.data(), work);
  const std::string_view failed_check =
      result_.status == Status::reached ? build_paths(world.data(), options, work) : "";
  result_.work = work.spent();
  if (failed_check.empty() && !work.exhausted()) return result_;

  result_.passenger.clear();
  result_.transport.clear();
  result_.status = work.exhausted() ? Status::out_of_work : Status::error;
  if (work.exhausted()) return result_;
  result_.error = Error::self_check_failed;
  if (options.on_failure) {
    const ReproducerOptions how{
        {}, options.work_budget, options.smooth, false, &participants_[1].query};
    options.on_failure({failed_check, write_reproducer(world, participants_[0].query, how)});
  }
  return result_;
}

Status RendezvousSearch::find_common_landings(const WorldData& world, WorkMeter& work) {
  const auto unit_zone = [](const Participant& one) {
    return UnitZone{one.layer, one.layer->zones.zone_of(one.side.node)};
  };
  Status status = Status::blocked;
  for (const StartNodes::Side& first :
       StartNodes(participants_[0].layer->grid, participants_[0].query)) {
    for (const StartNodes::Side& second :
         StartNodes(participants_[1].layer->grid, participants_[1].query)) {
      participants_[0].side = first;
      participants_[1].side = second;
      find_landings(world, {unit_zone(participants_[0]), unit_zone(participants_[1])}, work,
                    landings_);
      if (!landings_.empty()) return Status::reached;
      status = Status::nearest;
    }
  }
  return status;
}

std::string_view RendezvousSearch::build_paths(const WorldData& world, const RouteOptions& options,
                                               WorkMeter& work) {
  const auto portals = [&](const Participant& one) {
    return &NavigationCache::portals(world, one.query.radius, one.query.movement);
  };
  const std::array<const PortalLayer*, 2> layers{portals(participants_[0]),
                                                 portals(participants_[1])};
  search_.begin(
      {layers, participants_[0].side.node,
       SearchTarget(layers[1]->grid(), participants_[1].query, {.to = participants_[1].side.node}),
       landings_});
  if (search_.advance(work, WorkMeter::kUnlimited) != SearchState::found) return "route-lost";
  nodes_.clear();
  const std::size_t on_land = search_.append_path(nodes_);
  // The search ran from the shore to the transport, which sails in the opposite direction.
  std::reverse(nodes_.begin() + static_cast<std::ptrdiff_t>(on_land), nodes_.end());

  const WalkOptions walk_options;
  for (std::size_t i = 0; i < participants_.size(); ++i) {
    const Query& query = participants_[i].query;
    std::vector<Point>& points = i == 0 ? result_.passenger : result_.transport;
    points.assign(1, query.start);
    for (const Node node :
         i == 0 ? std::span(nodes_).first(on_land) : std::span(nodes_).subspan(on_land)) {
      extend_path(points, layers[i]->grid().centre(node));
    }
    WalkContext<Fixed> context{
        {world, query.radius, query.movement, ObstacleFilter::cells}, walk_options, work};
    if (options.smooth.value_or(true))
      smoother_.smooth(context, layers[i]->costs(), participants_[i].side.closed, points);
    if (options.verify && !context.stopped() && !can_follow_path(context.world, points, {}))
      context.fail("path-blocked");
    if (context.stopped()) return context.failed_check;
  }
  return {};
}

}  // namespace hullwalk::detail
