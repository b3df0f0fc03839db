#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "bisect/bisect.hpp"
#include "campaign/finding_collector.hpp"
#include "report/check_table.hpp"

namespace hullwalk::farm {

using Json = nlohmann::ordered_json;

Json json_of(const Failure& failure);
Json json_of(const Finding& finding);
Json json_of(const Run& run);
Json json_of(const Bisection& bisection);
Json json_of(const std::vector<BisectionRecord>& records);
Json json_of(const std::vector<Measure>& measures);
/// Null for none.
Json json_of(const std::optional<double>& number);
Json json_of(const std::vector<RunFinding>& faults);

Json json_of(const std::vector<CheckSummary>& checks);

/// One line on standard output. Bytes that are not UTF-8 are replaced.
void print_json(const Json& object);

}  // namespace hullwalk::farm
