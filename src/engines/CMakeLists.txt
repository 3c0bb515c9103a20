# The exporters, as users get them: one file for each engine.
set(exporters ${CMAKE_CURRENT_SOURCE_DIR}/sconce-node.mjs)
set(godot_parts godot/main.gd godot/folder.gd godot/stage.gd godot/passes.gd godot/frame.gd)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${godot_parts}
  folder.js sconce-phaser.js sconce-pixi.js)

function(add_exporter name text)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name} CONTENT "@text@" @ONLY)
  set(exporters ${exporters} ${CMAKE_CURRENT_BINARY_DIR}/${name} PARENT_SCOPE)
endfunction()

# Godot's parts follow one another.
set(script "")
foreach(part IN LISTS godot_parts)
  file(READ ${part} text)
  string(APPEND script "${text}\n\n")
endforeach()
string(STRIP "${script}" script)
add_exporter(sconce.gd "${script}\n")

set(script "")
foreach(part main folder changes notes things shading stage simplifier shadows studio hidden kinds
    probes layers normals highlights light_only lights frame)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS godot4/${part}.gd)
  file(READ godot4/${part}.gd text)
  string(APPEND script "${text}\n\n")
endforeach()
string(STRIP "${script}" script)
add_exporter(sconce4.gd "${script}\n")

# LÖVE's has its parts after its opening comment, each as a module that `require` then finds.
file(READ love/sconce.lua text)
string(REGEX MATCH "^(--[^\n]*\n)+" opening "${text}")
set(script "${opening}\n")
file(GLOB love_parts CONFIGURE_DEPENDS love/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${love_parts})
list(FILTER love_parts EXCLUDE REGEX "/sconce.lua$")
foreach(file IN LISTS love_parts)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} part)
  string(APPEND script "package.preload[\"sconce.${name}\"] = function()\n${part}end\n\n")
endforeach()
string(REPLACE "${opening}" "${script}" text "${text}")
add_exporter(sconce.lua "${text}")

# Those for a browser take folder.js in the place of its import.
file(READ folder.js shared)
string(REPLACE "\nexport " "\n" shared "${shared}")
foreach(name sconce-phaser.js sconce-pixi.js)
  file(READ ${name} text)
  string(REGEX MATCH "import [^\n]* from \"./folder.js\";\n" import "${text}")
  string(REPLACE "${import}" "\n${shared}" text "${text}")
  add_exporter(${name} "${text}")
endforeach()

if(SCONCE_INSTALL)
  install(FILES ${exporters} DESTINATION ${CMAKE_INSTALL_DATADIR}/sconce/engines)
endif()
set(SCONCE_EXPORTERS ${exporters} PARENT_SCOPE)
