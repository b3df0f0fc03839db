#include "route/search/route_result.hpp"

#include "local/reproducer.hpp"

namespace hullwalk::detail {
namespace {

bool has_right_ends(const Query& query, const Path& path) {
  return !path.points.empty() && path.points.front() == query.start &&
         Goal::of(query).is_reached_at(path.points.back()) == (path.status == Status::reached);
}

}  // namespace

void finish_route(RouteTask& task, WalkContext<Fixed>& context) {
  Path& path = task.path;
  const RouteOptions& options = *task.options;
  if (path.points.size() == 1 && path.status == Status::reached)
    path.points.push_back(path.points.front());
  if (options.verify && path.status != Status::blocked && !has_right_ends(task.query, path))
    context.fail("path-endpoints");
  path.work = task.work.spent();
  if (!context.stopped()) return;
  path.points.clear();
  path.status = context.failed_check.empty() ? Status::out_of_work : Status::error;
  if (path.status != Status::error) return;
  path.error = Error::self_check_failed;
  if (!options.on_failure) return;
  const ReproducerOptions reproducer{options.search_margin, options.work_budget, options.smooth,
                                     task.sees_rects()};
  options.on_failure({context.failed_check, write_reproducer(*task.world, task.query, reproducer)});
}

}  // namespace hullwalk::detail
