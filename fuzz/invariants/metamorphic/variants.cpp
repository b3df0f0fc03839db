#include "invariants/metamorphic/variants.hpp"

#include <algorithm>
#include <utility>

#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

Scene shifted(const Scene& scene, Vec shift) {
  Scene result{scene.size + shift};
  result.add(Edit::Kind::block, {0, 0, result.size.x, shift.y});
  result.add(Edit::Kind::block, {0, 0, shift.x, result.size.y});
  const Box old_world = scene.bounds().moved(shift);
  for (Statement statement :
       with_points_mapped(scene, [&](Vec p) { return p + shift; }).statements) {
    if (auto* edit = as<Edit>(statement); edit != nullptr && edit->is_cells()) {
      edit->box = edit->box.clipped(old_world);
      if (edit->box.is_empty()) continue;
    }
    result.statements.push_back(statement);
  }
  return result;
}

Scene reordered(Scene scene) {
  const auto adds = [](const Statement& statement) {
    const auto* edit = as<Edit>(statement);
    return edit != nullptr && edit->adds();
  };
  for (auto begin = scene.statements.begin(); begin != scene.statements.end();) {
    const auto end = std::find_if_not(begin, scene.statements.end(), adds);
    std::reverse(begin, end);
    begin = std::find_if(end, scene.statements.end(), adds);
  }
  return scene;
}

/// Along a diagonal. A triangle stays whole.
std::array<Edit, 2> halves_of_polygon(const Edit& edit) {
  const Polyline hull = convex_hull(edit.corners);
  const auto middle = hull.begin() + std::ssize(hull) / 2;
  Polyline second(middle, hull.end());
  second.push_back(hull.front());
  return {Edit::of_polygon(edit.kind, convex_outline({hull.begin(), middle + 1})),
          Edit::of_polygon(edit.kind, convex_outline(second))};
}

std::array<Edit, 2> halves(const Edit& edit) {
  if (edit.is_polygon()) return halves_of_polygon(edit);
  const Coord step = edit.is_cells() ? kCell : 1;
  std::array parts{edit, edit};
  Box& first = parts[0].box;
  Box& second = parts[1].box;
  if (first.x1 - first.x0 >= first.y1 - first.y0) {
    first.x1 = second.x0 = round_down((first.x0 + first.x1) / 2, step);
  } else {
    first.y1 = second.y0 = round_down((first.y0 + first.y1) / 2, step);
  }
  return parts;
}

std::array<Edit, 2> twice(const Edit& edit) { return {edit, edit}; }

Scene with_edits_as_pairs(const Scene& scene, std::array<Edit, 2> (*pair_for)(const Edit&)) {
  Scene result{scene.size};
  for (const Statement& statement : scene.statements) {
    const auto* edit = as<Edit>(statement);
    if (edit == nullptr) {
      result.statements.push_back(statement);
      continue;
    }
    for (const Edit& part : pair_for(*edit)) {
      if (!part.box.is_empty()) result.statements.emplace_back(part);
    }
  }
  return result;
}

Scene swapped(Scene scene, const std::vector<bool>& swappable) {
  std::size_t index = 0;
  for (PathQuery* query : every<PathQuery>(scene)) {
    if (!swappable[index++]) continue;
    std::swap(query->start, query->goal);
    query->from.reset();
  }
  return scene;
}

}  // namespace

std::vector<Variant> variants_of(const Scene& scene, const Traits& traits,
                                 const std::vector<bool>& swappable) {
  Ground ground(scene.size);
  const Symmetries symmetries = make_rules(ground, traits)->symmetries();
  std::vector<Variant> variants;
  const auto add = [&](std::string_view relation, Scene variant) {
    Scene legal = variant;
    repair(legal);
    if (legal == variant && variant != scene) variants.push_back({relation, std::move(variant)});
  };
  if (symmetries.mirroring) add("mirrored", mirrored(scene));
  if (symmetries.flipping) add("flipped", flipped(scene));
  if (symmetries.turning) add("turned", flipped(mirrored(scene)));
  if (symmetries.transposing) add("transposed", transposed(scene));
  add("shifted", shifted(scene, symmetries.shift));
  add("reordered", reordered(scene));
  add("split", with_edits_as_pairs(scene, halves));
  add("repeated", with_edits_as_pairs(scene, twice));
  if (symmetries.reversing) add("swapped", swapped(scene, swappable));
  return variants;
}

}  // namespace hullwalk::farm
