target_sources(sconce_objects PRIVATE
  archive.c coding.c defaults.c error.c file.c frame_check.c game.c geometry.c image.c layers.c
  light_fields.c memory.c options.c pool.c progress.c sha256.c)
