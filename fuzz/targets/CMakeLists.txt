set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

# The code under test, once more with other flags. A program links these objects ahead of the
# libraries, whose plain copies are then never pulled in. Oracles and generators stay plain, so they
# are quick and earn an input no coverage.
function(add_copy name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OF;SOURCES;FLAGS")
  foreach(library IN LISTS arg_OF)
    get_target_property(sources ${library} SOURCES)
    list(APPEND arg_SOURCES ${sources})
  endforeach()
  add_library(${name} OBJECT ${arg_SOURCES})
  compile_in_batches(${name})
  target_link_libraries(${name} PRIVATE hullwalk_planners)
  target_compile_options(${name} PRIVATE ${arg_FLAGS})
endfunction()

set(checked -O1 -gline-tables-only -fno-omit-frame-pointer -UNDEBUG -D_GLIBCXX_ASSERTIONS ${sanitizers}
    -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth "SHELL:-mllvm -fast-isel")
# Tracing every comparison is for guessing keywords. Geometry only gets slower by it.
add_copy(instrumented_engine OF hullwalk_engine hullwalk_legacy
         FLAGS ${checked} -fno-sanitize-coverage=trace-cmp)
add_copy(instrumented_planners OF hullwalk_planners FLAGS ${checked} -O0 -fno-sanitize-coverage=trace-cmp)
add_copy(instrumented_c_api OF hullwalk_c FLAGS ${checked} -O0 -DHULLWALK_VERSION="")
add_copy(quick_engine OF hullwalk_engine
         FLAGS -O2 -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link
               -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
# For `hullwalk corpus coverage`, and for the targets that count the code behind a step.
add_copy(counted_planners OF hullwalk_engine hullwalk_legacy
         FLAGS -O1 "SHELL:-mllvm -fast-isel" -fprofile-instr-generate -fcoverage-mapping)

sources_in(parser_sources ../scene/files)
add_copy(instrumented_parsers OF hullwalk_protocol FLAGS ${checked} -O0
         SOURCES ${parser_sources} ../bisect/matrix_file.cpp ../project/toml_table.cpp
                 ../campaign/host_list.cpp ../invariants/subject/crash_cause.cpp
                 ../invariants/subject/stack_frame.cpp ../store/case_file.cpp)
target_link_libraries(instrumented_parsers PRIVATE hullwalk_farm)

add_library(hullwalk_sanitizer_options OBJECT sanitizer_options.cpp)
sources_in(harness_sources planners)
add_library(hullwalk_harness STATIC ${harness_sources})
compile_in_batches(hullwalk_harness)
target_compile_options(hullwalk_harness PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(hullwalk_harness PUBLIC hullwalk_checking)

# The entry points. They are as plain as hullwalk_farm, and share its precompiled headers.
function(add_entry_points name)
  add_library(${name} OBJECT ${ARGN})
  compile_in_batches(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PUBLIC hullwalk_harness hullwalk_farm)
  if(HULLWALK_BATCH_FILES)
    target_precompile_headers(${name} REUSE_FROM hullwalk_farm)
  endif()
endfunction()

add_entry_points(builtin_target builtin_target.cpp)
add_entry_points(byte_targets byte_targets.cpp)
foreach(folder parsers library)
  sources_in(sources RECURSE ${folder})
  add_entry_points(${folder}_targets ${sources})
endforeach()

# Usage: add_program(NAME GROUP LIBRARIES library... FLAGS flag...), where GROUP is the target that
# builds it.
function(add_program name group)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LIBRARIES;FLAGS")
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  # Before LLVM 17, AddressSanitizer may find the program where its own memory must go.
  target_link_options(${name} PRIVATE ${arg_FLAGS} -no-pie)
  add_dependencies(${group} ${name})
endfunction()

add_program(fuzz-planners campaign-programs FLAGS ${sanitizers} -fsanitize=fuzzer
            LIBRARIES instrumented_engine instrumented_planners builtin_target hullwalk_sanitizer_options)
add_program(fuzz-quick campaign-programs FLAGS -fsanitize=fuzzer LIBRARIES quick_engine builtin_target)
add_program(fuzz-library campaign-programs FLAGS ${sanitizers} -fsanitize=fuzzer
            LIBRARIES instrumented_engine instrumented_c_api byte_targets library_targets
                      hullwalk_sanitizer_options)
# Some parsers share a batch with code that the targets also call. The first definition is taken.
add_program(fuzz-parsers campaign-programs
            FLAGS ${sanitizers} -fsanitize=fuzzer LINKER:--allow-multiple-definition
            LIBRARIES instrumented_parsers byte_targets parsers_targets hullwalk_sanitizer_options)
add_program(hullwalk-subject-sanitized campaign-programs FLAGS ${sanitizers}
            LIBRARIES instrumented_engine instrumented_planners subject_main hullwalk_sanitizer_options)
add_program(hullwalk-subject-coverage programs FLAGS -fprofile-instr-generate
            LIBRARIES counted_planners subject_main)
add_program(fuzz-calls-coverage programs FLAGS -fprofile-instr-generate -fsanitize=fuzzer
            LIBRARIES counted_planners byte_targets library_targets hullwalk_c)

add_program(fuzz-counted programs FLAGS -fsanitize=fuzzer LIBRARIES counted_planners builtin_target)

# A target is a link to one of those programs. `cmake --build --target fuzz-NAME` makes it.
function(add_link name program)
  string(REPLACE "_" "-" name fuzz-${name})
  file(CREATE_LINK ${program} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} SYMBOLIC)
  add_custom_target(${name} DEPENDS ${program})
  set_property(GLOBAL APPEND PROPERTY HULLWALK_LINKS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../subjects/builtin.def
             ../triage/byte_targets.def)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(STRINGS ../subjects/builtin.def planners REGEX "^SUBJECT")
list(TRANSFORM planners REPLACE "SUBJECT\\((.*)\\)" "\\1")
foreach(planner IN LISTS planners)
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/fuzz/subjects/peers/${planner}.cpp)
    add_link(${planner} fuzz-planners)
    add_link(slow-${planner} fuzz-quick)
    add_link(costly-${planner} fuzz-quick)
    add_link(dense-${planner} fuzz-counted)
  endif()
endforeach()
add_link(float fuzz-planners)
file(STRINGS ../triage/byte_targets.def byte_targets REGEX "^BYTE_TARGET")
foreach(line IN LISTS byte_targets)
  string(REGEX MATCH "\\((.*), (.*)\\)" found "${line}")
  add_link(${CMAKE_MATCH_2} fuzz-${CMAKE_MATCH_1})
endforeach()

# Beside its program is where libFuzzer's users look for a dictionary.
file(GLOB dictionaries CONFIGURE_DEPENDS dictionaries/*.dict)
foreach(dictionary IN LISTS dictionaries)
  cmake_path(GET dictionary FILENAME name)
  file(GENERATE OUTPUT $<TARGET_FILE_DIR:hullwalk>/fuzz-${name} INPUT ${dictionary})
endforeach()
