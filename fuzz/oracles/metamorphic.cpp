#include "oracles/metamorphic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "oracles/breakdown.hpp"
#include "oracles/promises.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

Scene shifted(const Scene& scene) {
  // Odd amounts, so that everything lands elsewhere in words, buckets and tiles.
  constexpr Vec kShift{5 * kCell, 3 * kCell};
  Scene result{scene.size + kShift};
  result.add(Edit::Kind::block, {0, 0, result.size.x, kShift.y});
  result.add(Edit::Kind::block, {0, 0, kShift.x, result.size.y});
  const Box old_world = scene.bounds().moved(kShift);
  for (Statement statement :
       with_points_mapped(scene, [&](Vec p) { return p + kShift; }).statements) {
    if (auto* edit = std::get_if<Edit>(&statement); edit != nullptr && edit->is_cells()) {
      edit->box = edit->box.clipped(old_world);
      if (edit->box.is_empty()) continue;
    }
    result.statements.push_back(statement);
  }
  return result;
}

Scene reordered(Scene scene) {
  const auto adds = [](const Statement& statement) {
    const auto* edit = std::get_if<Edit>(&statement);
    return edit != nullptr && edit->adds();
  };
  for (auto begin = scene.statements.begin(); begin != scene.statements.end();) {
    const auto end = std::find_if_not(begin, scene.statements.end(), adds);
    std::reverse(begin, end);
    begin = std::find_if(end, scene.statements.end(), adds);
  }
  return scene;
}

std::pair<Box, Box> halves(const Edit& edit) {
  const Coord step = edit.is_cells() ? kCell : 1;
  Box first = edit.box;
  Box second = edit.box;
  if (first.x1 - first.x0 >= first.y1 - first.y0) {
    first.x1 = second.x0 = round_down((first.x0 + first.x1) / 2, step);
  } else {
    first.y1 = second.y0 = round_down((first.y0 + first.y1) / 2, step);
  }
  return {first, second};
}

std::pair<Box, Box> twice(const Edit& edit) { return {edit.box, edit.box}; }

Scene with_edits_as_pairs(const Scene& scene, std::pair<Box, Box> (*pair_for)(const Edit&)) {
  Scene result{scene.size};
  for (const Statement& statement : scene.statements) {
    const auto* edit = std::get_if<Edit>(&statement);
    if (edit == nullptr) {
      result.statements.push_back(statement);
      continue;
    }
    const auto [first, second] = pair_for(*edit);
    for (const Box& part : {first, second}) {
      if (!part.is_empty()) result.statements.emplace_back(Edit{edit->kind, part, edit->terrain});
    }
  }
  return result;
}

Scene swapped(Scene scene, const std::vector<bool>& swappable) {
  std::size_t index = 0;
  for (Statement& statement : scene.statements) {
    auto* query = std::get_if<PathQuery>(&statement);
    if (query != nullptr && swappable[index++]) {
      std::swap(query->start, query->goal);
      query->from.reset();
    }
  }
  return scene;
}

MaybeFailure compare(const Traits& traits, const PathQuery& query, std::string_view relation,
                     const Essence& before, const Essence& after) {
  if (before.reply != after.reply) {
    return Failure(invariant::kMetamorphicStatus, relation,
                   fmt::format("the answer is '{}', and '{}' when {}", name_of(before.reply),
                               name_of(after.reply), relation));
  }
  // Without `anywhere` a subject may end on a centre or between them, as it likes.
  if (traits.nearest && traits.anywhere && before.squared_gap != after.squared_gap) {
    const auto gap = [](const Essence& e) { return std::sqrt(e.squared_gap) / kCell; };
    return Failure(
        invariant::kMetamorphicGap, relation,
        fmt::format("the gap is {:.5f}, and {:.5f} when {}", gap(before), gap(after), relation));
  }
  if (before.reply == Reply::reached && query.has_point_goal() && query.costs.is_flat() &&
      (traits.shortest || promises_octile(traits, query)) &&
      std::abs(before.length - after.length) > 2 * kLengthMargin) {
    return Failure(invariant::kMetamorphicLength, relation,
                   fmt::format("the length is {:.5f}, and {:.5f} when {}", before.length,
                               after.length, relation));
  }
  return std::nullopt;
}

}  // namespace

Essence::Essence(const PathQuery& query, const Answer& answer)
    : reply(answer.reply), length(answer.length()) {
  if (!answer.points.empty() && !query.ferry) squared_gap = query.shortfall(answer.points.back());
}

std::vector<Variant> variants_of(const Scene& scene, const std::vector<bool>& swappable) {
  std::vector<Variant> variants{{"mirrored", mirrored(scene)},
                                {"transposed", transposed(scene)},
                                {"shifted", shifted(scene)},
                                {"reordered", reordered(scene)},
                                {"split", with_edits_as_pairs(scene, halves)},
                                {"repeated", with_edits_as_pairs(scene, twice)},
                                {"swapped", swapped(scene, swappable)}};
  std::erase_if(variants, [&](const Variant& variant) {
    Scene legal = variant.scene;
    repair(legal);
    return legal != variant.scene || legal == scene;
  });
  return variants;
}

std::vector<Failure> check_metamorphic(Subject& subject, const Scene& scene,
                                       const std::vector<std::optional<Essence>>& originals,
                                       Clock::time_point deadline) {
  const std::vector<const PathQuery*> queries = scene.queries();
  std::vector<bool> swappable;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    // A unit that came from one side of a pinch may have had to take the longer way.
    swappable.push_back(originals[i] && originals[i]->reply == Reply::reached &&
                        !queries[i]->from && queries[i]->has_point_goal());
  }
  std::vector<Failure> failures;
  for (const Variant& variant : variants_of(scene, swappable)) {
    if (!missing_trait(subject.traits(), variant.scene).empty()) continue;
    const std::vector<const PathQuery*> changed = variant.scene.queries();
    std::size_t index = 0;
    bool broke_down = false;
    subject.play(variant.scene, [&](Answer&& answer) {
      broke_down = answer.is_breakdown();
      MaybeFailure failure = broke_down ? check_breakdown(answer) : std::nullopt;
      if (failure) failure->message += fmt::format(" (with the scene {})", variant.relation);
      if (!failure && originals[index]) {
        failure = compare(subject.traits(), *queries[index], variant.relation, *originals[index],
                          Essence(*changed[index], answer));
      }
      if (failure) {
        failure->query = index;
        failure->needs_variants = true;
        failures.push_back(std::move(*failure));
      }
      ++index;
      return Clock::now() < deadline;
    });
    if (broke_down || Clock::now() >= deadline) break;
  }
  return failures;
}

}  // namespace hullwalk::farm
