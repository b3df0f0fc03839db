// Finds the edges that are dead ends. Beyond most edges, every taut path soon runs into a wall, so
// a search need take them only if its goal is there. The paper ranks such edges in levels over the
// whole map. Here each has a box round all that lies beyond it, which is found on demand and
// depends only on the obstacles nearby.
//
// Oh and Leong, "Edge N-Level Sparse Visibility Graphs: Fast Optimal Any-Angle Pathfinding Using
//   Hierarchical Taut Paths", SoCS, 2017.

#include "route/visibility/visibility_graph.hpp"

namespace hullwalk::detail {

void VisibilityGraph::sort_out(VertexId id, SweepScratch& scratch) {
  Adjacency& from = swept(id, scratch);
  const Lock lock(exploring_mutex_);
  if (from.state == Adjacency::State::sorted_out) return;
  if (sees_too_much(id, scratch)) {
    for (OutgoingEdge& edge : from.edges) edge.reach = CoarseBox::everywhere();
  } else {
    while (from.explored < from.edges.size()) explore_next_edge(from, scratch);
  }

  const auto leads_through = [](const OutgoingEdge& edge) {
    return edge.reach == CoarseBox::everywhere();
  };
  from.dead_ends = {};
  from.through_edges.clear();
  reserve(from.through_edges, static_cast<std::size_t>(std::count_if(
                                  from.edges.begin(), from.edges.end(), leads_through)));
  for (const OutgoingEdge& edge : from.edges) {
    if (leads_through(edge)) {
      from.through_edges.push_back(edge);
    } else {
      from.dead_ends.include(edge.reach);
    }
  }
  from.state.store(Adjacency::State::sorted_out, std::memory_order_release);
}

/// A sweep for jumps is bounded already.
bool VisibilityGraph::sees_too_much(VertexId id, SweepScratch& scratch) {
  return kind_ != GraphKind::jumps && (is_wide(id, scratch) || adjacency_lists_[id].sees_many);
}

/// Returns false if the edge is no dead end because of what its far end sees.
bool VisibilityGraph::begin_exploring(Adjacency& from, SweepScratch& scratch) {
  const VertexId to = from.edges[from.explored].id();
  const bool is_open = sees_too_much(to, scratch);
  explorations_.push_back({&from, is_open ? nullptr : &swept(to, scratch), 0, {}});
  from.is_being_explored = true;
  return !is_open;
}

void VisibilityGraph::end_exploring(CoarseBox reach) {
  Adjacency& from = *explorations_.back().from;
  from.edges[from.explored++].reach = reach;
  from.is_being_explored = false;
  explorations_.pop_back();
}

/// Returns false if it has come to a taut edge that must be explored first.
bool VisibilityGraph::follow_explored_edges(Exploration& exploration) const {
  const Adjacency& to = *exploration.to;
  const Offset arriving = offset_between(exploration.from->vertex.at, to.vertex.at);
  for (; exploration.followed < to.edges.size(); ++exploration.followed) {
    const OutgoingEdge& edge = to.edges[exploration.followed];
    exploration.reach.include(edge.view_before);
    if (exploration.reach.longer_side() > largest_dead_end_ || !to.is_taut(arriving, edge.to()))
      return true;
    if (exploration.followed == to.explored) return false;
    exploration.reach.include(edge.reach);
  }
  exploration.reach.include(to.view);
  return true;
}

/// A depth-first search. Whatever leads to an edge that is no dead end is none either.
void VisibilityGraph::explore_next_edge(Adjacency& from, SweepScratch& scratch) {
  const auto blocks_between = [&](const Exploration& a, const Exploration& b) {
    return scale_.box_round(bounding_rect(a.to->vertex.at, b.to->vertex.at)).longer_side();
  };
  for (bool may_end = begin_exploring(from, scratch); may_end && !explorations_.empty();) {
    Exploration& last = explorations_.back();
    const bool is_complete = follow_explored_edges(last);
    if (is_complete && last.reach.longer_side() <= largest_dead_end_) {
      end_exploring(last.reach);
      continue;
    }
    // A taut path that comes back to an edge can go round for ever.
    if (is_complete || last.to->is_being_explored) break;
    if (blocks_between(explorations_.front(), last) <= 2 * largest_dead_end_) {
      may_end = begin_exploring(*last.to, scratch);
      continue;
    }
    // The first edge is decided, and the last ones can wait until a search needs them.
    for (const Exploration tip = last;
         blocks_between(explorations_.back(), tip) <= largest_dead_end_;) {
      explorations_.back().from->is_being_explored = false;
      explorations_.pop_back();
    }
    break;
  }
  while (!explorations_.empty()) end_exploring(CoarseBox::everywhere());
}

}  // namespace hullwalk::detail
