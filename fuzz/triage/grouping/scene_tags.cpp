#include "triage/grouping/scene_tags.hpp"

#include <algorithm>

#include "scene/feature.hpp"

namespace hullwalk::farm {

SceneTags::SceneTags(const Scene& scene) {
  for (const Feature& feature : features()) {
    for (const Tag& tag : feature.tags) {
      if (tag.is_earned_by != nullptr ? any_statement(scene, tag.is_earned_by)
                                      : feature.is_used_in(scene))
        words_.push_back(tag.word);
    }
  }
}

bool SceneTags::has(std::string_view word) const {
  return std::find(words_.begin(), words_.end(), word) != words_.end();
}

std::string SceneTags::text() const {
  // A radius, rectangles and polygons are also just ways to draw a shape, which the minimizer
  // cannot always redraw in cells. Beside a tag that tells more, they are noise. A ferry tells
  // nothing of shapes.
  const bool is_told_better = std::any_of(words_.begin(), words_.end(), [](std::string_view word) {
    return word != "radius" && word != "rects" && word != "polygons" && word != "ferry";
  });
  std::string joined;
  for (const std::string_view word : words_) {
    if ((word == "radius" && is_told_better) || (word == "rects" && has("polygons")) ||
        ((word == "rects" || word == "polygons") && (is_told_better || has("radius"))))
      continue;
    joined += (joined.empty() ? "" : "+") + std::string(word);
  }
  return joined.empty() ? "plain" : joined;
}

}  // namespace hullwalk::farm
