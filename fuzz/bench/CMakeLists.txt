find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "No benchmarks: they need Google Benchmark")
  return()
endif()

add_executable(hullwalk-bench EXCLUDE_FROM_ALL
               crowds.cpp main.cpp maps.cpp routes.cpp slow_scenes.cpp walks.cpp worlds.cpp)
target_link_libraries(hullwalk-bench PRIVATE hullwalk_checking benchmark::benchmark)
target_compile_definitions(hullwalk-bench PRIVATE HULLWALK_SOURCE="${PROJECT_SOURCE_DIR}")

find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(TARGET detour_navmesh AND DETOUR_CROWD_LIBRARY)
  target_sources(hullwalk-bench PRIVATE detour.cpp)
  target_link_libraries(hullwalk-bench PRIVATE detour_navmesh ${DETOUR_CROWD_LIBRARY})
  target_compile_definitions(hullwalk-bench PRIVATE HULLWALK_HAS_DETOUR)
endif()
compile_in_batches(hullwalk-bench)
