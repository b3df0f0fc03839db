#include "triage/features.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace hullwalk::farm {
namespace {

constexpr std::array<std::pair<std::string_view, bool Features::*>, 9> kFeatures{{
    {"earlier-query", &Features::earlier_query},
    {"removal", &Features::removal},
    {"radius", &Features::radius},
    {"rects", &Features::rects},
    {"from", &Features::from},
    {"limits", &Features::limits},
    {"terrain", &Features::terrain},
    {"range", &Features::range},
    {"ferry", &Features::ferry},
}};

}  // namespace

Features::Features(const Scene& scene) : earlier_query(scene.queries().size() > 1) {
  for (const Statement& statement : scene.statements) {
    if (const auto* edit = std::get_if<Edit>(&statement)) {
      removal = removal || edit->removes();
      terrain = terrain || edit->kind == Edit::Kind::terrain;
      rects = rects || !edit->is_cells();
    } else if (const auto* query = std::get_if<PathQuery>(&statement)) {
      radius = radius || query->radius != 0;
      from = from || query->from;
      limits = limits || query->has_limits();
      range = range || query->to || query->range != 0;
      ferry = ferry || query->ferry;
    }
  }
}

int Features::count() const {
  return static_cast<int>(
      std::count_if(kFeatures.begin(), kFeatures.end(),
                    [this](const auto& feature) { return this->*feature.second; }));
}

std::string Features::text() const {
  // A radius and rectangles are also just ways to draw a shape, which the minimizer cannot always
  // redraw in cells. Beside a feature that tells more, they are noise.
  Features telling = *this;
  if (earlier_query || removal || from || limits || terrain || range)
    telling.radius = telling.rects = false;
  if (telling.radius) telling.rects = false;
  std::string joined;
  for (const auto& [name, member] : kFeatures) {
    if (telling.*member) joined += (joined.empty() ? "" : "+") + std::string(name);
  }
  return joined.empty() ? "plain" : joined;
}

}  // namespace hullwalk::farm
