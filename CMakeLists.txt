cmake_minimum_required(VERSION 3.22)
project(hullwalk VERSION 0.1.0 LANGUAGES CXX)

option(HULLWALK_BUILD_SUBJECT "Build hullwalk-subject, which needs only the standard library"
       ${PROJECT_IS_TOP_LEVEL})
option(HULLWALK_BUILD_FARM "Build the hullwalk command and, with Clang, the libFuzzer targets"
       ${PROJECT_IS_TOP_LEVEL})
option(HULLWALK_BUILD_TESTS "Build the tests; they need the farm" ${HULLWALK_BUILD_FARM})
option(HULLWALK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow
                        $<$<BOOL:${HULLWALK_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endif()

add_subdirectory(engine)
if(HULLWALK_BUILD_SUBJECT OR HULLWALK_BUILD_FARM)
  add_subdirectory(fuzz)
endif()
if(HULLWALK_BUILD_FARM AND HULLWALK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(fuzz/tests)
endif()
