target_sources(sconce_objects PRIVATE compare.c ignore.c outcome.c probe.c remarks.c
  verification.c verify.c
  vouch/blame.c vouch/each_light.c vouch/evidence.c vouch/judged_pixels.c vouch/light_evidence.c
  vouch/light_samples.c vouch/unjudged.c vouch/weigh.c
  ranges/composite.c ranges/coverage.c ranges/diffuse.c ranges/fragment.c ranges/light.c
  ranges/noise.c ranges/odd_lights.c ranges/profiles.c ranges/reference.c ranges/round_run.c
  ranges/sieve.c ranges/tally.c)
add_subdirectory(diagnosis)

# Their bounds hold whether or not a product is fused with a sum.
set_source_files_properties(ranges/odd_lights.c ranges/round_run.c TARGET_DIRECTORY sconce_objects
  PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
