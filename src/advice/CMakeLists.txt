target_sources(sconce_objects PRIVATE game_bands.c game_frame.c light_costs.c light_effect.c
  light_picture.c light_quad.c lit_layer.c remedies.c staircases.c)
