target_sources(sconce_objects PRIVATE
  corridors.c diffuse_read.c document.c emit.c emit_occluders.c exported.c field.c folder.c grid.c
  layer_read.c light_read.c load.c loader.c named_files.c occluder_read.c pictures.c recipe.c
  sample.c save.c scene_file.c textures.c
  tileset.c track.c track_read.c verify_read.c window.c write.c)

if(SCONCE_TILED)
  target_sources(sconce_objects PRIVATE
    tiled/cells.c tiled/map.c tiled/map_light.c tiled/object.c tiled/object_layer.c
    tiled/object_occluders.c tiled/outline.c tiled/properties.c tiled/style.c
    tiled/tile_layer.c tiled/tilesets.c tiled/tmx.c tiled/xml.c)
else()
  target_sources(sconce_objects PRIVATE tiled/disabled.c)
endif()
