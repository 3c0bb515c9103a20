sconce_add_suite(twin ../support/random_frame.c)
sconce_add_suite(byte_color)
