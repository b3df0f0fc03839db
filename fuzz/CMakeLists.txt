# What hullwalk-subject needs: the standard library alone.
set(protocol_sources
    scene/crowd_line.cpp scene/line.cpp scene/scene.cpp scene/words.cpp
    subjects/answer.cpp subjects/crowd_player.cpp subjects/levels.cpp subjects/planners.cpp subjects/route_planners.cpp
    subjects/scene_world.cpp subjects/server.cpp subjects/traits.cpp)
list(TRANSFORM protocol_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(hullwalk_protocol STATIC ${protocol_sources})
target_include_directories(hullwalk_protocol PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(hullwalk_protocol PUBLIC hullwalk_legacy)

add_executable(hullwalk-subject subjects/serve_main.cpp)
target_link_libraries(hullwalk-subject PRIVATE hullwalk_protocol)

if(NOT HULLWALK_BUILD_FARM)
  # Not with the farm, whose libFuzzer targets replace these objects one by one.
  compile_in_batches(hullwalk_protocol)
  return()
endif()

foreach(package CLI11 fmt nlohmann_json SQLiteCpp Threads tomlplusplus)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "The farm needs ${package}. On Debian, scripts/build installs it. "
                        "For the library alone, configure with -DHULLWALK_BUILD_FARM=OFF.")
  endif()
endforeach()

file(GLOB farm_sources CONFIGURE_DEPENDS
     scene/*.cpp subjects/*.cpp oracles/*.cpp drivers/*.cpp triage/*.cpp store/*.cpp report/*.cpp
     campaign/*.cpp bisect/*.cpp)
list(REMOVE_ITEM farm_sources
     ${protocol_sources} ${CMAKE_CURRENT_SOURCE_DIR}/subjects/serve_main.cpp)
file(READ report/assets/report.css report_styles)
file(READ report/assets/report.js report_script)
file(READ report/assets/film.js film_script)
file(READ ../ci/matrix.toml builtin_matrix)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             report/assets/report.css report/assets/report.js report/assets/film.js
             ../ci/matrix.toml)
configure_file(report/assets/assets.cpp.in report_assets.cpp @ONLY)
configure_file(bisect/builtin_matrix.cpp.in builtin_matrix.cpp @ONLY)
# The parsers that libFuzzer targets replace with instrumented copies, object by object.
set(parser_sources
    bisect/matrix_file.cpp bisect/toml_table.cpp campaign/host_list.cpp oracles/crash_cause.cpp
    scene/crowd_line.cpp scene/gppc.cpp scene/line.cpp scene/moving_ai.cpp scene/scene_file.cpp scene/terrain.cpp
    scene/text_file.cpp scene/words.cpp store/case_file.cpp subjects/answer.cpp subjects/traits.cpp)
list(TRANSFORM parser_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_source_files_properties(${parser_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(hullwalk_farm STATIC ${farm_sources} ${CMAKE_CURRENT_BINARY_DIR}/report_assets.cpp
            ${CMAKE_CURRENT_BINARY_DIR}/builtin_matrix.cpp)
compile_in_batches(hullwalk_farm)
target_link_libraries(hullwalk_farm PUBLIC hullwalk_protocol fmt::fmt SQLiteCpp Threads::Threads
                      tomlplusplus::tomlplusplus)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(hullwalk ${cli_sources})
compile_in_batches(hullwalk)
target_link_libraries(hullwalk PRIVATE hullwalk_farm CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(hullwalk PRIVATE HULLWALK_VERSION="${PROJECT_VERSION}")
# It only parses arguments and prints, and optimizing those templates would double the build time.
target_compile_options(hullwalk PRIVATE -O0)
add_dependencies(hullwalk hullwalk-subject)

# All that a campaign needs, without the tests.
add_custom_target(programs)
add_dependencies(programs hullwalk)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(targets)
else()
  message(STATUS "No libFuzzer targets: they need Clang")
endif()
add_subdirectory(adapter)
add_subdirectory(detour)
if(HULLWALK_INSTALL)
  add_subdirectory(install)
endif()
