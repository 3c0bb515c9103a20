# A toolchain file for Debian's mingw-w64. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-win32)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../tests/windows/wine)

# The Universal C Runtime, not msvcrt.dll: it is MSVC's too, and gives a thread its own locale.
set(CMAKE_C_FLAGS_INIT -D_UCRT)
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "\"-specs=${CMAKE_CURRENT_LIST_DIR}/ucrt.specs\"")
endforeach()
