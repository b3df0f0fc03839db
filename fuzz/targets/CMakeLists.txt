set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
set(checked -O2 -gline-tables-only -fno-omit-frame-pointer -UNDEBUG -D_GLIBCXX_ASSERTIONS)

# The code under test, once more with sanitizers, assertions and coverage. A target links these
# objects ahead of the farm's library, whose plain copies are then never pulled in. Oracles and
# generators stay plain, so they are quick and earn an input no coverage.
function(add_instrumented name)
  add_library(${name} OBJECT ${ARGN})
  compile_in_batches(${name})
  target_link_libraries(${name} PRIVATE hullwalk_protocol fmt::fmt tomlplusplus::tomlplusplus)
  target_compile_options(${name} PRIVATE ${checked} ${sanitizers} -fsanitize=fuzzer-no-link)
endfunction()

get_target_property(engine_sources hullwalk_engine SOURCES)
get_target_property(legacy_sources hullwalk_legacy SOURCES)
add_instrumented(instrumented_planners ${engine_sources} ${legacy_sources} ../subjects/levels.cpp
                 ../subjects/crowd_player.cpp ../subjects/planners.cpp
                 ../subjects/route_planners.cpp ../subjects/scene_world.cpp)
# Tracing every comparison is for guessing keywords. Geometry only gets slower by it.
target_compile_options(instrumented_planners PRIVATE -fno-sanitize-coverage=trace-cmp)
add_instrumented(instrumented_parsers ${parser_sources}
                 ${PROJECT_SOURCE_DIR}/engine/src/geometry/decimal.cpp)

add_library(hullwalk_sanitizer_options OBJECT sanitizer_options.cpp)
add_library(hullwalk_harness STATIC breeder.cpp harness.cpp planner_target.cpp situations.cpp
            work_record.cpp)
compile_in_batches(hullwalk_harness)
target_link_libraries(hullwalk_harness PUBLIC hullwalk_farm)

function(add_fuzz_target name source)
  add_executable(fuzz-${name} ${source})
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN} hullwalk_sanitizer_options hullwalk_farm)
  target_link_options(fuzz-${name} PRIVATE ${sanitizers} -fsanitize=fuzzer)
  add_dependencies(programs fuzz-${name})
endfunction()

foreach(name walk shortest auto astar jps hpa flow crowd levels legacy canary)
  add_fuzz_target(${name} planner.cpp hullwalk_harness instrumented_planners)
  target_compile_definitions(fuzz-${name} PRIVATE HULLWALK_PLANNER="${name}")
endforeach()
add_fuzz_target(float float.cpp hullwalk_harness instrumented_planners)
foreach(name scene map scen protocol case matrix hosts)
  add_fuzz_target(${name} ${name}.cpp instrumented_parsers)
endforeach()
add_library(library_calls OBJECT calls/crowd_calls.cpp calls/query_calls.cpp calls/session.cpp)
compile_in_batches(library_calls)
target_link_libraries(library_calls PRIVATE hullwalk_farm)
target_compile_options(library_calls PRIVATE -O0)
add_fuzz_target(calls calls.cpp library_calls instrumented_planners)
get_target_property(c_sources hullwalk_c SOURCES)
add_instrumented(instrumented_c_api ${c_sources})
target_compile_definitions(instrumented_c_api PRIVATE HULLWALK_VERSION="")
target_compile_options(instrumented_c_api PRIVATE -O1)
add_fuzz_target(c-calls c_calls.cpp instrumented_c_api instrumented_planners)
target_sources(fuzz-c-calls PRIVATE c_calls/caller.cpp c_calls/calls.cpp)
target_compile_options(fuzz-c-calls PRIVATE -O0)
compile_in_batches(fuzz-c-calls)

# Beside its program is where libFuzzer's users look for a dictionary.
file(GLOB dictionaries CONFIGURE_DEPENDS dictionaries/*.dict)
foreach(dictionary IN LISTS dictionaries)
  cmake_path(GET dictionary FILENAME name)
  file(GENERATE OUTPUT $<TARGET_FILE_DIR:hullwalk>/fuzz-${name} INPUT ${dictionary})
endforeach()

# With coverage and no sanitizers. fuzz-quick takes any planner, by --planner=.
add_library(quick_engine OBJECT ${engine_sources})
compile_in_batches(quick_engine)
target_link_libraries(quick_engine PRIVATE hullwalk_legacy)
target_compile_options(quick_engine PRIVATE -O2 -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link
                       -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
function(add_quick_target name source planner)
  add_executable(fuzz-${name} ${source})
  target_compile_definitions(fuzz-${name} PRIVATE HULLWALK_PLANNER="${planner}")
  target_link_libraries(fuzz-${name} PRIVATE quick_engine hullwalk_harness)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(programs fuzz-${name})
endfunction()
add_quick_target(quick planner.cpp "")
foreach(planner walk shortest auto)
  add_quick_target(slow-${planner} slow.cpp ${planner})
endforeach()

add_executable(hullwalk-subject-sanitized ../subjects/serve_main.cpp)
target_link_libraries(hullwalk-subject-sanitized
                      PRIVATE instrumented_planners hullwalk_sanitizer_options hullwalk_protocol)
target_link_options(hullwalk-subject-sanitized PRIVATE ${sanitizers})
add_dependencies(programs hullwalk-subject-sanitized)

# For `hullwalk corpus coverage`. Only the engine is counted.
add_library(counted_planners OBJECT ${engine_sources} ${legacy_sources})
compile_in_batches(counted_planners)
target_link_libraries(counted_planners PRIVATE hullwalk_legacy)
target_compile_options(counted_planners PRIVATE -O0 -fprofile-instr-generate -fcoverage-mapping)
add_executable(hullwalk-subject-coverage ../subjects/serve_main.cpp)
target_link_libraries(hullwalk-subject-coverage PRIVATE counted_planners hullwalk_protocol)
target_link_options(hullwalk-subject-coverage PRIVATE -fprofile-instr-generate)
add_executable(fuzz-calls-coverage calls.cpp)
target_link_libraries(fuzz-calls-coverage PRIVATE counted_planners library_calls hullwalk_farm)
target_link_options(fuzz-calls-coverage PRIVATE -fprofile-instr-generate -fsanitize=fuzzer)
add_dependencies(programs hullwalk-subject-coverage fuzz-calls-coverage)
