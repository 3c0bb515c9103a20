# Turns a viewport into a frame's files, and leaves the game as it was.
class Frame:
	const OLDEST_VERSION := 0x030202  # the first whose shaders have MODULATE
	const NEWEST_MINOR_VERSION := 6
	const BRIGHTEST_LEVEL := 8.0

	var notes := Notes.new()
	var _stage: Stage
	var _options: Dictionary
	var _easel: Easel
	var _passes: Passes
	var _files := Files.new()
	var _masks: Masks
	var _capture: Image
	var _changes_drawn := 0

	func _init(viewport: Viewport, options: Dictionary) -> void:
		_stage = Stage.new(viewport)
		_options = options
		_easel = Easel.new(viewport)
		_passes = Passes.new(_stage, _easel)
		_masks = Masks.new(_stage, _passes, _files, notes)

	func refusal() -> String:
		if Engine.get_version_info().hex < OLDEST_VERSION:
			return "%s is too old; the exporter needs 3.2.2 or later" % _engine()
		if Engine.get_frames_drawn() == 0 and not _options.has("frame"):
			return "nothing has been drawn yet; wait a frame, and use a display (xvfb-run will do)"
		if _stage.viewport.render_target_clear_mode != Viewport.CLEAR_MODE_ALWAYS:
			return "the viewport is not cleared, so it holds more than one frame"
		if not _stage.has_lights:
			return "no Light2D is on in %s; pass the viewport that holds the lights" % _stage.viewport.get_path()
		return ""

	# Each file's bytes, by its name.
	func files() -> Dictionary:
		if Engine.get_version_info().minor > NEWEST_MINOR_VERSION:
			notes.note(_engine(), "is newer than any that the exporter knows")
		for viewport in _options.get("other_viewports", []):
			notes.note(Names.of(viewport), "is another viewport with lights, which are not judged")
		var stillness := _hold_still()
		var as_played := _draw_lit()
		_capture = as_played
		var simplifier := Simplifier.new(_stage, _passes, _masks, notes)
		var scene := _describe(simplifier)
		simplifier.changes.undo()
		_masks.add_difference(_draw_lit(), as_played, "Something", "changes from one draw to the next")
		stillness.undo()
		scene.verify["ignore"] = _masks.list
		scene.meta["warnings"] = notes.lines()
		if _options.has("frame"):
			scene.meta["frame"] = _options.frame
		_files.bytes["scene.json"] = (JSON.print(scene, " ") + "\n").to_utf8()
		return _files.bytes

	func _engine() -> String:
		return "Godot " + Engine.get_version_info().string

	# These go by the real clock, or by the number of draws.
	func _hold_still() -> Changes:
		var changes := Changes.new()
		changes.assign(_stage.viewport, {"render_target_update_mode": Viewport.UPDATE_ALWAYS})
		if _stage.viewport.get_tree().get("physics_interpolation"):
			changes.assign(_stage.viewport.get_tree(), {"physics_interpolation": false})
		var textures := []
		for item in _stage.items:
			textures.append(item.node.get("texture"))
			if item.node is Particles2D:
				changes.assign(item.node, {"speed_scale": 0.0})
			for id in item.node.tile_set.get_tiles_ids() if item.node is TileMap and item.node.tile_set else []:
				textures.append(item.node.tile_set.tile_get_texture(id))
		for light in _stage.lights:
			textures.append(light.texture)
		for texture in textures:
			if texture is AnimatedTexture:
				changes.assign(texture, {"pause": true})
		return changes

	# A light's shadow is drawn with the size that the light had in the draw before.
	func _draw_lit() -> Image:
		VisualServer.force_draw(false)
		return _easel.draw(_options.get("screen"))

	# Null if no lit item in view has a normal map.
	func _draw_normals() -> Image:
		var normals := _passes.normals(_options.get("green_up", false), false)
		return null if Easel.is_black(normals) else normals

	# A change that does not show is not worth a warning.
	func _capture_after(changes: Changes) -> void:
		if changes.count() == _changes_drawn:
			return
		var before := _capture
		_changes_drawn = changes.count()
		_capture = _draw_lit()
		notes.settle_changes(_capture.get_data() != before.get_data())

	func _describe(simplifier: Simplifier) -> Dictionary:
		simplifier.unbatch_turned_normals()
		_capture_after(simplifier.changes)
		simplifier.simplify_items()
		_capture_after(simplifier.changes)
		var normals := _draw_normals()
		simplifier.switch_off_lights(normals)
		normals = normals if simplifier.left_out.empty() else _draw_normals()
		_capture_after(simplifier.changes)
		simplifier.simplify_textures()
		_capture_after(simplifier.changes)
		var occluders := Occluders.new(_stage)
		simplifier.simplify_lights(_easel.has_floats)
		simplifier.simplify_occluders(occluders)
		_capture_after(simplifier.changes)
		return _describe_capture(simplifier, occluders, normals)

	func _describe_capture(simplifier: Simplifier, occluders: Occluders, normals: Image) -> Dictionary:
		var _name := _files.add("capture.png", _capture)
		var layers := Layers.new(_stage, _passes, normals != null)
		layers.draw()
		var scene := _describe_layers(layers)
		var lights := Lights.new(_stage, layers, _files, normals != null)
		lights.add_all(_passes.lights_in_order(), simplifier.pictures, notes)
		if normals:
			scene.buffers["normals"] = _files.add("normals.png", normals)
			_masks.add_difference(normals, _passes.normals(_options.get("green_up", false), true),
					"Some item", "has normals that are translucent, too long or just between two texels")
		if not layers.unknown.empty():  # for a golden, since no layer has their art
			scene.meta["unlit"] = _files.add("unlit.png", _passes.draw(1, {}))
		_masks.add_for_layers(layers)
		_masks.add_for_lights()
		_masks.add_for_batches()
		scene["lights"] = lights.described
		scene["occluders"] = occluders.describe(_stage.lights)
		scene["verify"] = {"profile": "forward", "shadow_margin": lights.shadow_margin,
				"left_out": simplifier.left_out, "calibration": _calibrate(layers, lights.brightest)}
		return scene

	# The layer with the most lights is the scene's own.
	func _describe_layers(layers: Layers) -> Dictionary:
		var main: Layer = layers.list[0]
		for layer in layers.list:
			main = layer if layer.lit.size() > main.lit.size() else main
		var view := _stage.viewport.get_final_transform() * _stage.viewport.canvas_transform
		var scene := {
			"meta": {"engine": _engine(), "main": main.name,
					"view": [view.x.x, view.x.y, view.y.x, view.y.y, view.origin.x, view.origin.y]},
			"size": [_stage.whole.size.x, _stage.whole.size.y],
			"ambient": [main.ambient.r, main.ambient.g, main.ambient.b],
			"light_buffer": {"format": "ideal", "scale": 1},
			"buffers": {"diffuse": _files.add("diffuse.png", main.picture)},
			"layers": [],
		}
		for layer in layers.list:
			layer.name = "main" if layer == main else "/main" if layer.name == "main" else layer.name
			if layer != main:
				scene.layers.append({"name": layer.name, "diffuse": _files.add_numbered("layer", layer.picture),
						"ambient": [layer.ambient.r, layer.ambient.g, layer.ambient.b]})
		if not Easel.is_black(layers.emissive):
			scene.buffers["emissive"] = _files.add("emissive.png", layers.emissive)
		return scene

	# From 1/4 to the most light that a pixel can get. Above 1 the steps are a quarter of a doubling. Where no
	# item takes an ambient, there are no sprites to fill, and the least level is enough to find the mask.
	func _calibrate(layers: Layers, from_lights: float) -> Array:
		var most := from_lights
		for layer in layers.list:
			most = max(most, layer.ambient.v + from_lights)
		var levels := [0.25, 0.5, 1.0] if layers.any_has_ambient() else [0.25]
		while layers.any_has_ambient() and levels.back() < min(most, BRIGHTEST_LEVEL - 0.01):
			levels.append(levels.back() * pow(2, 0.25))
		var steps := []
		for level in levels:
			steps.append({"level": level, "picture": _files.add_numbered("calibration", layers.calibration(level))})
		return steps
