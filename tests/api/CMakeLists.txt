sconce_add_suite(null)
sconce_add_suite(progress)
