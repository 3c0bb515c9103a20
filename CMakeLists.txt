cmake_minimum_required(VERSION 3.21)

file(STRINGS include/sconce/base.h version_line REGEX "define SCONCE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(sconce VERSION ${version} DESCRIPTION "The CPU reference for 2D deferred lighting"
  LANGUAGES C)

if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL MSVC)
  message(FATAL_ERROR "Sconce cannot be built with MSVC or its headers. Use clang or gcc for MinGW, "
    "from llvm-mingw or MSYS2, with -DBUILD_SHARED_LIBS=ON. A program built with MSVC can use that "
    "DLL: see \"Windows\" in docs/reference/building.md.")
endif()

# Raise this whenever the layout of a public struct changes.
set(SCONCE_SOVERSION 2)

include(CMakeDependentOption)
option(SCONCE_RENDERER_ONLY "Build only what works on frames in memory; needs only SIMDe" OFF)
cmake_dependent_option(SCONCE_TILED "Read Tiled maps" ON "NOT SCONCE_RENDERER_ONLY" OFF)
cmake_dependent_option(SCONCE_GLES "Build sconce-gles if EGL is found" ON
  "NOT SCONCE_RENDERER_ONLY;NOT WIN32" OFF)
option(SCONCE_TESTS "Build the tests and benchmarks" OFF)
option(SCONCE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
set(commands_are_expected OFF)
if(PROJECT_IS_TOP_LEVEL OR SCONCE_INSTALL)
  set(commands_are_expected ON)
endif()
cmake_dependent_option(SCONCE_COMMANDS "Build the commands even if no target needs them"
  ${commands_are_expected} "NOT SCONCE_TESTS" ON)
option(SCONCE_WERROR "Treat warnings as errors" OFF)
option(SCONCE_PORTABLE_SIMD "Build the vector kernels on SIMDe's plain C fallback" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
include(cmake/VerifyTest.cmake)

if(SCONCE_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SCONCE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(TARGET sconce_gles)
    add_subdirectory(bench)
  endif()
endif()
