# The part of macos.cmake that must come after CMake's own rules for macOS.
set(CMAKE_C_CREATE_STATIC_LIBRARY "\"${SCONCE_ZIG}\" ar --format=darwin rcs <TARGET> <OBJECTS>")
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,) # CMake sets this only when it runs on a Mac
