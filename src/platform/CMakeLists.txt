target_sources(sconce_objects PRIVATE files.c parallel.c text.c)
