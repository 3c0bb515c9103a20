# Draws the frame with the game's lamps off, under an even ambient and lights of our own. Those lie so
# far away that each is the same on every pixel. No material is replaced, so shaders work as they do in the game.
class Probes:
	const FAR := float(1 << 22)
	const ABOVE := Vector3(0, 0, 1)
	const BELOW := Vector3(0, 0, -1)  # from where a light reaches only the items with no normal map
	const OCCLUDER_BIT := 1 << Kinds.MOST_GROUPS
	const WALL := 16384.0  # to the right of any frame; Godot loses an occluder that is much farther from its light
	const HALF := 128 / 255.0

	var studio: Studio
	var _stage: Stage
	var _groups: Array[Group]
	var _white := Studio.plain_texture(Color.WHITE)
	var _half_clear := Studio.plain_texture(Color(1, 1, 1, HALF))
	var _added := Changes.new()

	func _init(stage: Stage, of: Studio, groups: Array[Group], changes: Changes) -> void:
		_stage = stage
		studio = of
		_groups = groups
		for index in groups.size():
			for node in groups[index].nodes:
				if node.light_mask != 1 << index:
					changes.on_undo(_set_mask.bind(node, node.light_mask))
					_set_mask(node, 1 << index)
		# This keeps the texture in Godot's atlas, which would else be packed again for each draw.
		RenderingServer.canvas_light_set_texture(changes.own(RenderingServer.canvas_light_create()), changes.keep(_white).get_rid())

	static func _set_mask(node: CanvasItem, mask: int) -> void:
		node.light_mask = mask
		if node.is_class("TileMapLayer"):
			node.call("update_internals")

	# Draws with the lights that were added since the last draw. A canvas that no lamp reaches keeps its ambient.
	func draw(level: float) -> Image:
		for canvas: Canvas in _stage.canvases.values():
			var ambient := Color(level, level, level, canvas.ambient.a)
			if canvas.is_lit:
				RenderingServer.canvas_set_modulate(canvas.rid, ambient.linear_to_srgb() if studio.is_linear else ambient)
		var drawn := studio.draw()
		_added.undo()
		return drawn

	# Adds light, or takes it away if the energy is negative.
	func shine(kinds: Array[Kind], from: Vector3, energy: float) -> void:
		for light in _add(kinds, from):
			RenderingServer.canvas_light_set_energy(light, energy)

	# Makes items black, whatever their normals.
	func erase(kinds: Array[Kind]) -> void:
		for light in _add(kinds, ABOVE):
			RenderingServer.canvas_light_set_energy(light, 0)
			RenderingServer.canvas_light_set_blend_mode(light, RenderingServer.CANVAS_LIGHT_BLEND_MODE_MIX)

	# Shows light-only items as they are painted, whole or at HALF of their alpha.
	func reveal(kinds: Array[Kind], is_whole: bool) -> void:
		for light in _add(kinds, ABOVE):
			RenderingServer.canvas_light_set_energy(light, 0)
			RenderingServer.canvas_light_set_texture(light, (_white if is_whole else _half_clear).get_rid())

	# Makes items white, whatever their colours. Only a shadow's colour is not multiplied by the art.
	func whiten(kinds: Array[Kind]) -> void:
		var shape := _added.own(RenderingServer.canvas_occluder_polygon_create())
		var wall := _added.own(RenderingServer.canvas_light_occluder_create())
		RenderingServer.canvas_occluder_polygon_set_shape(shape, [Vector2(WALL, -WALL), Vector2(WALL, WALL)], false)
		RenderingServer.canvas_light_occluder_set_polygon(wall, shape)
		RenderingServer.canvas_light_occluder_set_light_mask(wall, OCCLUDER_BIT)
		RenderingServer.canvas_light_occluder_set_transform(wall, _stage.world.to_pixels.affine_inverse())
		RenderingServer.canvas_light_occluder_attach_to_canvas(wall, _stage.world.rid)
		for light in _add(kinds, Vector3(2 * WALL / FAR, 0, 0)):
			RenderingServer.canvas_light_set_blend_mode(light, RenderingServer.CANVAS_LIGHT_BLEND_MODE_MIX)
			RenderingServer.canvas_light_set_shadow_enabled(light, true)
			RenderingServer.canvas_light_set_shadow_color(light, Color.WHITE)
			RenderingServer.canvas_light_set_item_shadow_cull_mask(light, OCCLUDER_BIT * 2 - 1)

	func _add(kinds: Array[Kind], from: Vector3) -> Array[RID]:
		var lights: Array[RID] = []
		for index in _groups.size():
			var group := _groups[index]
			for z: int in group.kinds:
				if group.kinds[z] in kinds:
					lights.append(_add_light(group.canvas, from))
					RenderingServer.canvas_light_set_item_cull_mask(lights[-1], 1 << index)
					RenderingServer.canvas_light_set_z_range(lights[-1], -z if z == Kinds.ANY_Z else z, z)
		return lights

	func _add_light(canvas: Canvas, from: Vector3) -> RID:
		var light := _added.own(RenderingServer.canvas_light_create())
		var place := Transform2D(0, _stage.whole.get_center() + Vector2(from.x, from.y) * FAR)
		RenderingServer.canvas_light_attach_to_canvas(light, canvas.rid)
		RenderingServer.canvas_light_set_layer_range(light, canvas.layer, canvas.layer)
		RenderingServer.canvas_light_set_transform(light, canvas.to_pixels.affine_inverse() * place)
		RenderingServer.canvas_light_set_height(light, from.z * FAR / canvas.zoom())
		RenderingServer.canvas_light_set_texture(light, _white.get_rid())
		RenderingServer.canvas_light_set_texture_scale(light, 4 * FAR * from.length() / _white.get_width())
		return light
