# Needs only the renderer, so that a cross build can hold the goldens too.
sconce_add_program(test_thaw thaw.c)
target_link_libraries(test_thaw PRIVATE sconce)

if(NOT SCONCE_RENDERER_ONLY)
  sconce_add_program(test_freeze freeze.c)
  target_link_libraries(test_freeze PRIVATE sconce)
  sconce_add_suite(games)
  if(SCONCE_TILED) # some of the scenes are maps
    sconce_add_suite(shipped)
  endif()
endif()
