// Free rectangles: obstacles that need not follow the cells.

#include "scene/feature.hpp"

namespace hullwalk::farm {
namespace {

template <Edit::Kind kKind>
Statement read_rect(Words& words) {
  return read_edit(words, kKind);
}

bool edits_a_rect(const Statement& statement, const Position& /*position*/) {
  const auto* edit = as<Edit>(statement);
  return edit != nullptr && edit->is_rect();
}

void turn_rects_into_cells(Scene& scene) {
  for (Edit* edit : every<Edit>(scene)) {
    if (!edit->is_rect()) continue;
    *edit = {edit->adds() ? Edit::Kind::block : Edit::Kind::clear, edit->box.covering_cells()};
  }
}

}  // namespace

Feature rects_feature() {
  return {.keywords = {{"rect", read_rect<Edit::Kind::rect>},
                       {"unrect", read_rect<Edit::Kind::unrect>}},
          .tags = {{"rects"}},
          .is_otherwise_used_by = edits_a_rect,
          .strip_other_uses = turn_rects_into_cells};
}

}  // namespace hullwalk::farm
