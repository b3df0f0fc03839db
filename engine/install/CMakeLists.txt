# The libraries, for find_package and pkg-config. Every path is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(libraries hullwalk_engine)
if(TARGET hullwalk_c)
  list(APPEND libraries hullwalk_c)
endif()
install(TARGETS ${libraries} EXPORT hullwalk-engine INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/ TYPE INCLUDE)
install(EXPORT hullwalk-engine NAMESPACE hullwalk:: DESTINATION ${HULLWALK_CMAKE_DESTINATION})

configure_file(hullwalk-config.cmake.in hullwalk-config.cmake @ONLY)
write_basic_package_version_file(hullwalk-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hullwalk-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/hullwalk-config-version.cmake
        DESTINATION ${HULLWALK_CMAKE_DESTINATION})

function(install_pkg_config name language libs)
  file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(hullwalk.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
install_pkg_config(hullwalk C++20 "-lhullwalk_engine ${CMAKE_THREAD_LIBS_INIT}")
if(TARGET hullwalk_c)
  install_pkg_config(hullwalk-c C -lhullwalk)
endif()
