target_sources(sconce_objects PRIVATE layers.c)
