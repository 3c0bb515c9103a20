target_sources(sconce_objects PRIVATE bins.c prepared.c quad.c)
