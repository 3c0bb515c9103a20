# Finds by drawing two things that Godot remembers and tells no script. Both depend on the order in
# which nodes came and went.
class Hidden:
	const SHEET_LAYER := 1 << 20

	# Of several CanvasModulates in a canvas, only one works. The lamps must be off.
	static func find_ambients(stage: Stage, studio: Studio, changes: Changes) -> void:
		for canvas: Canvas in stage.canvases.values():
			changes.on_undo(Hidden._restore_ambient.bind(canvas))
			if canvas.modulates.is_empty():
				continue
			canvas.ambient = canvas.modulates[0].color
			if canvas.modulates.all(func(node: CanvasModulate) -> bool: return node.color == canvas.ambient):
				continue
			var as_found := studio.draw().get_data()
			for node in canvas.modulates:
				RenderingServer.canvas_set_modulate(canvas.rid, node.color)
				if studio.draw().get_data() == as_found:
					canvas.ambient = node.color
					break
			_restore_ambient(canvas)

	static func _restore_ambient(canvas: Canvas) -> void:
		RenderingServer.canvas_set_modulate(canvas.rid, Color.WHITE)
		for node in canvas.modulates:
			node.set_color(node.color)  # which only the one that works passes on

	# Puts the lamps in the order in which they apply, where that matters. They must be off.
	static func sort_lamps(stage: Stage, studio: Studio) -> void:
		var sorted: Array[Lamp] = []
		for are_suns: bool in [true, false]:
			var lamps := stage.lamps.filter(func(lamp: Lamp) -> bool: return lamp.is_sun == are_suns)
			var ordered := lamps.filter(func(lamp: Lamp) -> bool: return lamps.any(Hidden._order_matters.bind(lamp)))
			sorted.append_array(lamps.filter(func(lamp: Lamp) -> bool: return not lamp in ordered))
			sorted.append_array(_in_order(ordered, stage, studio))
		stage.lamps = sorted

	static func _order_matters(a: Lamp, b: Lamp) -> bool:
		return a != b and Light2D.BLEND_MODE_MIX in [a.node.blend_mode, b.node.blend_mode] and a.area.intersects(b.area)

	# Each lamp paints one sheet over in a colour of its own. The one that shows is switched off, and so on.
	static func _in_order(lamps: Array, stage: Stage, studio: Studio) -> Array:
		if lamps.is_empty():
			return []
		var changes := Changes.new()
		var white := Studio.plain_texture(Color.WHITE)
		var sheet := stage.add_sheet(SHEET_LAYER, Vector2.ONE, changes)
		RenderingServer.canvas_item_set_visibility_layer(sheet, 1 << 30)
		changes.assign(stage.viewport, {"canvas_cull_mask": 1 << 30})
		for index in lamps.size():
			var lamp: Lamp = lamps[index]
			changes.assign(lamp.node, {"enabled": true, "blend_mode": Light2D.BLEND_MODE_MIX, "energy": 1,
					"color": Color(index % 16 / 15.0, (index >> 4) / 15.0, 0), "shadow_enabled": false,
					"range_item_cull_mask": 1, "range_z_min": 0, "range_z_max": 0,
					"range_layer_min": SHEET_LAYER, "range_layer_max": SHEET_LAYER})
			if not lamp.is_sun:
				changes.assign(lamp.node, {"texture": white, "offset": Vector2.ZERO, "texture_scale": 1e6})
		var ordered := []
		for left in range(lamps.size(), 0, -1):
			var color := studio.draw().get_pixel(0, 0)
			var last: Lamp = lamps[mini(roundi(color.r * 15) + 16 * roundi(color.g * 15), lamps.size() - 1)]
			last.node.enabled = false
			# While more are on than an item takes, the one that shows is followed by those that were dropped.
			ordered.insert(ordered.size() if left >= Kinds.MOST_LAMPS else 0, last)
		changes.undo()
		return ordered + lamps.filter(func(lamp: Lamp) -> bool: return not lamp in ordered)
