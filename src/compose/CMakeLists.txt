target_sources(sconce_objects PRIVATE layers.c picture.c render.c timing.c trace.c)
sconce_add_per_isa(kernels.c)
