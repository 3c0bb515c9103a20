sconce_add_node_suite(links)
sconce_add_node_suite(pixel)
