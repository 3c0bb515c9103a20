target_sources(sconce_objects PRIVATE light.c)
