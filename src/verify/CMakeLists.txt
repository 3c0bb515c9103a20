target_sources(sconce_objects PRIVATE compare.c evidence.c ignore.c probe.c remarks.c
  verification.c verify.c weigh.c
  ranges/composite.c ranges/coverage.c ranges/diffuse.c ranges/fragment.c ranges/light.c
  ranges/odd_lights.c ranges/profiles.c ranges/reference.c ranges/round_run.c ranges/sieve.c ranges/tally.c)
add_subdirectory(diagnosis)

# Their bounds hold whether or not a product is fused with a sum.
set_source_files_properties(ranges/odd_lights.c ranges/round_run.c TARGET_DIRECTORY sconce_objects
  PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
