#pragma once

#include <string_view>

namespace hullwalk::farm {

// The files of assets/, which the build puts into the program.
std::string_view report_styles();
std::string_view report_script();
std::string_view film_script();

}  // namespace hullwalk::farm
