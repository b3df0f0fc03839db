cmake_minimum_required(VERSION 3.21)
project(libtcod_subjects C)

find_package(hullwalk REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)

# The packaged library has no coverage to guide a fuzzer.
hullwalk_add_subject(libtcod-astar SOURCES adapter.c LIBRARIES PkgConfig::TCOD NO_FUZZER)
hullwalk_add_subject(libtcod-dijkstra SOURCES adapter.c LIBRARIES PkgConfig::TCOD NO_FUZZER
                     DEFINITIONS DIJKSTRA)
