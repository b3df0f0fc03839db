# What hullwalk-subject needs: the standard library alone.
set(protocol_sources
    scene/line.cpp scene/scene.cpp scene/words.cpp
    subjects/answer.cpp subjects/planners.cpp subjects/traits.cpp)
list(TRANSFORM protocol_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(hullwalk_protocol STATIC ${protocol_sources})
target_include_directories(hullwalk_protocol PUBLIC .)
target_link_libraries(hullwalk_protocol PUBLIC hullwalk_legacy)

add_executable(hullwalk-subject subjects/serve_main.cpp)
target_link_libraries(hullwalk-subject PRIVATE hullwalk_protocol)

if(NOT HULLWALK_BUILD_FARM)
  return()
endif()

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB farm_sources CONFIGURE_DEPENDS
     scene/*.cpp subjects/*.cpp oracles/*.cpp drivers/*.cpp)
list(REMOVE_ITEM farm_sources ${protocol_sources} ${CMAKE_CURRENT_SOURCE_DIR}/subjects/serve_main.cpp)
add_library(hullwalk_farm STATIC ${farm_sources})
target_link_libraries(hullwalk_farm PUBLIC hullwalk_protocol fmt::fmt Threads::Threads)
