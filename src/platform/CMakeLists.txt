target_sources(sconce_objects PRIVATE files.c text.c)
