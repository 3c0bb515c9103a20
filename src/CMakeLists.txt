# The library's objects stand apart so that tests can reach what a shared library hides.
add_library(sconce_objects OBJECT)
sconce_configure(sconce_objects)
target_include_directories(sconce_objects SYSTEM PUBLIC ${SCONCE_SIMDE_INCLUDE})
target_link_libraries(sconce_objects PUBLIC Threads::Threads m)

add_library(sconce $<TARGET_OBJECTS:sconce_objects>)
add_library(sconce::sconce ALIAS sconce)
set_target_properties(sconce PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${SCONCE_SOVERSION})
target_include_directories(sconce INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(sconce PRIVATE Threads::Threads m)

if(WIN32 AND BUILD_SHARED_LIBS)
  include(${PROJECT_SOURCE_DIR}/cmake/Exports.cmake)
endif()

add_subdirectory(platform)
include(simd/Isas.cmake)
add_subdirectory(core)
add_subdirectory(light)
add_subdirectory(prepare)
add_subdirectory(raster)
add_subdirectory(verify)
add_subdirectory(banding)
add_subdirectory(gpu)

if(NOT SCONCE_RENDERER_ONLY)
  target_link_libraries(sconce_objects PUBLIC ${SCONCE_LIBRARIES})
  target_link_libraries(sconce PRIVATE ${SCONCE_LIBRARIES})
  add_subdirectory(image)
  add_subdirectory(scene)

  # Outside the library.
  add_subdirectory(report)
  if(TARGET PkgConfig::SconceGles)
    add_subdirectory(gles)
  endif()
  add_subdirectory(engines)
  add_subdirectory(cli)
  if(EMSCRIPTEN OR SCONCE_TESTS)
    add_subdirectory(web)
  endif()
endif()
