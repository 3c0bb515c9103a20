# What all of the project's targets share.

function(sconce_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  # macOS would otherwise hide all that POSIX 2008 lacks, such as the number of cores.
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 $<$<BOOL:${APPLE}>:_DARWIN_C_SOURCE>)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  # The first two keep the picture the same everywhere, whatever flags a parent project sets.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wundef -Wvla
    # Whole constants are enums here, which C converts as it does any int. Only C++ deprecates that.
    $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
    # MinGW checks formats by C89's rules, and its isnan and isinf warn of a branch not taken.
    $<IF:$<BOOL:${MINGW}>,-Wno-format$<SEMICOLON>-Wno-float-conversion,-Wformat=2>
    $<$<BOOL:${SCONCE_WERROR}>:-Werror>
    $<$<CONFIG:>:-O3>) # a parent project that names no build type
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # gcc spills AVX registers as if the stack were aligned for them, and on Windows it is not.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

function(sconce_add_program target)
  add_executable(${target} ${ARGN})
  sconce_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# Lets the target's sources embed text files. For page.js:
#   static const char script[] = {
#   #include "page.js.inc"
#   };
function(sconce_embed target)
  set(folder ${PROJECT_BINARY_DIR}/embedded/${target})
  target_include_directories(${target} PRIVATE ${folder})
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "${characters}0\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
endfunction()
