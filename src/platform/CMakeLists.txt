if(WIN32)
  set(system windows)
  set(sources windows/native.c)
else()
  set(system posix)
  set(sources)
endif()
list(APPEND sources files.c parallel.c text.c ${system}/files.c ${system}/process.c)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(SCONCE_PLATFORM_SOURCES ${sources} CACHE INTERNAL "")
target_sources(sconce_objects PRIVATE ${sources})

# For the commands. A shared library hides its own copy of the rest.
add_library(sconce_program STATIC EXCLUDE_FROM_ALL folders.c options.c ${system}/child.c
  ${system}/folders.c ${system}/program.c)
sconce_configure(sconce_program)
target_link_libraries(sconce_program PUBLIC sconce Threads::Threads)
if(BUILD_SHARED_LIBS)
  target_sources(sconce_program PRIVATE ${sources})
endif()
if(WIN32) # it starts at wmain, with as much stack as on Linux
  target_link_options(sconce_program INTERFACE -municode LINKER:--stack,8388608)
endif()
