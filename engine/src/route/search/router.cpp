#include "hullwalk/router.hpp"

#include "route/search/rendezvous_search.hpp"
#include "route/search/route_job.hpp"

namespace hullwalk {

struct Router::Scratch {
  detail::RouteJob job;
  detail::RendezvousSearch rendezvous;
};

Router::Router() : scratch_(std::make_unique<Scratch>()) {}
Router::Router(Router&& other) noexcept = default;
Router& Router::operator=(Router&& other) noexcept = default;
Router::~Router() = default;

const Path& Router::find_path(const World& world, const Query& query, const RouteOptions& options) {
  scratch_->job.begin(world, query, options);
  scratch_->job.advance(detail::RouteJob::kNoPause);
  return scratch_->job.path();
}

const Rendezvous& Router::find_rendezvous(const World& world, const Traveller& passenger,
                                          const Traveller& transport, const RouteOptions& options) {
  return scratch_->rendezvous.find(world, passenger, transport, options);
}

Error prepare_routes(const World& world, Fixed radius, ClassId movement) {
  const Error error = validate(world, {.radius = radius, .movement = movement});
  if (error != Error::none) return error;
  const detail::PortalLayer& layer =
      detail::NavigationCache::portals(world.data(), radius, movement);
  for (detail::TileIndex tile = 0; tile < world.data().tiling.count(); ++tile) layer.graph(tile);
  if (detail::NavigationCache::is_first_to_prepare(world.data(), radius, movement))
    detail::NavigationCache::visibility(world.data(), radius, movement, detail::GraphKind::cells)
        ->prepare();
  return Error::none;
}

RoutingStats routing_stats(const World& world) {
  return detail::NavigationCache::stats(world.data());
}

std::string_view audit_routing(const World& world) {
  return detail::NavigationCache::audit(world.data());
}

}  // namespace hullwalk
