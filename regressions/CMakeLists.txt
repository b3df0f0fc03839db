add_test_program(regression-tests replay_test.cpp)
target_link_libraries(regression-tests PRIVATE hullwalk_farm)
target_compile_definitions(regression-tests PRIVATE HULLWALK_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(regression-tests programs)

# CTest asks a program for its tests only when it is new, so a new case must link it again.
file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.scene)
file(CONFIGURE OUTPUT cases.txt CONTENT "${cases}")
set_property(TARGET regression-tests PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/cases.txt)
