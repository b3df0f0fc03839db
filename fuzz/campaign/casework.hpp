#pragma once

#include <filesystem>
#include <string>

#include "report/drawing.hpp"
#include "store/store.hpp"
#include "triage/evidence.hpp"

namespace hullwalk::farm {

/// The case that evidence makes. It lists as known what the subject and the float planners get
/// wrong on it, as far as they may be excused.
CaseFile make_case(const Evidence& evidence);
Details details_of(const Evidence& evidence);

/// A finding as it is drawn: with the answer on record, or else a fresh one from its planner.
Panel finding_panel(const Store& store, const std::string& signature, const CaseFile& file);

/// Draws a finding into the home's pictures folder.
std::filesystem::path save_picture(const Store& store, const std::string& signature);

/// One command that shows the failure again.
std::string reproduction_command(const Store& store, const std::string& signature,
                                 const CaseFile& file);

}  // namespace hullwalk::farm
