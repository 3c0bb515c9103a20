# Something that draws, with what it inherits.
class Item:
	var node: CanvasItem
	var layer := 0  # of its canvas
	var z := 0
	var material: Material
	var code: Code  # of its material
	var tile_depths := [0]  # what its tiles add to z
	var tile_code: Code  # of its tiles' materials, if they have any
	var ambient := Color.white

	# Whether it hides what lies under it, where it is opaque.
	func covers() -> bool:
		return not ("blend_add" in code.modes or "blend_sub" in code.modes or "blend_mul" in code.modes)

	func is_shaded() -> bool:
		return covers() and not "unshaded" in code.modes

	func is_effect() -> bool:
		return code.names("SCREEN_TEXTURE")


class Names:
	# A node's path, without the numbers that Godot gives to namesakes, which change between runs.
	static func of(node: Node) -> String:
		var name := str(node.name)
		if name.begins_with("@"):
			name = "%s#%d" % [name.split("@")[1] if name.split("@")[1] != "" else node.get_class(), node.get_index()]
		var parent := node.get_parent()
		return of(parent) + "/" + name if parent and parent.get_parent() else name


# What the nodes of one viewport say. Places are in its pixels.
class Stage:
	const DRAWING := ["Sprite", "AnimatedSprite", "TileMap", "Polygon2D", "Line2D", "Control",
			"MeshInstance2D", "MultiMeshInstance2D", "Particles2D", "CPUParticles2D", "TouchScreenButton"]

	var viewport: Viewport
	var whole: Rect2
	var has_lights := false  # in view or not
	var lights := []  # those in view
	var items := []
	var hidden_items := []
	var modulates := {}  # each canvas's CanvasModulate
	var casters := []  # the LightOccluder2Ds and TileMaps
	var _codes := {}  # by material
	var _canvas_layers := {}  # by canvas

	func _init(of: Viewport) -> void:
		viewport = of
		whole = Rect2(Vector2.ZERO, viewport.size.floor())
		_visit(viewport, Item.new())
		for item in items:
			if modulates.has(item.node.get_canvas()):
				item.ambient = modulates[item.node.get_canvas()].color

	static func shines(node: Node) -> bool:
		var light := node as Light2D
		return light != null and light.enabled and light.texture != null and not light.editor_only and light.is_visible_in_tree()

	static func reaches(light: Light2D, item: Item, tile_depth: int) -> bool:
		return (light.range_item_cull_mask & item.node.light_mask != 0
				and light.range_z_min <= item.z + tile_depth and item.z + tile_depth <= light.range_z_max
				and light.range_layer_min <= item.layer and item.layer <= light.range_layer_max)

	# The lights that reach any part of it.
	func lights_on(item: Item) -> Array:
		var found := []
		for light in lights if item.is_shaded() and not item.is_effect() else []:
			for depth in item.tile_depths:
				if reaches(light, item, depth) and not found.has(light):
					found.append(light)
		return found

	# A veil is an item that only lights draw: it is light-only, or a light in Mask mode reaches it.
	func is_veil(item: Item) -> bool:
		for light in lights_on(item):
			if light.mode == Light2D.MODE_MASK:
				return true
		return item.is_shaded() and "light_only" in item.code.modes

	# A node's own transform leaves out that its CanvasLayer may follow the camera.
	func to_pixels(node: Node2D) -> Transform2D:
		var place := node.get_global_transform_with_canvas()
		var layer: CanvasLayer = _canvas_layers.get(node.get_canvas())
		if not layer or not layer.follow_viewport_enable:
			return viewport.get_final_transform() * place
		var scale := layer.follow_viewport_scale
		var about_the_middle := Transform2D(Vector2(scale, 0), Vector2(0, scale), whole.size / 2 * (1 - scale))
		return about_the_middle * viewport.get_final_transform() * viewport.canvas_transform * place

	# From a light's square, -1 to 1, to the viewport.
	func square_of(light: Light2D) -> Transform2D:
		var texture := light.texture
		var size: Vector2 = (texture.get("atlas") if texture.get("atlas") else texture).get_size()
		var half := size * light.texture_scale / 2
		return to_pixels(light) * Transform2D(Vector2(half.x, 0), Vector2(0, half.y), light.offset)

	func bounds_of(light: Light2D) -> Rect2:
		return square_of(light).xform(Rect2(-1, -1, 2, 2))

	func _visit(parent: Node, above: Item) -> void:
		for node in parent.get_children():
			var item := Item.new()
			item.layer = above.layer
			if node is CanvasLayer:
				item.layer = node.layer
				_canvas_layers[node.get_canvas()] = node
			elif node is CanvasItem:
				_read(node, item, Item.new() if node.is_set_as_toplevel() else above)
			if not node is Viewport:
				_visit(node, item)

	func _read(node: CanvasItem, item: Item, above: Item) -> void:
		item.node = node
		item.material = above.material if node.use_parent_material else node.material
		item.z = above.z
		if node is Node2D:
			item.z = node.get("z_index") + (above.z if node.get("z_as_relative") else 0)
		if node.is_visible_in_tree():
			_read_visible(node, item)
		elif _draws(node):
			hidden_items.append(item)

	func _read_visible(node: CanvasItem, item: Item) -> void:
		if shines(node):
			node.force_update_transform()  # or one that has just moved is drawn where it was
			has_lights = true
			if bounds_of(node as Light2D).intersects(whole):
				lights.append(node)
		elif node is CanvasModulate:
			modulates[node.get_canvas()] = node
		elif node is LightOccluder2D or (node is TileMap and node.get("tile_set")):
			node.force_update_transform()
			casters.append(node)
			if node is TileMap:
				_read_tiles(node as TileMap, item)
		if _draws(node):
			if not _codes.has(item.material):
				_codes[item.material] = Code.new([item.material])
			item.code = _codes[item.material]
			items.append(item)

	func _draws(node: CanvasItem) -> bool:
		for kind in DRAWING:
			if node.is_class(kind):
				return true
		return node.has_method("_draw") or not node.get_signal_connection_list("draw").empty()

	func _read_tiles(map: TileMap, item: Item) -> void:
		map.update_dirty_quadrants()
		var tiles := map.tile_set
		var depths := {}
		var materials := {}
		for id in tiles.get_tiles_ids():
			var cells := map.get_used_cells_by_id(id)
			for cell in cells:
				var depth := tiles.tile_get_z_index(id)
				if tiles.tile_get_tile_mode(id) != TileSet.SINGLE_TILE:
					depth += tiles.autotile_get_z_index(id, map.get_cell_autotile_coord(cell.x, cell.y))
				depths[depth] = true
			if not cells.empty() and tiles.tile_get_material(id):
				materials[tiles.tile_get_material(id)] = true
		if not materials.empty() and not item.material:  # which would replace them
			item.tile_code = Code.new(materials.keys())
		item.tile_depths = depths.keys() if not depths.empty() else [0]
