# Finds the system's packages, which scripts/packages lists by their Debian names, and fetches what
# is missing. FETCHCONTENT_SOURCE_DIR_NAME goes before both.
#   SCONCE_SIMDE_INCLUDE, SCONCE_STB_INCLUDE   the folders of the two header libraries
#   SCONCE_LIBRARIES                           what the library links
#   SCONCE_TOOL_LIBRARIES                      what the code outside it links
#   SCONCE_MODULES, SCONCE_FETCHED             the pkg-config modules, and the targets that we build

include(cmake/Fetch.cmake)

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

function(sconce_find_headers name header licence)
  string(TOUPPER ${name} NAME)
  find_path(SCONCE_${NAME}_DIR ${header} PATH_SUFFIXES ${name})
  if(FETCHCONTENT_SOURCE_DIR_${NAME} OR NOT SCONCE_${NAME}_DIR)
    sconce_fetch(${name} ${licence})
  elseif(name STREQUAL simde AND CMAKE_CROSSCOMPILING)
    # A cross compiler must not see the host's other headers, which may lie beside it.
    set(source ${PROJECT_BINARY_DIR}/simde)
    file(MAKE_DIRECTORY ${source})
    file(CREATE_LINK ${SCONCE_SIMDE_DIR}/simde ${source}/simde SYMBOLIC)
  else()
    set(source ${SCONCE_${NAME}_DIR})
  endif()
  set(SCONCE_${NAME}_INCLUDE ${source} PARENT_SCOPE)
endfunction()

# Sets NAME_library to a target.
macro(sconce_find_module name)
  string(TOUPPER ${name} NAME)
  set(Sconce_${name}_FOUND FALSE)
  if(PKG_CONFIG_FOUND AND NOT FETCHCONTENT_SOURCE_DIR_${NAME})
    unset(Sconce_${name}_FOUND)
    pkg_check_modules(Sconce_${name} IMPORTED_TARGET GLOBAL ${name})
  endif()
  if(Sconce_${name}_FOUND)
    set(${name}_library PkgConfig::Sconce_${name})
    list(APPEND SCONCE_MODULES ${name})
  else()
    cmake_language(CALL sconce_build_${name})
    set(${name}_library sconce_${name})
    list(APPEND SCONCE_FETCHED sconce_${name})
  endif()
  list(APPEND SCONCE_LIBRARIES ${${name}_library})
endmacro()

foreach(list LIBRARIES TOOL_LIBRARIES MODULES FETCHED)
  set(SCONCE_${list} "")
endforeach()

sconce_find_headers(simde simde/x86/avx2.h COPYING)
if(SCONCE_RENDERER_ONLY)
  return()
endif()

find_package(PkgConfig)
sconce_find_headers(stb stb_image.h LICENSE)
sconce_find_module(jansson)
sconce_find_module(libdeflate)

# libb64 has no pkg-config file.
find_path(SCONCE_B64_DIR b64/cdecode.h)
find_library(SCONCE_B64 b64)
if(SCONCE_B64 AND SCONCE_B64_DIR AND NOT FETCHCONTENT_SOURCE_DIR_B64)
  add_library(sconce_b64 INTERFACE)
  set_target_properties(sconce_b64 PROPERTIES EXPORT_NAME b64)
  target_include_directories(sconce_b64 SYSTEM INTERFACE $<BUILD_INTERFACE:${SCONCE_B64_DIR}>)
  target_link_libraries(sconce_b64 INTERFACE ${SCONCE_B64})
else()
  sconce_build_b64()
  list(APPEND SCONCE_FETCHED sconce_b64)
endif()
set(SCONCE_TOOL_LIBRARIES ${jansson_library} ${libdeflate_library} sconce_b64)

if(SCONCE_TILED)
  sconce_find_module(expat)
  sconce_find_module(libzstd)
  list(APPEND SCONCE_LIBRARIES sconce_b64)
endif()

if(SCONCE_GLES AND PKG_CONFIG_FOUND)
  pkg_check_modules(SconceGles IMPORTED_TARGET GLOBAL egl glesv2)
endif()
