sconce_add_suite(bands)
sconce_add_suite(lights ../support/random_frame.c ../support/random_layers.c
  ../support/random_shapes.c)
