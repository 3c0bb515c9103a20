target_sources(sconce_objects PRIVATE batches.c builder.c composite.c cover.c
  formula_glsl.c light_inputs.c light_mesh.c
  light_shader.c lights.c
  passes.c shaders.c shadows.c sprites.c volume.c)
sconce_embed(sconce_objects shaders/composite.frag shaders/composite.vert shaders/copy.frag
  shaders/quad.vert shaders/sprite.frag
  shaders/composite.glsl shaders/formula.glsl shaders/parts.glsl shaders/shadow.glsl)
