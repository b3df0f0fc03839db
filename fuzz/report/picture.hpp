#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "invariants/failure.hpp"
#include "report/drawing.hpp"

namespace hullwalk::farm {

/// The failing query on the terrain that it saw.
Panel failure_panel(const std::string& subject, const Scene& scene, const Failure& failure,
                    const std::optional<Answer>& answer);

/// A panel for each failure, and one for each stretch of queries with no edit between them and one
/// radius. `answers` may stop short of the queries.
std::vector<Panel> scene_panels(const std::string& subject, const Scene& scene,
                                const std::vector<Answer>& answers,
                                const std::vector<Failure>& failures, const Traits& traits = {});

/// An SVG file of the first panels, with their captions and a legend.
std::string to_svg(const std::vector<Panel>& panels);

/// One panel and the legend, as an element for a page that has the styles.
std::string to_inline_svg(const Panel& panel);

}  // namespace hullwalk::farm
