# A toolchain file for Apple Silicon, with the `zig` on the PATH, which carries macOS's headers.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(SCONCE_ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${SCONCE_ZIG} cc -target aarch64-macos.11.0)
set(CMAKE_C_FLAGS_INIT -fno-sanitize=undefined) # zig turns it on where nothing is optimised
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/macos-rules.cmake)

# There is no install_name_tool to change a program's search path as it is installed.
set(CMAKE_INSTALL_NAME_TOOL false)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
