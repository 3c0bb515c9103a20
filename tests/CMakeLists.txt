if(WIN32) # The suites stay on Linux, and run this build's command under Wine.
  add_subdirectory(raster)
  add_subdirectory(windows)
  return()
endif()
if(SCONCE_RENDERER_ONLY)
  add_subdirectory(golden)
  add_subdirectory(raster)
  return()
endif()

pkg_check_modules(Check REQUIRED IMPORTED_TARGET check)

add_library(test_support STATIC support/command.c support/files.c support/main.c support/pixels.c)
sconce_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
# Check's macros are GNU C.
target_compile_options(test_support PUBLIC
  $<$<C_COMPILER_ID:Clang>:-Wno-gnu-zero-variadic-macro-arguments>)
target_link_libraries(test_support PUBLIC PkgConfig::Check ${SCONCE_LIBRARIES})

# A program from NAME.c, which defines add_tests, and from any further sources.
function(sconce_add_suite name)
  get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(target test_${area}_${name})
  add_executable(${target} ${name}.c ${ARGN})
  sconce_configure(${target})
  target_link_libraries(${target} PRIVATE sconce_objects test_support)
  add_test(NAME ${area}/${name} COMMAND ${target})
endfunction()

# Installs what package.json pins, where it is missing.
add_test(NAME node_modules COMMAND npm install --no-save --prefer-offline
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(node_modules PROPERTIES FIXTURES_SETUP node_modules LABELS node)

# NAME.js, which uses Node's test runner.
function(sconce_add_node_suite name)
  get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_test(NAME ${area}/${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.js)
  set_tests_properties(${area}/${name} PROPERTIES FIXTURES_REQUIRED node_modules LABELS node
    ENVIRONMENT SCONCE_BINARY_DIR=${PROJECT_BINARY_DIR})
endfunction()

add_subdirectory(advice)
add_subdirectory(api)
add_subdirectory(art)
add_subdirectory(banding)
add_subdirectory(cli)
add_subdirectory(golden)
add_subdirectory(gpu)
add_subdirectory(image)
add_subdirectory(install)
add_subdirectory(manual)
add_subdirectory(pages)
add_subdirectory(scarcity)
add_subdirectory(raster)
add_subdirectory(scene)
add_subdirectory(verify)
add_subdirectory(fuzz)
add_subdirectory(windows)
