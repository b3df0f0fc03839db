find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast)
find_library(DETOUR_LIBRARY Detour)
if(NOT RECAST_INCLUDE_DIR OR NOT RECAST_LIBRARY OR NOT DETOUR_LIBRARY)
  message(STATUS "No Detour subject: it needs librecast-dev")
  return()
endif()

add_library(detour_navmesh STATIC navmesh.cpp)
target_include_directories(detour_navmesh PUBLIC ..)
target_include_directories(detour_navmesh SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
target_link_libraries(detour_navmesh PUBLIC ${RECAST_LIBRARY} ${DETOUR_LIBRARY})

# The packaged library has no coverage to guide a fuzzer.
hullwalk_add_subject(hullwalk-detour SOURCES adapter.cpp triangle_mesh.cpp
                     LIBRARIES detour_navmesh hullwalk_checking NO_FUZZER)
add_dependencies(programs hullwalk-detour)

find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
hullwalk_add_subject(hullwalk-detour-crowd SOURCES crowd_adapter.cpp triangle_mesh.cpp
                     LIBRARIES detour_navmesh ${DETOUR_CROWD_LIBRARY} hullwalk_checking NO_FUZZER)
add_dependencies(programs hullwalk-detour-crowd)
