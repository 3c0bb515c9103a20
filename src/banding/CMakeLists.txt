target_sources(sconce_objects PRIVATE
  bands.c levels.c lights.c measure.c residue.c sweep.c trial.c yardstick.c)
