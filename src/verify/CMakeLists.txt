target_sources(sconce_objects PRIVATE compare.c probe.c verify.c
  diagnosis/causes.c diagnosis/dither.c diagnosis/fit.c diagnosis/inquiry.c diagnosis/light_cap.c
  diagnosis/missing.c diagnosis/reading.c
  envelope/crack.c envelope/diffuse.c envelope/envelope.c envelope/grid.c envelope/judge.c
  envelope/light.c envelope/survey.c envelope/terms.c)
