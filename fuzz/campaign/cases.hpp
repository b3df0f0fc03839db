#pragma once

#include <filesystem>
#include <string>

#include "report/drawing.hpp"
#include "store/store.hpp"
#include "triage/reproducer.hpp"

namespace hullwalk::farm {

/// The case that a reproducer makes. It lists as known what its subject gets wrong on it, as far as
/// that may be excused. A case of one of our planners lists the same for the float planners.
CaseFile make_case(const Reproducer& reproducer);
Details details_of(const Reproducer& reproducer);

/// A finding as it is drawn: the answer that failed, and the right one. For a case that has none on
/// record, its subject is asked again, if that is ours and still fails here in that way.
Panel finding_panel(const Store& store, const std::string& signature, const CaseFile& file);

/// Draws a finding into the home's pictures folder.
std::filesystem::path save_picture(const Store& store, const std::string& signature);

/// `hullwalk WORDS`, so that it works when it is pasted in any folder.
std::string command_in(const Home& home, const std::string& words);

/// One command that shows the failure again.
std::string reproduction_command(const Store& store, const Finding& finding, const CaseFile& file);

}  // namespace hullwalk::farm
