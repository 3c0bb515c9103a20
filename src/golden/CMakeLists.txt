target_sources(sconce_objects PRIVATE changes.c check.c held.c layer_pairs.c light_changes.c
  lighting.c load.c match.c other_changes.c showing.c snapshot.c text.c update.c)
