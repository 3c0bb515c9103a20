# The exporters, as users get them: one file for each engine.
set(exporters ${CMAKE_CURRENT_SOURCE_DIR}/sconce-node.mjs)
set(godot_parts main folder code stage occluders easel looks passes notes layers
  masks simplifier lights frame)
list(TRANSFORM godot_parts REPLACE "(.+)" "godot/\\1.gd")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${godot_parts})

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

# LÖVE's has its parts ahead of its first require, each as a module that `require` then finds.
file(READ love/sconce.lua text)
string(REGEX MATCH "\nlocal [A-Za-z]+ = require\\(\"sconce" first_require "${text}")
set(script "")
file(GLOB love_parts CONFIGURE_DEPENDS love/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${love_parts})
list(FILTER love_parts EXCLUDE REGEX "/sconce.lua$")
foreach(file IN LISTS love_parts)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} part)
  string(APPEND script "package.preload[\"sconce.${name}\"] = function()\n${part}end\n\n")
endforeach()
string(REPLACE "${first_require}" "\n${script}${first_require}" text "${text}")
add_exporter(sconce.lua "${text}")

# Those for a browser take their parts, in this order, in the place of their own imports.
set(phaser_parts folder.js phaser/versions.js phaser/lights.js phaser/screen.js phaser/shaders.js
  phaser/passes.js)
set(pixi_parts folder.js pixi/redrawn.js pixi/tree.js pixi/shapes.js pixi/pictures.js pixi/lights.js)
foreach(engine phaser pixi)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sconce-${engine}.js ${${engine}_parts})
  set(script "")
  foreach(part IN LISTS ${engine}_parts)
    file(READ ${part} text)
    string(REGEX REPLACE "\n(/[*][*] @)?import [^\n]*" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND script "\n${text}")
  endforeach()
  file(READ sconce-${engine}.js text)
  string(REGEX MATCH "(\nimport [^\n]* from \"[.]/[^\n]*)+" imports "${text}")
  string(REPLACE "${imports}" "\n${script}" text "${text}")
  string(REGEX REPLACE "import[(]\"[.]/[a-z]+.js\"[)][.]" "" text "${text}") # of types, in comments
  add_exporter(sconce-${engine}.js "${text}")
endforeach()

if(SCONCE_INSTALL)
  install(FILES ${exporters} DESTINATION ${CMAKE_INSTALL_DATADIR}/sconce/engines)
endif()
set(SCONCE_EXPORTERS ${exporters} PARENT_SCOPE)
