target_sources(sconce_objects PRIVATE blank.c candidates.c diagnosis.c fit.c difference.c guess.c leftovers.c light_map.c mistake.c
  proof.c readings.c samples.c search.c sketch.c sketch_edges.c sketch_light.c sketch_memo.c work.c
  causes/brightness.c causes/buffers.c causes/caps.c causes/colors.c causes/falloff.c
  causes/layers.c causes/missing.c causes/order.c causes/orientation.c causes/placement.c causes/shadows.c causes/surfaces.c
  causes/noise.c causes/normals.c causes/other_maps.c causes/quad_faults.c
  causes/extra_light.c causes/polar_map.c causes/shadow_edges.c causes/wrong_light.c)
