#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hullwalk::farm {

// Stacks from gdb, for programs that do not print their own.

/// By its first bytes.
bool is_core_dump(const std::filesystem::path& file);

/// What gdb says of a core dump. The program is the one that the dump names or, if that is gone,
/// the one of these with the same file name. Throws InputError.
std::string trace_of_core(const std::filesystem::path& core,
                          const std::vector<std::filesystem::path>& programs);

/// Shell words that go before a program, to run it under gdb and print its stack where it stops.
std::string under_gdb();

}  // namespace hullwalk::farm
