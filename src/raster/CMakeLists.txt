target_sources(sconce_objects PRIVATE light_plan.c model.c quad_passes.c render.c scalar.c
  trace.c fast/columns/plan.c fast/rings/plan.c)
sconce_add_per_vector_isa(vector_kernels.c)
