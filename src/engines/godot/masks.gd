# The pixels that a scene cannot describe. Each mask is drawn from the items' shapes and the lights'
# places, and none from the capture.
class Masks:
	var list := []
	var _stage: Stage
	var _passes: Passes
	var _files: Files
	var _notes: Notes

	func _init(stage: Stage, passes: Passes, files: Files, notes: Notes) -> void:
		_stage = stage
		_passes = passes
		_files = files
		_notes = notes

	# It is ignored where it is not black.
	func add(picture: Image, names: Array, news: String) -> void:
		if not Easel.is_black(picture):
			list.append(_files.add_numbered("ignore", picture))
			for name in names:
				_notes.note(name, news + "; those pixels are ignored")

	# It is ignored where the two differ by more than a rounding.
	func add_difference(first: Image, second: Image, name: String, news: String) -> void:
		if first.get_data() != second.get_data():
			add(_passes.difference(first, second, 1), [name], news)
			add(_passes.difference(second, first, 1), [name], news)

	# Godot moves the corners of a batch on the CPU, and batches otherwise when lights are on. So where a
	# pixel lies just between two texels, the capture may have the one and a layer the other.
	func add_for_batches() -> void:
		var lit := []
		for item in _stage.items:
			if not (_stage.lights_on(item).empty() or _stage.is_veil(item) or item.tile_code):
				lit.append(item)
		add_difference(_passes.draw(1, {}), _passes.draw(1, Passes.all_as(Looks.UNBATCHED, lit)), "Some item",
				"has pixels just between two texels")

	func add_for_layers(layers: Layers) -> void:
		var by_reason := {}
		for item in layers.unknown:
			by_reason[layers.unknown[item]] = by_reason.get(layers.unknown[item], []) + [item]
		for why in by_reason:
			var names := []
			for item in by_reason[why]:
				names.append(Names.of(item.node))
			add(_passes.draw_alone(Passes.all_as(Looks.SHAPE, by_reason[why])), names, why)
		for layer in layers.list:
			if not layer.shadows_colored_by.empty():
				add(_passes.difference(layer.picture, null, 254), [layer.name], "has more quads on each other than can be counted")
		for picture in layers.unknown_overlaps:
			add(picture, ["Some item"], "is brighter than white, or overlaps itself, where Godot lights each of its parts")
		if layers.mixing_veil:
			var veil := layers.mixing_veil.items
			add_difference(_passes.draw_alone(Passes.all_as(Looks.PILED, veil)), _passes.draw_alone(Passes.all_as(Looks.LEVEL, veil)),
					layers.mixing_veil.name, "is drawn only by lights, and lies on another such item")

	func add_for_lights() -> void:
		_add_under([Light2D.MODE_SUB, Light2D.MODE_MIX, Light2D.MODE_MASK], Light2D.MODE_ADD, Looks.TRANSLUCENT,
				"darkens twice what lies behind translucent items")
		_add_under([Light2D.MODE_MASK], Light2D.MODE_MIX, Looks.BEYOND, "has the mode Mask, and items reach past it")

	func _add_under(modes: Array, drawn_as: int, look: Dictionary, news: String) -> void:
		var lights := []
		var names := []
		for light in _stage.lights:
			if light.mode in modes:
				lights.append(light)
				names.append(Names.of(light))
		if not lights.empty():
			add(_passes.draw_under(lights, drawn_as, look), names, news)
