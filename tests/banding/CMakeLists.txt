sconce_add_suite(command)
sconce_add_suite(figures)
sconce_add_suite(model)

if(SCONCE_GLES)
  sconce_add_suite(capture)
endif()
