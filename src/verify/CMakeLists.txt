target_sources(sconce_objects PRIVATE calibration.c compare.c fixes.c ignore.c outcome.c palette.c probe.c remarks.c
  verification.c verify.c work.c
  vouch/blame.c vouch/each_light.c vouch/evidence.c vouch/judged_pixels.c vouch/light_evidence.c
  vouch/light_samples.c vouch/edge_steps.c vouch/penumbras.c vouch/shadow_leeway.c vouch/sharpness.c
  vouch/strength.c vouch/unjudged.c vouch/weigh.c
  ranges/batch.c ranges/coverage.c ranges/diffuse.c ranges/drawing.c ranges/light.c
  ranges/noise.c ranges/pixel.c ranges/profiles.c ranges/reference.c ranges/sieve.c
  ranges/smaller_buffer.c ranges/tally.c ranges/texels.c)
sconce_add_per_isa(ranges/quirky_lights.c ranges/round_run.c)
sconce_add_per_vector_isa(ranges/batch_kernel.c)
add_subdirectory(diagnosis)
