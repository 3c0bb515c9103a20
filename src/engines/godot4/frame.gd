# Draws one frame's pictures, and describes it as a scene.
class Frame:
	# An older Godot must still parse this file to be told so. What it lacks is therefore called by name.
	const OLDEST_VERSION := 0x040400
	const KNOWN_VERSION := 0x040600
	const MOST_LAYERS := 32

	var warnings: Array[String] = []
	var _viewport: Viewport
	var _options: Dictionary
	var _notes := Notes.new()
	var _scene := {}

	func _init(viewport: Viewport, options: Dictionary) -> void:
		_viewport = viewport
		_options = options

	# By how many codes the lights change the mean pixel. They may be on while a menu or a fade hides them.
	static func light_shown(viewport: Viewport) -> float:
		var lamps := Stage.lamps_in(viewport)
		if lamps.is_empty():
			return 0
		var changes := Changes.new()
		var studio := Studio.new(viewport, changes)
		var lit := studio.shown(studio.draw())
		for lamp in lamps:
			changes.assign(lamp.node, {"enabled": false})
		var unlit := studio.shown(studio.draw())
		changes.undo()
		return lit.compute_image_metrics(unlit, false).mean

	static func engine_refusal(version: Dictionary) -> String:
		if version.hex < OLDEST_VERSION:
			return "this is Godot %s, and the exporter needs 4.4 or later" % version.string
		return "a headless Godot draws nothing; use a display (xvfb-run will do)" if DisplayServer.get_name() == "headless" else ""

	# Returns why the frame is refused, or "".
	func draw(version := Engine.get_version_info()) -> String:
		if engine_refusal(version) != "":
			return engine_refusal(version)
		if version.hex & ~0xff != KNOWN_VERSION:
			_notes.warn("Godot " + version.string, "is not known to this exporter, which was written for 4.6")
		if _viewport is SubViewport and _viewport.render_target_clear_mode != SubViewport.CLEAR_MODE_ALWAYS:
			return "the viewport is not cleared, so it holds more than one frame"
		var changes := Changes.new()
		var studio := Studio.new(_viewport, changes)
		var error := _draw(Stage.new(_viewport), studio, changes)
		changes.undo()
		return error if error != "" or not _scene.is_empty() else "the exporter met an error, which Godot has printed"

	# Each file's bytes, by its name.
	func files() -> Dictionary:
		var encoded := {"scene.json": (JSON.stringify(_scene, " ", false) + "\n").to_utf8_buffer()}
		for name: String in _notes.pictures:
			encoded[name] = _notes.pictures[name].save_png_to_buffer()
		return encoded

	func _draw(stage: Stage, studio: Studio, changes: Changes) -> String:
		if stage.lamps.is_empty():
			return "no Light2D is on and in view in %s; choose the scene, the moment or the viewport that has lights" % _viewport.get_path()
		var simplifier := Simplifier.new(stage, studio, changes, _notes)
		simplifier.switch_off_effects()
		simplifier.switch_off_veils()
		simplifier.switch_off_lamps()
		var shadows := Shadows.new(stage, changes, _notes)
		var capture := studio.draw()  # first, since our own lights' textures move the game's in Godot's atlas
		_notes.keep("capture", studio.shown(capture))
		simplifier.keep_unlit_art()
		simplifier.mask_items(capture)
		for lamp in stage.lamps:
			changes.assign(lamp.node, {"enabled": false})
		Hidden.find_ambients(stage, studio, changes)
		Hidden.sort_lamps(stage, studio)
		var kinds := Kinds.new(stage, not studio.is_compatibility, _notes)
		if kinds.groups.size() > Kinds.MOST_GROUPS:
			return "the items are lit in %d different ways, and the limit is %d" % [kinds.groups.size(), Kinds.MOST_GROUPS]
		var probes := Probes.new(stage, studio, kinds.groups, changes)
		var buffers := Buffers.new(probes, kinds.all, _notes, _options.get("green_down", false))
		if buffers.layers.size() > MOST_LAYERS:
			return "the items need %d layers, and the limit is %d" % [buffers.layers.size(), MOST_LAYERS]
		_describe(stage, studio, buffers, shadows, kinds)
		return ""

	func _describe(stage: Stage, studio: Studio, buffers: Buffers, shadows: Shadows, kinds: Kinds) -> void:
		var lights := Lights.new(stage, studio, _notes)
		var view := stage.world.to_pixels
		var main := buffers.layers[0]
		var scene := {
			"meta": {"engine": "Godot " + Engine.get_version_info().string, "frame": Engine.get_process_frames() + 1,
					"renderer": RenderingServer.call("get_current_rendering_method"), "main": main.name,
					"view": [view.x.x, view.x.y, view.y.x, view.y.y, view.origin.x, view.origin.y],
					"hdr_2d": _viewport.use_hdr_2d, "light_cap": {"most": Kinds.MOST_LAMPS, "items": kinds.crowded}},
			"size": [main.picture.get_width(), main.picture.get_height()],
			"ambient": main.keys.ambient,
			"linear_light": studio.is_linear,
			"light_buffer": {"format": "ideal", "scale": 1},
			"buffers": {"diffuse": _notes.keep("diffuse", main.picture)},
			"layers": [],
		}
		main.name = "main"
		if buffers.emissive:
			scene.buffers.emissive = _notes.keep("emissive", buffers.emissive)
		if buffers.normals:
			scene.buffers.normals = _notes.keep("normals", buffers.normals)
		for layer: Layer in buffers.layers.slice(1):
			while scene.layers.any(func(other: Dictionary) -> bool: return other.name == layer.name):
				layer.name += "'"
			scene.layers.append({"name": layer.name, "diffuse": _notes.keep("layer", layer.picture)})
			scene.layers[-1].merge(layer.keys)
		scene.lights = lights.describe(buffers.layers, buffers.normals != null)
		scene.occluders = shadows.described
		scene.verify = {"profile": "forward", "shadow_margin": 0.5, "ignore": _notes.ignore, "left_out": _notes.left_out,
				"calibration": buffers.calibration(lights.most_light(buffers.layers), _notes)}
		warnings = _notes.warnings()
		scene.meta.warnings = warnings
		if _notes.unlit != "":
			scene.meta.unlit = _notes.unlit
		_scene = scene
