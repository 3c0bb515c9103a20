target_sources(sconce_objects PRIVATE edges.c formula.c light.c shadow.c twin.c)
