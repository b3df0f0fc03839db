# The sources in these folders, and with RECURSE in their subfolders too.
function(sources_in variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" RECURSE)
  set(sources)
  foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
    file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  foreach(folder IN LISTS arg_RECURSE)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# These two libraries and hullwalk-subject need only the standard library, so any compiler builds them.
sources_in(protocol_sources scene scene/features subjects/protocol)
add_library(hullwalk_protocol STATIC ${protocol_sources})
compile_in_batches(hullwalk_protocol)
target_include_directories(hullwalk_protocol PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(hullwalk_protocol PUBLIC cxx_std_20)

sources_in(planner_sources RECURSE subjects/engine subjects/peers)
list(APPEND planner_sources ${CMAKE_CURRENT_SOURCE_DIR}/subjects/builtin.cpp)
add_library(hullwalk_planners STATIC ${planner_sources})
compile_in_batches(hullwalk_planners)
target_link_libraries(hullwalk_planners PUBLIC hullwalk_protocol hullwalk_legacy)

add_library(subject_main OBJECT subjects/serve_main.cpp)
target_link_libraries(subject_main PUBLIC hullwalk_planners)
add_executable(hullwalk-subject)
target_link_libraries(hullwalk-subject PRIVATE subject_main)

if(NOT HULLWALK_BUILD_FARM)
  return()
endif()

foreach(package CLI11 fmt nlohmann_json pugixml SQLiteCpp Threads tomlplusplus)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "The farm needs ${package}. On Debian, scripts/build installs it. "
                        "For the library alone, configure with -DHULLWALK_BUILD_FARM=OFF.")
  endif()
endforeach()
find_library(GEOS_LIBRARY geos_c REQUIRED)
find_path(GEOS_INCLUDE_DIR geos_c.h REQUIRED)
find_library(UV_LIBRARY uv REQUIRED)
find_path(UV_INCLUDE_DIR uv.h REQUIRED)
foreach(library b64 csv netpbm png z zstd)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND map_libraries ${${library}_LIBRARY})
endforeach()
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

# What runs for every scene. A user's libFuzzer target links this, so it links only fmt and GEOS,
# and GEOS by the name of its shared library, which needs no development package.
sources_in(checking_sources platform scene/files drivers triage/grouping RECURSE rules invariants)
add_library(hullwalk_checking STATIC ${checking_sources})
compile_in_batches(hullwalk_checking)
target_link_libraries(hullwalk_checking PUBLIC hullwalk_planners fmt::fmt Threads::Threads
                      PRIVATE $<BUILD_INTERFACE:${GEOS_LIBRARY}> $<INSTALL_INTERFACE:-l:libgeos_c.so.1>)
target_include_directories(hullwalk_checking SYSTEM PUBLIC $<BUILD_INTERFACE:${RAPIDJSON_INCLUDE_DIR}>
                           PRIVATE ${GEOS_INCLUDE_DIR})
sources_in(process_sources platform/process subjects/process)
add_library(hullwalk_processes STATIC ${process_sources})
compile_in_batches(hullwalk_processes)
target_link_libraries(hullwalk_processes PUBLIC hullwalk_checking PRIVATE ${UV_LIBRARY})
target_include_directories(hullwalk_processes SYSTEM PRIVATE ${UV_INCLUDE_DIR})
foreach(library protocol planners checking processes)
  target_compile_options(hullwalk_${library} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

file(GLOB assets CONFIGURE_DEPENDS report/assets/* project/jobs/*)
foreach(asset IN LISTS assets)
  cmake_path(GET asset FILENAME name)
  file(READ ${asset} text)
  string(APPEND asset_table "{\"${name}\", R\"asset(${text})asset\"},")
endforeach()
file(READ ../ci/matrix.toml builtin_matrix)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets} ../ci/matrix.toml)
configure_file(report/assets.cpp.in report_assets.cpp @ONLY)
configure_file(bisect/builtin_matrix.cpp.in builtin_matrix.cpp @ONLY)

# What runs once for a finding or a command. Optimizing it would only lengthen the build.
sources_in(command_sources maps triage triage/crashes probe store report compare project campaign bisect cli)
list(FILTER command_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(hullwalk_farm STATIC ${command_sources} ${CMAKE_CURRENT_BINARY_DIR}/report_assets.cpp
            ${CMAKE_CURRENT_BINARY_DIR}/builtin_matrix.cpp)
compile_in_batches(hullwalk_farm APART maps report bisect cli PRECOMPILE <future> <fmt/format.h>)
target_link_libraries(hullwalk_farm
                      PUBLIC hullwalk_processes pugixml::pugixml SQLiteCpp tomlplusplus::tomlplusplus
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${map_libraries})
target_include_directories(hullwalk_farm SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})
target_compile_definitions(hullwalk_farm PRIVATE HULLWALK_VERSION="${PROJECT_VERSION}")
target_compile_options(hullwalk_farm PRIVATE -O0)

add_executable(hullwalk cli/main.cpp)
target_link_libraries(hullwalk PRIVATE hullwalk_farm)
target_compile_options(hullwalk PRIVATE -O0)
add_dependencies(hullwalk hullwalk-subject)

# Subjects find the helper modules beside the program.
file(GLOB helpers CONFIGURE_DEPENDS languages/*.* languages/*-subject)
foreach(helper IN LISTS helpers)
  cmake_path(GET helper FILENAME name)
  configure_file(${helper} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/languages/${name} COPYONLY)
endforeach()

# All that a campaign needs, and all that is installed.
add_custom_target(campaign-programs)
add_dependencies(campaign-programs hullwalk)
add_custom_target(programs)
add_dependencies(programs campaign-programs)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(targets)
else()
  message(STATUS "No libFuzzer targets: they need Clang")
endif()
add_subdirectory(adapter)
add_subdirectory(detour)
add_subdirectory(bench)
if(HULLWALK_INSTALL)
  add_subdirectory(install)
endif()
