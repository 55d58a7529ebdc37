include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_custom_command(
  OUTPUT summbv.1.gz
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:summbv_tool> > summbv.1
  COMMAND gzip -9nf summbv.1
  DEPENDS summbv_tool manual.sh
  VERBATIM)
# All that is installed.
add_custom_target(summbv_product ALL DEPENDS summbv.1.gz summbv_tool summbv_shared)

install(TARGETS summbv_tool summbv_shared EXPORT summbv INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/summbv TYPE INCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/summbv.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME summbv)

# Until 1.0, a minor version may change the API.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/summbv)
write_basic_package_version_file(summbvConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT summbv NAMESPACE summbv:: FILE summbvTargets.cmake DESTINATION ${package_folder})
install(FILES summbvConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/summbvConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/summbvTests.cmake
        DESTINATION ${package_folder})

# In the checkout's layout, so that their links hold.
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(FILES copyright TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC USE_SOURCE_PERMISSIONS)

# The notices of the libraries that are linked in. Boost's licence asks for none.
foreach(package llvm-19-dev libblas-dev liblinear-dev libpugixml-dev libyaml-cpp-dev rapidjson-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The summbv authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "symbolic executor for C")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"summbv proves that a summary or a rewrite does what a C function does, finds
the faults of C programs, and checks other verifiers' witnesses. This package
has the command, the C++ library and the CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The programs that summbv reads include libc's headers, for both data models.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev, libc6-dev-i386")
# For --replay.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-19, libclang-rt-19-dev, gcc-multilib")
include(CPack)
