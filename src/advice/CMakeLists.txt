target_sources(sconce_objects PRIVATE game_frame.c light_costs.c light_effect.c light_quad.c)
