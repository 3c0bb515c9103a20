target_sources(sconce_objects PRIVATE edges.c formula.c light.c shadow.c shadow_search.c
  formula_range.c shadow_range.c)
