add_library(sconce_report STATIC banding_capture.c banding_game.c banding_json.c banding_page.c banding_words.c
  bands_page.c checksum.c difference.c export.c export_passes.c json.c lights.c lights_advice.c
  page.c trace.c verdict.c verdict_page.c verdict_pictures.c)
target_sources(sconce_report PRIVATE golden.c junit.c)
sconce_configure(sconce_report)
sconce_embed(sconce_report banding.html banding.js bands.html bands.js lights.html lights.js
  page.css page.js verdict.html verdict.js verdict_viewer.js verdict_index.html verdict_index.js
  golden.html golden.js webgl.html webgl.js)
target_link_libraries(sconce_report PUBLIC sconce ${SCONCE_TOOL_LIBRARIES} m)
