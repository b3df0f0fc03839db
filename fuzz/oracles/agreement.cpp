#include "oracles/agreement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>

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
    if (const auto* edit = std::get_if<Edit>(&statement)) {
      const Box& box = edit->box;
      terrain_is_exact = terrain_is_exact && are_exact({box.x0, box.y0, box.x1, box.y1});
    } else if (const auto* query = std::get_if<PathQuery>(&statement)) {
      const Vec from = query->from.value_or(Vec{});
      exact.push_back(terrain_is_exact &&
                      are_exact({query->start.x, query->start.y, query->goal.x, query->goal.y,
                                 query->radius, from.x, from.y, query->margin.value_or(0)}));
    }
  }
  return exact;
}

MaybeFailure check_agreement(const Answer& in_float, const Answer& in_fixed) {
  if (in_float.reply != in_fixed.reply) {
    return Failure(invariant::kFloatAgreement, "status",
                   fmt::format("floats are exact here, yet they give '{}' and fixed point '{}'",
                               name_of(in_float.reply), name_of(in_fixed.reply)));
  }
  if (in_float.hulls != in_fixed.hulls) {
    return Failure(invariant::kFloatAgreement, "hulls",
                   "floats are exact here, yet they give other hulls than fixed point");
  }
  if (in_float.points != in_fixed.points) {
    return Failure(invariant::kFloatAgreement, "points",
                   "floats are exact here, yet they give another path than fixed point");
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
