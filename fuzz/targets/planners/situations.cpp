#include "targets/planners/situations.hpp"

#include <algorithm>
#include <bit>

#include "drivers/placement.hpp"
#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

// Only this many of each are looked at, or large scenes would win by their size alone.
constexpr std::size_t kLegsSeen = 4;
constexpr std::size_t kEditsSeen = 6;

template <class Number>
Coord bits_in(Number value) {
  return static_cast<Coord>(std::bit_width(static_cast<std::uint64_t>(value)));
}

Coord code_of(const Reply& reply) {
  const auto* path = std::get_if<PathReply>(&reply);
  return path != nullptr ? static_cast<Coord>(path->status) : -static_cast<Coord>(reply.index());
}
Coord code_of(bool truth) { return truth ? 1 : 0; }
Coord compass(Vec direction) { return 3 * sign(direction.x) + sign(direction.y); }

Coord free_sides(const Space& space, Vec point) {
  Coord sides = 0;
  for (const Vec diagonal : space.free_diagonals(point))
    sides |= Coord{1} << (compass(diagonal) + 4);
  return sides;
}

/// -2 to 1 cells from the border of a tile, or 2 for anywhere else.
Coord near_border(Coord at) {
  const Coord shifted = at + 2 * kCell;
  return std::min((shifted - round_down(shifted, kTile)) / kCell - 2, Coord{2});
}

/// How two intervals meet along one axis. Zero if they are well apart.
Coord relation(Coord low, Coord high, Coord other_low, Coord other_high) {
  const Coord gap = std::max(other_low - high, low - other_high);
  if (gap > 2) return 0;
  if (gap >= -2) return 2 + sign(gap);
  return 4 + code_of(low == other_low) + code_of(high == other_high);
}

bool is_in_the_way(const Polyline& path, const Box& box) {
  return std::adjacent_find(path.begin(), path.end(), [&](Vec a, Vec b) {
           return depth_of_cut(a, b, box).has_value();
         }) != path.end();
}

}  // namespace

Situations::Situations(const Scene& scene, std::span<std::uint8_t> counters)
    : counters_(counters), next_(scene.statements.begin()), terrain_(scene.size) {}

void Situations::mark(Kind kind, std::initializer_list<Coord> details) {
  auto hash = static_cast<std::uint64_t>(kind);
  for (const Coord detail : details)
    hash = Random(hash * 1024 + static_cast<std::uint64_t>(detail)).next();
  counters_[hash % counters_.size()] = 1;
}

void Situations::observe(const Answer& answer) {
  for (; !is_query(*next_); ++next_) {
    if (const auto* edit = as<Edit>(*next_)) terrain_.apply(*edits_.emplace_back(edit));
  }
  const auto* query = as<PathQuery>(*next_++);
  if (const auto* ticked = answer.as<TickReply>()) {
    mark_crowd(*ticked);
  } else if (query != nullptr && !answer.has_status(PathStatus::blocked)) {
    const Space space(terrain_, query->radius);
    mark_ends(space, *query, answer);
    mark_path(space, answer.points());
    mark_contacts(query->radius);
    mark_edits(*query, answer);
  }
  has_answered_ = true;
  edits_before_last_query_ = edits_.size();
  last_query_ = query;
  last_reply_ = code_of(answer.reply);
  last_path_ = answer.points();
}

void Situations::mark_ends(const Space& space, const PathQuery& query, const Answer& answer) {
  const Coord reply = code_of(answer.reply);
  const Vec way = query.goal - query.start;
  const Coord start = free_sides(space, query.start);
  mark(Kind::start, {start, reply, compass(way)});
  if (query.from) mark(Kind::start, {start, compass(*query.from - query.start)});
  mark(Kind::goal, {free_sides(space, query.goal), reply, code_of(query.has_point_goal())});
  // Each outline that the search met is one more wall or hole between the two.
  mark(Kind::depth, {bits_in(answer.hulls.size()), bits_in(answer.points().size()), reply});
  mark(Kind::scale, {bits_in(std::max(std::abs(way.x), std::abs(way.y)) / kCell),
                     bits_in(query.radius / (kCell / 2)), reply});
  if (!answer.points().empty()) {
    const Vec end = answer.points().back();
    mark(Kind::border, {near_border(end.x), near_border(end.y), reply});
  }
  if (answer.points().size() > 2) mark_grazes(space, query.start, query.goal, false);
}

void Situations::mark_path(const Space& space, const Polyline& path) {
  for (std::size_t i = 1; i < path.size() && i <= kLegsSeen; ++i) {
    mark_grazes(space, path[i - 1], path[i], true);
    if (i + 1 == path.size()) break;
    mark(Kind::bend, {free_sides(space, path[i]), compass(path[i] - path[i - 1])});
    mark(Kind::border, {near_border(path[i].x), near_border(path[i].y)});
  }
}

void Situations::mark_grazes(const Space& space, Vec from, Vec to, bool is_walked) {
  const Box span = Box::around(from, to);
  for (const Box& box : space.obstacles_along(from, to)) {
    for (const Vec corner : corners_of(box)) {
      if (corner == from || corner == to || !span.holds(corner) ||
          cross(to - from, corner - from) != 0)
        continue;
      mark(Kind::graze, {free_sides(space, corner), compass(to - from), code_of(is_walked)});
      if (from.x == to.x || from.y == to.y) return;
    }
  }
}

void Situations::mark_contacts(Coord radius) {
  const auto last = std::span(edits_).last(std::min(edits_.size(), kEditsSeen));
  for (std::size_t i = 0; i < last.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const Box a = last[i]->box.grown(radius);
      const Box b = last[k]->box.grown(radius);
      const Coord across = relation(a.x0, a.x1, b.x0, b.x1);
      const Coord down = relation(a.y0, a.y1, b.y0, b.y1);
      if (across == 0 || down == 0) continue;
      mark(Kind::contact, {across, down, code_of(radius > 0),
                           code_of(last[i]->is_cells() == last[k]->is_cells())});
    }
  }
}

void Situations::mark_edits(const PathQuery& query, const Answer& answer) {
  if (last_query_ == nullptr) return;
  const std::size_t count = std::min(edits_.size() - edits_before_last_query_, kEditsSeen);
  const bool is_same_size = query.radius == last_query_->radius;
  for (const Edit* edit : std::span(edits_).last(count)) {
    const auto kind = static_cast<Coord>(edit->kind);
    const Box& box = edit->box;
    const bool cuts = is_in_the_way(last_path_, box.grown(last_query_->radius));
    mark(Kind::edit,
         {kind, code_of(cuts), last_reply_, code_of(answer.reply), code_of(query == *last_query_)});
    if (!edit->is_cells() || !is_same_size) continue;
    Coord side = 0;
    for (const Coord at : {box.x0, box.y0, box.x1, box.y1}) {
      ++side;
      if (at < kTile / 2) continue;
      mark(Kind::border, {kind, side, near_border(at), code_of(2 * query.radius >= kCell),
                          code_of(cuts || code_of(answer.reply) != last_reply_)});
    }
  }
}

void Situations::mark_crowd(const TickReply& reply) {
  Coord states = 0;
  for (const UnitReport& report : reply.reports)
    states |= Coord{1} << static_cast<int>(report.state);
  const bool is_after_edit = has_answered_ && edits_.size() > edits_before_last_query_;
  mark(Kind::crowd, {states, code_of(is_after_edit)});
}

}  // namespace hullwalk::farm
