#include "scene/terrain.hpp"

namespace hullwalk::farm {

Terrain::Terrain(Vec size)
    : bounds_{0, 0, size.x, size.y}, rows_(static_cast<std::size_t>(size.y / kCell)) {}

Terrain::Terrain(const Box& bounds, const std::vector<Box>& rects) : bounds_(bounds) {
  for (const Box& rect : rects) rects_.add(rect);
}

Terrain Terrain::before(const Scene& scene, std::size_t statement) {
  Terrain terrain(scene.size);
  for (std::size_t i = 0; i < statement; ++i) {
    if (const auto* edit = as<Edit>(scene.statements[i])) terrain.apply(*edit);
  }
  return terrain;
}

void Terrain::apply(const Edit& edit) {
  if (edit.kind == Edit::Kind::rect) {
    rects_.add(edit.box);
  } else if (edit.kind == Edit::Kind::unrect) {
    rects_.remove(edit.box);
  } else if (edit.kind == Edit::Kind::poly) {
    polygons_.push_back(edit);
  } else if (edit.kind == Edit::Kind::unpoly) {
    const auto same = std::find_if(polygons_.begin(), polygons_.end(),
                                   [&](const Edit& one) { return one.corners == edit.corners; });
    if (same != polygons_.end()) polygons_.erase(same);
  } else if (edit.kind == Edit::Kind::terrain) {
    paints_.push_back(edit);
    painted_.add(edit.box);
  } else if (const Box cells = edit.box.clipped(bounds_); !cells.is_empty()) {
    for (Coord y = cells.y0; y < cells.y1; y += kCell) {
      paint(rows_[static_cast<std::size_t>(y / kCell)], {cells.x0, cells.x1}, edit.adds());
    }
  }
}

void Terrain::paint(std::vector<Run>& row, Run span, bool blocked) {
  const auto first = first_reaching(row, span.x0);
  auto last = first;
  Run whole = span;
  for (; last != row.end() && last->x0 <= span.x1; ++last) {
    whole = {std::min(whole.x0, last->x0), std::max(whole.x1, last->x1)};
  }
  auto place = row.erase(first, last);
  if (blocked) {
    row.insert(place, whole);
    return;
  }
  if (span.x1 < whole.x1) place = row.insert(place, {span.x1, whole.x1});
  if (whole.x0 < span.x0) row.insert(place, {whole.x0, span.x0});
}

/// Calls add(box) for each run that repeats none in the row above, and deepen(number) for each that
/// does. The boxes are numbered from 0.
template <class Add, class Deepen>
void Terrain::join_runs(const Add& add, const Deepen& deepen) const {
  std::vector<std::pair<Run, std::size_t>> above;
  std::vector<std::pair<Run, std::size_t>> here;
  std::size_t count = 0;
  Coord y = 0;
  for (const std::vector<Run>& row : rows_) {
    auto upper = above.begin();
    for (const Run& run : row) {
      while (upper != above.end() && upper->first.x0 < run.x0) ++upper;
      const bool repeats =
          upper != above.end() && upper->first.x0 == run.x0 && upper->first.x1 == run.x1;
      here.emplace_back(run, repeats ? upper->second : count++);
      repeats ? deepen(upper->second) : add(Box{run.x0, y, run.x1, y + kCell});
    }
    above.swap(here);
    here.clear();
    y += kCell;
  }
}

std::vector<Box> Terrain::blocks() const {
  std::vector<Box> boxes;
  join_runs([&](const Box& box) { boxes.push_back(box); },
            [&](std::size_t number) { boxes[number].y1 += kCell; });
  return boxes;
}

std::size_t Terrain::block_count() const {
  std::size_t count = 0;
  join_runs([&](const Box& /*box*/) { ++count; }, [](std::size_t /*number*/) {});
  return count;
}

bool Terrain::is_blocked(Vec point) const {
  const Vec centre = centre_of_cell(point);
  bool blocked = !bounds_.holds(centre);
  for_each_run(Box::around(centre, centre), [&](const Box& /*run*/) { blocked = true; });
  return blocked;
}

std::uint8_t Terrain::kind_at(Vec point) const {
  const Vec centre = centre_of_cell(point);
  const std::vector<std::size_t> places = painted_.places_touching(Box::around(centre, centre));
  return places.empty() ? kLandKind : paints_[places.back()].terrain;
}

std::vector<Box> Terrain::cells_of_kind(std::uint8_t kind) const {
  Terrain marked(bounds_.high());
  if (kind == kLandKind) marked.apply({Edit::Kind::block, bounds_});
  for (const Edit& edit : paints_)
    marked.apply({edit.terrain == kind ? Edit::Kind::block : Edit::Kind::clear, edit.box});
  return marked.blocks();
}

Terrain Terrain::seen_by(const Costs& costs) const {
  Terrain view = *this;
  view.work_out(*this, bounds_, costs);
  return view;
}

void Terrain::follow(const Terrain& whole, const Edit& edit, const Costs& costs) {
  apply(edit);
  if (edit.is_cells() && !edit.adds()) work_out(whole, edit.box, costs);
}

void Terrain::work_out(const Terrain& whole, const Box& area, const Costs& costs) {
  const auto cover = [&](const Box& box, std::uint8_t kind) {
    apply({costs.of(kind) == 0 ? Edit::Kind::block : Edit::Kind::clear, box.clipped(area)});
  };
  cover(area, kLandKind);
  for (const std::size_t place : whole.painted_.places_touching(area))
    cover(whole.paints_[place].box, whole.paints_[place].terrain);
  whole.for_each_run(area, [&](const Box& run) { apply({Edit::Kind::block, run}); });
}

Scene Terrain::to_scene() const {
  Scene scene{bounds_.high(), {paints_.begin(), paints_.end()}};
  // With room for the queries that follow, since to grow would hold a large map twice.
  scene.statements.reserve((paints_.size() + block_count() + rects().size()) * 5 / 4);
  join_runs([&](const Box& box) { scene.add(Edit::Kind::block, box); },
            [&](std::size_t number) {
              as<Edit>(scene.statements[paints_.size() + number])->box.y1 += kCell;
            });
  for (const Box& box : rects()) scene.add(Edit::Kind::rect, box);
  scene.statements.insert(scene.statements.end(), polygons_.begin(), polygons_.end());
  return scene;
}

}  // namespace hullwalk::farm
