target_sources(sconce_objects PRIVATE
  advice.c bands.c buffers.c capture.c capture_edges.c distinct.c faults.c levels.c lights.c lone_layer.c likeness.c
  measure.c measured_frame.c size.c speckle.c sweep.c walk.c)
sconce_add_per_isa(vector/loops.c)
