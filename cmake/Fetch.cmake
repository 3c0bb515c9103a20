# Fetches a dependency of sources.txt and builds the part of it that we call. Their own builds are
# not used: two have no CMake, and the others would add programs, tests and install rules to ours.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

set(SCONCE_POOL "" CACHE STRING "A copy of Debian's pool, in place of the one in cmake/sources.txt")
if(NOT SCONCE_POOL)
  file(STRINGS ${PROJECT_SOURCE_DIR}/cmake/sources.txt SCONCE_POOL REGEX "^pool ")
  string(REGEX REPLACE "^pool " "" SCONCE_POOL "${SCONCE_POOL}")
endif()

# Sets `source` to the unpacked folder, and keeps its licence to be installed.
macro(sconce_fetch name licence)
  file(STRINGS ${PROJECT_SOURCE_DIR}/cmake/sources.txt pin REGEX "^${name} ")
  string(REPLACE " " ";" pin "${pin}")
  list(GET pin 2 path)
  list(GET pin 3 hash)
  FetchContent_Declare(${name} URL ${SCONCE_POOL}/${path} URL_HASH SHA256=${hash}
    SOURCE_SUBDIR no-such-folder)
  FetchContent_MakeAvailable(${name})
  set(source ${${name}_SOURCE_DIR})
  configure_file(${source}/${licence} ${PROJECT_BINARY_DIR}/licences/${name}.txt COPYONLY)
endmacro()

# The static library sconce_NAME, from the files of `source` that match some patterns. It also sees
# the headers that are written to `generated`.
macro(sconce_add_fetched name headers)
  set(patterns ${ARGN})
  list(TRANSFORM patterns PREPEND ${source}/)
  file(GLOB files ${patterns})
  set(generated ${PROJECT_BINARY_DIR}/generated/${name})
  add_library(sconce_${name} STATIC ${files})
  set_target_properties(sconce_${name} PROPERTIES EXPORT_NAME ${name}
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(sconce_${name} PRIVATE -w -O2)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU) # as Targets.cmake does for our own
    target_compile_options(sconce_${name} PRIVATE -Wa,-muse-unaligned-vector-move)
    target_compile_definitions(sconce_${name} PRIVATE __USE_MINGW_ANSI_STDIO=1)
  endif()
  target_include_directories(sconce_${name} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${source}/${headers}> $<BUILD_INTERFACE:${generated}>)
endmacro()

function(sconce_build_jansson)
  sconce_fetch(jansson LICENSE)
  sconce_add_fetched(jansson src src/*.c)
  set(json_inline inline)
  foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
  endforeach()
  configure_file(${source}/src/jansson_config.h.in ${generated}/jansson_config.h @ONLY)
  file(CONFIGURE OUTPUT ${generated}/jansson_private_config.h CONTENT "")
  target_compile_definitions(sconce_jansson PRIVATE HAVE_ATOMIC_BUILTINS HAVE_STDINT_H
    HAVE_UNISTD_H HAVE_FCNTL_H HAVE_OPEN HAVE_CLOSE HAVE_READ HAVE_GETPID
    USE_URANDOM USE_WINDOWS_CRYPTOAPI $<$<NOT:$<BOOL:${WIN32}>>:HAVE_SCHED_H$<SEMICOLON>HAVE_SCHED_YIELD>)
endfunction()

function(sconce_build_libdeflate)
  sconce_fetch(libdeflate COPYING)
  sconce_add_fetched(libdeflate . lib/*.c lib/*/*.c)
endfunction()

function(sconce_build_expat)
  sconce_fetch(expat expat/COPYING)
  set(entropy dev_urandom)
  if(WIN32)
    set(entropy rand_s)
  endif()
  sconce_add_fetched(expat expat/lib expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
    expat/lib/xcs.c expat/lib/random_${entropy}.c)
  file(CONFIGURE OUTPUT ${generated}/expat_config.h CONTENT "")
  target_compile_definitions(sconce_expat PUBLIC XML_STATIC PRIVATE
    BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_GE=1 XML_NS
    $<$<NOT:$<BOOL:${WIN32}>>:XML_DEV_URANDOM>)
endfunction()

function(sconce_build_libzstd)
  sconce_fetch(libzstd LICENSE)
  sconce_add_fetched(libzstd lib lib/common/*.c lib/decompress/*.c)
  if(SCONCE_TESTS AND NOT CMAKE_CROSSCOMPILING) # they make maps to read
    file(GLOB compressor ${source}/lib/compress/*.c)
    target_sources(sconce_libzstd PRIVATE ${compressor})
  endif()
  target_compile_definitions(sconce_libzstd PRIVATE
    ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=)
endfunction()

function(sconce_build_b64)
  sconce_fetch(b64 LICENSE)
  sconce_add_fetched(b64 include src/*.c)
  target_compile_options(sconce_b64 PRIVATE -fsigned-char)
endfunction()
