# The draws that a frame's pictures come from. In each, the game's lights are off unless it says so.
class Passes:
	const SORTING_LAYER := 2000

	var lit_canvases := {}  # the ambient of each that some light reaches
	var _stage: Stage
	var _easel: Easel
	var _looks := Looks.new()

	func _init(stage: Stage, easel: Easel) -> void:
		_stage = stage
		_easel = easel

	# Every ambient is at `level`. `looks` has one for each item that is not to draw as usual.
	func draw(level: float, looks: Dictionary, lights_left_on: Array = []) -> Image:
		for light in _stage.lights:
			_easel.changes.assign(light, {"enabled": lights_left_on.has(light)})
		for item in _stage.items:
			var material: Material = _looks.material_for(item.material, looks.get(item, Looks.USUAL))
			_easel.changes.assign(item.node, {"use_parent_material": false, "material": material})
		for canvas in lit_canvases:
			VisualServer.canvas_set_modulate(canvas, Color(level, level, level))
		var picture := _easel.draw()
		for canvas in lit_canvases:
			VisualServer.canvas_set_modulate(canvas, lit_canvases[canvas])
		return picture

	# The items of `chosen` on black, each with its look. The others only cover them
	# or dim them, as they do in the frame.
	func draw_alone(chosen: Dictionary, level := 1.0, lights_left_on: Array = []) -> Image:
		var looks := {}
		for item in _stage.items:
			if chosen.has(item):
				looks[item] = chosen[item]
			elif not "blend_mul" in item.code.modes:
				var hides: bool = item.covers() and not item.is_effect() and not _stage.is_veil(item)
				looks[item] = Looks.BLACK if hides else Looks.HIDDEN
		_easel.add_backdrop()
		return draw(level, looks, lights_left_on)

	static func all_as(look: Dictionary, items: Array) -> Dictionary:
		var looks := {}
		for item in items:
			looks[item] = look
		return looks

	# With `is_spoiled`, the pixels whose normals cannot be trusted come out otherwise.
	func normals(green_up: bool, is_spoiled: bool) -> Image:
		var looks := all_as(Looks.HIDDEN, _stage.items)
		for item in _stage.items:
			if not _stage.lights_on(item).empty():
				looks[item] = Looks.normals(green_up, is_spoiled)
		_easel.add_backdrop()
		_easel.add_floodlight(1)
		return draw(1, looks)

	# What a white light of this level adds to them.
	func floodlit(items: Array, look: Dictionary, level := 1.0) -> Image:
		_easel.add_floodlight(level)
		return draw_alone(all_as(look, items), 0)

	# The lights are only there to give their places, so they may take another mode.
	func draw_under(lights: Array, mode: int, look: Dictionary) -> Image:
		var reached := {}
		for item in _stage.items:
			for light in _stage.lights_on(item):
				if lights.has(light):
					reached[item] = look
		var modes := Changes.new()
		for light in lights:
			modes.assign(light, {"mode": mode})
		var picture := draw_alone(reached, 1, lights)
		modes.undo()
		return picture

	# For the next draw.
	func add(picture: Image, gain: float) -> void:
		_easel.add_overlay(picture, gain, _looks.material_for(null, Looks.ADDED))

	# The whole, less a part that may be null, and less some codes.
	func difference(whole: Image, part: Image, codes := 0) -> Image:
		var subtracted := _looks.material_for(null, Looks.SUBTRACTED)
		add(whole, 1)
		if part:
			_easel.add_overlay(part, 1, subtracted)
		_easel.add_overlay(Easel.filled(whole.get_size(), Color.white, Image.FORMAT_RGB8), codes / 255.0, subtracted)
		_easel.add_backdrop()
		return draw(1, all_as(Looks.HIDDEN, _stage.items))

	# Godot applies lights in the order of their addresses in memory, which only a draw can show. It
	# matters for those that do not add.
	func lights_in_order() -> Array:
		var lights := _stage.lights
		var places := {}
		for light in lights:
			places[light] = int(light.mode != Light2D.MODE_ADD)
		for light in lights:
			if light.mode != Light2D.MODE_ADD and lights.size() > 1:
				for later in _lights_after(light):
					places[later] += 2
		var ordered := []
		for place in 2 * lights.size():
			for light in lights:
				if places[light] == place:
					ordered.append(light)
		return ordered

	# Each other light paints a pixel of its own white, and this one paints them all black.
	func _lights_after(first: Light2D) -> Array:
		var lights := _stage.lights
		var canvas := _easel.add_canvas(SORTING_LAYER)
		for i in lights.size():
			VisualServer.canvas_item_set_z_index(_easel.add_rect(canvas, Rect2(_spot(i), Vector2.ONE), _easel.white, Color.white), i)
			var is_first: bool = lights[i] == first
			_easel.changes.assign(lights[i], {"texture": _easel.white, "texture_scale": Easel.EVERYWHERE,
					"mode": Light2D.MODE_MIX, "color": Color.black if is_first else Color.white, "energy": 1.0,
					"range_z_min": 0 if is_first else i, "range_z_max": lights.size() if is_first else i,
					"range_layer_min": SORTING_LAYER, "range_layer_max": SORTING_LAYER,
					"range_item_cull_mask": 1, "shadow_item_cull_mask": 0})
		var picture := _easel.draw()
		var later := []
		picture.lock()
		for i in lights.size():
			if picture.get_pixelv(_spot(i)).r > 0.5:
				later.append(lights[i])
		picture.unlock()
		return later

	func _spot(index: int) -> Vector2:
		var width := _stage.whole.size.x
		return Vector2(fmod(index, width), floor(index / width))
