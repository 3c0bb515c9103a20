sconce_add_suite(null)
