# Builds by itself against an installed Hullwalk, and as a part of Hullwalk's tests.
cmake_minimum_required(VERSION 3.22)
project(skirmish LANGUAGES CXX)
if(NOT TARGET hullwalk::engine)
  find_package(hullwalk REQUIRED)
endif()
add_executable(skirmish game.cpp main.cpp)
target_link_libraries(skirmish PRIVATE hullwalk::engine)
