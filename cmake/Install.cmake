# The install rules and the packages. Nothing installed names the prefix, so it can be moved.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sconce)
get_target_property(library_type sconce TYPE)
string(COMPARE EQUAL ${library_type} STATIC_LIBRARY SCONCE_STATIC)

install(TARGETS sconce EXPORT sconce)
install(DIRECTORY include/sconce TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences TYPE DOC OPTIONAL) # of what was fetched

# What a program needs beside the archive.
set(archives)
if(SCONCE_STATIC)
  foreach(library IN LISTS SCONCE_LIBRARIES)
    if(NOT library MATCHES "^PkgConfig::")
      install(TARGETS ${library} EXPORT sconce)
    endif()
    if(library IN_LIST SCONCE_FETCHED)
      string(APPEND archives "-l${library} ")
    elseif(library STREQUAL sconce_b64)
      string(APPEND archives "-lb64 ")
    endif()
  endforeach()
endif()

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(own_folder $ORIGIN)
if(APPLE)
  set(own_folder @loader_path)
endif()
set(programs)
foreach(program sconce_cli sconce-gles)
  if(SCONCE_COMMANDS AND TARGET ${program})
    list(APPEND programs ${program})
    install(TARGETS ${program} EXPORT sconce)
    if(NOT SCONCE_STATIC)
      set_target_properties(${program} PROPERTIES INSTALL_RPATH "${own_folder}/${bin_to_lib}")
    endif()
  endif()
endforeach()

if(programs AND NOT CMAKE_CROSSCOMPILING)
  list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
  add_custom_command(OUTPUT sconce.1 VERBATIM DEPENDS ${programs} cmake/ManPage.cmake
    COMMAND ${CMAKE_COMMAND} "-DPROGRAMS=${program_files}" -DVERSION=${PROJECT_VERSION}
      -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
  add_custom_target(sconce_man_page ALL DEPENDS sconce.1)
  install(FILES ${PROJECT_BINARY_DIR}/sconce.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# --- find_package ---

install(EXPORT sconce NAMESPACE sconce:: FILE sconceTargets.cmake DESTINATION ${package_dir})
configure_file(cmake/sconceConfig.cmake.in sconceConfig.cmake @ONLY)
write_basic_package_version_file(sconceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/sconceConfig.cmake cmake/VerifyTest.cmake
  ${PROJECT_BINARY_DIR}/sconceConfigVersion.cmake DESTINATION ${package_dir})

# --- pkg-config ---

set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_requires)
set(pc_libs)
if(SCONCE_STATIC) # there is no shared library beside it, so nobody should need --static
  list(JOIN SCONCE_MODULES ", " pc_requires)
  string(JOIN " " pc_libs ${archives}-lm ${CMAKE_THREAD_LIBS_INIT})
endif()
configure_file(cmake/sconce.pc.in sconce.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sconce.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# --- The zip and the .deb ---

if(PROJECT_IS_TOP_LEVEL AND WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_SYSTEM_NAME windows-x86_64)
  set(CPACK_STRIP_FILES ON)
  install(DIRECTORY scenes TYPE DOC)
  if(NOT SCONCE_STATIC) # from which any toolchain can make its own import library
    install(FILES ${PROJECT_BINARY_DIR}/sconce.def TYPE LIB)
  endif()
  include(CPack)
elseif(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Sconce project")
  set(CPACK_PACKAGE_DESCRIPTION
    "Draws golden images of 2D lighting, judges a GPU's pictures and measures banding.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(SCONCE_STATIC AND SCONCE_MODULES) # what a program needs to link the archive
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "pkg-config, libjansson-dev, libdeflate-dev")
    if(SCONCE_TILED)
      string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libexpat1-dev, libzstd-dev, libb64-dev")
    endif()
  endif()
  if(TARGET sconce-gles)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri")
  endif()
  include(CPack)
endif()
