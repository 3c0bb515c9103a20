# Lists the DLL's exports from the headers' SCONCE_API marks. With no dllexport or dllimport, the
# same objects serve the archive and the DLL, and a program defines nothing to choose between them.

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/sconce/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
if(SCONCE_RENDERER_ONLY)
  list(FILTER headers EXCLUDE REGEX "/(file|scene)\\.h$")
endif()

set(exports "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nSCONCE_API[^(;]+" declarations "${text}")
  list(TRANSFORM declarations REPLACE "^.*[ *\n](sconce_[a-z0-9_]+)$" "  \\1\n")
  string(APPEND exports ${declarations})
endforeach()

set(def_file ${PROJECT_BINARY_DIR}/sconce.def)
file(CONFIGURE OUTPUT ${def_file} CONTENT "LIBRARY sconce.dll\nEXPORTS\n${exports}")
target_sources(sconce PRIVATE ${def_file})
set_target_properties(sconce PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
