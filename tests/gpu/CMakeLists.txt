sconce_add_suite(export)
sconce_add_suite(verify)

if(NOT SCONCE_GLES)
  return()
endif()
if(NOT TARGET sconce_gles)
  message(FATAL_ERROR "The tests need EGL and OpenGL ES 2; -DSCONCE_GLES=OFF leaves those out")
endif()

sconce_add_suite(drivers)
sconce_add_suite(page)
sconce_add_suite(mistakes broken_port.c)
target_link_libraries(test_gpu_mistakes PRIVATE sconce_gles)
sconce_add_suite(shadows ../support/random_shapes.c)
target_link_libraries(test_gpu_shadows PRIVATE sconce_gles)
# Mesa keeps memory to the end, after it has been unloaded.
set_tests_properties(gpu/drivers gpu/mistakes gpu/shadows
  PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
