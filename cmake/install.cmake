# What `cmake --install` and CPack put on a system.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data_dir "${CMAKE_INSTALL_DATADIR}")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/skybake")

# Libraries from outside the system's folders, as in a conda environment, must still be found.
set_target_properties(skybake PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS skybake EXPORT skybake-targets)
install(EXPORT skybake-targets NAMESPACE skybake:: DESTINATION "${package_dir}")
write_basic_package_version_file(skybake-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY packaging/cmake/ DESTINATION "${package_dir}")
install(FILES "${PROJECT_BINARY_DIR}/skybake-config-version.cmake" DESTINATION "${package_dir}")

# The program describes itself, so the man page and the schema cannot fall behind it.
set(man_page "${PROJECT_BINARY_DIR}/skybake.1")
set(schema "${PROJECT_BINARY_DIR}/skybake.schema.json")
install(CODE "
  file(REMOVE [[${man_page}.gz]] [[${schema}]])
  execute_process(COMMAND [[$<TARGET_FILE:skybake>]] manual COMMAND gzip -9 --no-name
    OUTPUT_FILE [[${man_page}.gz]] COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND [[$<TARGET_FILE:skybake>]] schema
    OUTPUT_FILE [[${schema}]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${man_page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${schema}" DESTINATION "${data_dir}/skybake")

install(FILES packaging/completion/skybake.bash RENAME skybake
  DESTINATION "${data_dir}/bash-completion/completions")
install(FILES packaging/completion/skybake.fish DESTINATION "${data_dir}/fish/vendor_completions.d")
# Debian's zsh looks for packages' completions in a folder of its own.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  cmake_path(APPEND CMAKE_INSTALL_PREFIX [[${data_dir}]] zsh \${folder} OUTPUT_VARIABLE folder)
  file(INSTALL [[${PROJECT_SOURCE_DIR}/packaging/completion/_skybake]] DESTINATION \"\${folder}\")")

install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The skybake developers")
set(CPACK_PACKAGE_DESCRIPTION "Renders layered, animated skies from JSON presets to frames, videos,
cube maps and panoramas, with no display and no GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is opened at run time: EGL, its driver, and the star catalogue.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, xplanet")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
