#include "subjects/engine/scene_world.hpp"
#include "subjects/engine/self_checks.hpp"

namespace hullwalk::farm {
namespace {

std::int32_t to_cells(Coord value) { return static_cast<std::int32_t>(value / kCell); }

Reply to_reply(const Path& path) {
  const auto with = [&](PathStatus status) { return PathReply{status, to_polyline(path.points)}; };
  switch (path.status) {
    case Status::reached: return with(PathStatus::reached);
    case Status::nearest: return with(PathStatus::nearest);
    case Status::blocked: return with(PathStatus::blocked);
    case Status::out_of_area: return with(PathStatus::out_of_area);
    case Status::out_of_work: return with(PathStatus::out_of_work);
    case Status::error: break;
  }
  // A pathfinder with no checks, whose search has got lost, says that there is no path.
  if (path.error == Error::self_check_failed && !self_checks_are_on()) return PathReply{};
  return ErrorReply{std::string(describe(path.error))};
}

}  // namespace

Polyline to_polyline(std::span<const Point> points) {
  Polyline line;
  line.reserve(points.size());
  for (const Point point : points) line.push_back(to_vec(point));
  return line;
}

Answer to_answer(const Path& path) { return {.reply = to_reply(path), .work = path.work}; }

SceneWorld::SceneWorld(Vec size, CrowdOptions crowd_options)
    : world_(*World::create(to_cells(size.x), to_cells(size.y))),
      crowd_options_(std::move(crowd_options)) {}

CrowdPlayer& SceneWorld::crowd() {
  return crowd_ ? *crowd_ : crowd_.emplace(world_, crowd_options_);
}

FlowRouter& SceneWorld::flow_router() {
  return flow_router_ ? *flow_router_ : flow_router_.emplace(world_);
}

Error SceneWorld::apply(const Edit& edit) {
  edits_.push_back(edit);
  const Box& box = edit.box;
  if (edit.is_cells()) {
    const CellRect cells{to_cells(box.x0), to_cells(box.y0), to_cells(box.x1), to_cells(box.y1)};
    if (edit.kind == Edit::Kind::terrain) return world_.paint(cells, edit.terrain);
    return edit.adds() ? world_.block(cells) : world_.clear(cells);
  }
  if (edit.adds()) {
    const Point low = to_point(box.low());
    const Point high = to_point(box.high());
    const Result<RectId> id = world_.add_rect({low.x, low.y, high.x, high.y});
    if (id) rect_ids_.emplace(box, *id);
    return id.error();
  }
  const auto entry = rect_ids_.find(box);
  if (entry == rect_ids_.end()) return Error::stale_id;
  return world_.remove_rect(rect_ids_.extract(entry).mapped());
}

void SceneWorld::apply(const Command& command) {
  const auto* unit = std::get_if<AddUnit>(&command);
  const auto* change = std::get_if<ChangeUnits>(&command);
  ClassId movement{};
  if (unit != nullptr) movement = class_of(unit->costs);
  if (change != nullptr && change->costs) movement = class_of(*change->costs);
  crowd().apply(command, movement);
}

ClassId SceneWorld::class_of(const Costs& costs) {
  if (costs == Costs::on_foot()) return {};
  MovementClass movement;
  for (const auto& [kind, cost] : costs.passable()) movement.costs[kind] = cost;
  const Result<ClassId> id = world_.add_class(movement);
  has_too_many_classes_ |= id.error() == Error::too_many_classes;
  return id ? *id : ClassId{kMaxClasses};
}

Query SceneWorld::to_query(const PathQuery& query) {
  Query result{.start = to_point(query.start),
               .goal = to_point(query.goal),
               .radius = Fixed::from_raw(query.radius),
               .movement = class_of(query.costs),
               .range = Fixed::from_raw(query.range)};
  if (query.from) result.came_from = to_point(*query.from);
  if (query.to) result.goal_corner = to_point(*query.to);
  return result;
}

SceneWorld SceneWorld::rebuilt() const {
  SceneWorld fresh({world_.width() * kCell, world_.height() * kCell});
  for (const Edit& edit : edits_) fresh.apply(edit);
  return fresh;
}

}  // namespace hullwalk::farm
