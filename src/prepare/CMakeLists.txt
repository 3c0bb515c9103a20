target_sources(sconce_objects PRIVATE bins.c occluders.c prepared.c quad.c shapes.c work.c)
