# Installs the libraries, the headers, the CMake package and the pkg-config file. The prefix can be moved later.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Sinew")
configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/SinewConfig.cmake.in" SinewConfig.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(SinewConfigVersion.cmake COMPATIBILITY SameMinorVersion)

file(RELATIVE_PATH pc_include_dir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN SINEW_SYSTEM_LIBRARIES " -l" pc_system_libraries)
configure_file("${CMAKE_CURRENT_LIST_DIR}/sinew.pc.in" sinew.pc @ONLY)

install(FILES include/sinew.h bindings/cpp/sinew.hpp TYPE INCLUDE)
install(FILES ${SINEW_LINK_FILES} TYPE LIB)
install(FILES ${SINEW_RUNTIME_FILES} TYPE BIN)
install(FILES "${PROJECT_BINARY_DIR}/sinew.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    "${PROJECT_BINARY_DIR}/SinewConfig.cmake"
    "${PROJECT_BINARY_DIR}/SinewConfigVersion.cmake"
    "${CMAKE_CURRENT_LIST_DIR}/SinewTargets.cmake"
    DESTINATION "${package_dir}")
