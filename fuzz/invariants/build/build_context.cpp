#include "invariants/build/build_context.hpp"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>

#include "invariants/check_counts.hpp"

namespace hullwalk::farm {
namespace {

bool are_exact(std::initializer_list<Coord> values) {
  return std::all_of(values.begin(), values.end(), [](Coord value) {
    return value % (kCell / 8) == 0 && std::abs(value) <= 128 * kCell;
  });
}

}  // namespace

std::vector<bool> queries_exact_in_float(const Scene& scene) {
  std::vector<bool> exact;
  bool terrain_is_exact = are_exact({scene.size.x, scene.size.y});
  for (const Statement& statement : scene.statements) {
    if (const auto* edit = as<Edit>(statement)) {
      const Box& box = edit->box;
      terrain_is_exact = terrain_is_exact && are_exact({box.x0, box.y0, box.x1, box.y1});
    } else if (const auto* query = as<PathQuery>(statement)) {
      const Vec from = query->from.value_or(Vec{});
      exact.push_back(terrain_is_exact &&
                      are_exact({query->start.x, query->start.y, query->goal.x, query->goal.y,
                                 query->radius, from.x, from.y, query->margin.value_or(0)}));
    } else if (is_query(statement)) {
      exact.push_back(false);
    }
  }
  return exact;
}

MaybeFailure check_same_answers(const std::vector<Answer>& ours,
                                const std::vector<Answer>& theirs) {
  CheckCounts unused;
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    if (ours[i].is_breakdown() || theirs[i].is_breakdown()) break;
    if (MaybeFailure failure = first_failure(BuildContext{ours[i], theirs[i]}, {}, unused)) {
      failure->query = i;
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
