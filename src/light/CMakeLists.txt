target_sources(sconce_objects PRIVATE edges.c formula.c light.c shadow.c shadow_search.c
  formula_twin.c lookup_twin.c shadow_twin.c twin.c)
