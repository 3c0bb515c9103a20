sconce_add_suite(twin ../support/random_frame.c ../support/random_shapes.c)
sconce_add_suite(byte_color)
