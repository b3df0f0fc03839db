#include "subjects/planners.hpp"

#include <cfloat>
#include <memory>

#include "hullwalk/walk.hpp"
#include "legacy/float_walk.hpp"
#include "legacy/pathfinder.hpp"

namespace hullwalk::farm {
namespace {

// What this build does to floating point. Known failures of float planners are listed by it.
#if defined(__FAST_MATH__)
constexpr std::string_view kFloats = "fast-math";
#elif FLT_EVAL_METHOD == 2
constexpr std::string_view kFloats = "x87";
#elif defined(__FMA__) || defined(__FP_FAST_FMAF) || defined(__ARM_FEATURE_FMA)
constexpr std::string_view kFloats = "fma";
#else
constexpr std::string_view kFloats = "sse2";
#endif

Point to_point(Vec vec) { return {Fixed::from_raw(vec.x), Fixed::from_raw(vec.y)}; }

Polyline to_polyline(std::span<const Point> points) {
  Polyline line;
  line.reserve(points.size());
  for (const Point point : points) line.push_back({point.x.raw(), point.y.raw()});
  return line;
}

Query to_query(const PathQuery& query) {
  Query result{to_point(query.start), to_point(query.goal), Fixed::from_raw(query.radius)};
  if (query.from) result.came_from = to_point(*query.from);
  return result;
}

Reply to_reply(Status status) {
  switch (status) {
    case Status::reached: return Reply::reached;
    case Status::nearest: return Reply::nearest;
    case Status::blocked: return Reply::blocked;
    case Status::out_of_area: return Reply::out_of_area;
    case Status::out_of_work: return Reply::out_of_work;
    case Status::error: break;
  }
  return Reply::error;
}

void take(const Path& path, Answer& answer) {
  answer.reply = to_reply(path.status);
  answer.points = to_polyline(path.points);
  if (path.error != Error::none && answer.text.empty()) answer.text = describe(path.error);
}

template <class AnyWalker>
PlannerInfo::Planner create_walker() {
  return [walker = std::make_shared<AnyWalker>()](const World& world, const PathQuery& query) {
    Answer answer;
    WalkOptions options{.work_budget = query.budget};
    if (query.margin) options.search_margin = Fixed::from_raw(*query.margin);
    options.on_hull = [&](std::span<const Point> hull) {
      answer.hulls.push_back(to_polyline(hull));
    };
    options.on_failure = [&](const SelfCheckFailure& failure) {
      answer.text = "self-check " + std::string(failure.check);
    };
    const Path& path = walker->find_path(world, to_query(query), options);
    take(path, answer);
    answer.work = path.work;
    return answer;
  };
}

PlannerInfo::Planner create_legacy() {
  return [finder = legacy::Pathfinder()](const World& world, const PathQuery& query) mutable {
    Answer answer;
    const auto on_hull = [&](std::span<const Point> hull) {
      answer.hulls.push_back(to_polyline(hull));
    };
    take(finder.find_path(world, to_query(query), on_hull), answer);
    return answer;
  };
}

/// Takes the straight line whenever it is hardly shorter than the true path.
PlannerInfo::Planner create_canary() {
  return [walk = create_walker<Walker>()](const World& world, const PathQuery& query) {
    Answer answer = walk(world, query);
    const Answer straight{Reply::reached, {query.start, query.goal}};
    if (answer.reply == Reply::reached && answer.length() < straight.length() * 1.01)
      answer.points = straight.points;
    return answer;
  };
}

std::vector<PlannerInfo> list_planners() {
  Traits walk = Traits::any_scene();
  walk.nearest = walk.taut = true;

  Traits walk_float = walk;
  walk_float.floats = kFloats;

  Traits legacy = walk_float;
  legacy.taut = legacy.from = legacy.limits = false;
  legacy.convex_hulls = true;

  return {{"walk", walk, create_walker<Walker>},
          {"walk-float", walk_float, create_walker<legacy::FloatWalker>, "walk"},
          {"legacy", legacy, create_legacy}};
}

std::int32_t to_cells(Coord value) { return static_cast<std::int32_t>(value / kCell); }

}  // namespace

const std::vector<PlannerInfo>& planners() {
  static const std::vector<PlannerInfo> all = list_planners();
  return all;
}

const PlannerInfo* find_planner(std::string_view name) {
  static const PlannerInfo canary{std::string(kCanary), planners().front().traits, create_canary};
  if (name == kCanary) return &canary;
  for (const PlannerInfo& planner : planners()) {
    if (planner.name == name) return &planner;
  }
  return nullptr;
}

std::string planner_names() {
  std::string names;
  for (const PlannerInfo& planner : planners()) names += (names.empty() ? "" : ", ") + planner.name;
  return names;
}

SceneWorld::SceneWorld(Vec size) : world_(*World::create(to_cells(size.x), to_cells(size.y))) {}

Error SceneWorld::apply(const Edit& edit) {
  const Box& box = edit.box;
  if (edit.is_cells()) {
    const CellRect cells{to_cells(box.x0), to_cells(box.y0), to_cells(box.x1), to_cells(box.y1)};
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

}  // namespace hullwalk::farm
