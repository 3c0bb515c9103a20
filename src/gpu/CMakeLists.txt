target_sources(sconce_objects PRIVATE batches.c builder.c lights.c passes.c shaders.c sprites.c)
sconce_embed(sconce_objects shaders/composite.frag shaders/composite.vert shaders/copy.frag
  shaders/dither.frag shaders/dither.vert shaders/light.frag shaders/quad.vert shaders/sprite.frag)
