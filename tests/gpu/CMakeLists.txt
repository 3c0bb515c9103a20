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
set(trials broken_port.c level.c light_plants.c plants.c strangers.c surface_plants.c trial.c)
sconce_add_suite(mistakes ${trials})
target_link_libraries(test_gpu_mistakes PRIVATE sconce_gles)
sconce_add_suite(surfaces ${trials})
target_link_libraries(test_gpu_surfaces PRIVATE sconce_gles)
sconce_add_suite(unknown ${trials})
target_link_libraries(test_gpu_unknown PRIVATE sconce_gles)
# The long run, which is no test; see docs/internals/verify.md.
add_executable(long_run long_run.c ${trials})
sconce_configure(long_run)
target_include_directories(long_run PRIVATE ..)
target_link_libraries(long_run PRIVATE sconce_objects sconce_gles ${SCONCE_LIBRARIES})
sconce_add_suite(shadows ../support/random_shapes.c)
target_link_libraries(test_gpu_shadows PRIVATE sconce_gles)
# Mesa keeps memory to the end, after it has been unloaded.
set_tests_properties(gpu/drivers gpu/mistakes gpu/shadows gpu/unknown gpu/surfaces
  PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
