add_library(hullwalk_adapter STATIC adapter_subject.cpp adapter_crowd.cpp)
target_include_directories(hullwalk_adapter PUBLIC
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(hullwalk_adapter PRIVATE hullwalk_protocol fmt::fmt)

add_library(hullwalk_adapter_main OBJECT adapter_main.cpp)
target_link_libraries(hullwalk_adapter_main PRIVATE hullwalk_protocol)
set(parts adapter adapter_main)

if(TARGET hullwalk_harness)
  add_library(hullwalk_adapter_target OBJECT adapter_target.cpp)
  target_link_libraries(hullwalk_adapter_target PRIVATE hullwalk_harness)
  list(APPEND parts adapter_target harness sanitizer_options)
endif()

set(exported)
foreach(part IN LISTS parts ITEMS legacy protocol planners checking)
  set_target_properties(hullwalk_${part} PROPERTIES EXPORT_NAME ${part})
  list(APPEND exported hullwalk_${part})
endforeach()
foreach(part IN LISTS parts)
  add_library(hullwalk::${part} ALIAS hullwalk_${part})
  add_dependencies(programs hullwalk_${part})
endforeach()
export(TARGETS ${exported} hullwalk_engine hullwalk_c NAMESPACE hullwalk::
       FILE ${PROJECT_BINARY_DIR}/hullwalk-targets.cmake)
configure_file(hullwalk-config.cmake ${PROJECT_BINARY_DIR} COPYONLY)
configure_file(add_subject.cmake ${PROJECT_BINARY_DIR}/hullwalk-add-subject.cmake COPYONLY)
include(add_subject.cmake)

if(HULLWALK_INSTALL)
  # Not for linking by hand, so they stay out of the linker's way.
  set(private ${CMAKE_INSTALL_LIBDIR}/hullwalk)
  install(TARGETS ${exported} EXPORT hullwalk-adapter ARCHIVE DESTINATION ${private}
          OBJECTS DESTINATION ${private} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/ TYPE INCLUDE)
  install(EXPORT hullwalk-adapter NAMESPACE hullwalk:: DESTINATION ${HULLWALK_CMAKE_DESTINATION})
  install(FILES hullwalk-load-adapter.cmake ${PROJECT_BINARY_DIR}/hullwalk-add-subject.cmake
          DESTINATION ${HULLWALK_CMAKE_DESTINATION})
endif()
