target_sources(sconce_objects PRIVATE causes.c diagnosis.c dither.c fit.c light_cap.c missing.c
  mistake.c search.c)
