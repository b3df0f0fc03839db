find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

foreach(kind faulty worse)
  add_executable(${kind}-subject ${kind}_subject.cpp)
  target_link_libraries(${kind}-subject PRIVATE hullwalk_planners)
  target_compile_options(${kind}-subject PRIVATE -O1)
endforeach()

file(GLOB reference_sources CONFIGURE_DEPENDS reference/*.cpp)
add_executable(reference-subject ${reference_sources})
compile_in_batches(reference-subject)
target_link_libraries(reference-subject PRIVATE hullwalk_protocol)
target_compile_options(reference-subject PRIVATE -O2)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp ../properties/*.cpp)
add_test_program(farm-tests ${test_sources})
target_link_libraries(farm-tests
                      PRIVATE hullwalk_farm GTest::gmock nlohmann_json::nlohmann_json rapidcheck)
add_dependencies(farm-tests faulty-subject worse-subject reference-subject programs)
target_compile_definitions(farm-tests PRIVATE HULLWALK_SOURCE="${PROJECT_SOURCE_DIR}")

if(HULLWALK_INSTALL)
  foreach(test test_library.Library test_library.Manual test_releases.Releases
               test_packages.Packages.test_the_tarball
               test_packages.Packages.test_the_deb test_project.Project test_project.Jobs
               test_project.Recipes)
    string(REGEX REPLACE ".*\\.(test_)?" "Installed." name ${test})
    add_test(NAME ${name} COMMAND python3 -B -m unittest ${test}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/install)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT HULLWALK_BUILD=${PROJECT_BINARY_DIR} COST 60)
  endforeach()
endif()
