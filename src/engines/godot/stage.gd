# What the nodes of one viewport say. Places are in its pixels.
class Stage:
	const DRAWING := ["Sprite", "AnimatedSprite", "TileMap", "Polygon2D", "Line2D", "Control",
			"MeshInstance2D", "MultiMeshInstance2D", "Particles2D", "CPUParticles2D", "TouchScreenButton"]

	var viewport: Viewport
	var lights := []
	var items := []  # each {node, layer, z, material, tint}, with what it inherits
	var modulates := {}  # by canvas
	var occluders := []  # each {points, shape, mask}
	var has_unread_occluders := false

	func _init(of: Viewport) -> void:
		viewport = of
		_visit(viewport, {"layer": 0, "z": 0, "material": null, "tint": Color.white})

	func to_pixels(node: Node2D) -> Transform2D:
		return viewport.get_final_transform() * node.get_global_transform_with_canvas()

	func _visit(parent: Node, inherited: Dictionary) -> void:
		for node in parent.get_children():
			var own := {"node": node, "layer": inherited.layer, "z": 0, "material": null, "tint": Color.white}
			if node is Viewport or (node is CanvasItem and not node.is_visible_in_tree()):
				continue
			if node is CanvasLayer:
				own.layer = node.layer
			elif node is CanvasItem:
				own.material = inherited.material if node.use_parent_material else node.material
				own.tint = inherited.tint * node.modulate
				own.z = inherited.z
				if node is Node2D:
					own.z = node.z_index + (own.z if node.z_as_relative else 0)
				_read(node, own)
			_visit(node, own)

	func _read(node, item: Dictionary) -> void:
		if node is Light2D and node.enabled and node.texture and not node.editor_only:
			node.force_update_transform()  # or one that has just moved is drawn where it was
			lights.append(node)
		elif node is CanvasModulate:
			modulates[node.get_canvas()] = node.color
		elif node is LightOccluder2D:
			node.force_update_transform()
			_add_occluder(node.occluder, to_pixels(node), node.light_mask)
		elif node is TileMap and node.tile_set:
			node.force_update_transform()
			node.update_dirty_quadrants()
			for cell in node.get_used_cells():
				_read_cell(node, int(cell.x), int(cell.y))
		var draws: bool = node.has_method("_draw")
		for kind in DRAWING:
			draws = draws or node.is_class(kind)
		if draws:
			items.append(item)

	func _read_cell(map: TileMap, x: int, y: int) -> void:
		var tiles := map.tile_set
		var id := map.get_cell(x, y)
		var shape := tiles.tile_get_light_occluder(id)
		var size := tiles.tile_get_region(id).size
		if tiles.tile_get_tile_mode(id) != TileSet.SINGLE_TILE:
			shape = tiles.autotile_get_light_occluder(id, map.get_cell_autotile_coord(x, y))
			size = tiles.autotile_get_size(id)
		if not shape:
			return
		if map.mode != TileMap.MODE_SQUARE or map.compatibility_mode or map.centered_textures:
			has_unread_occluders = true
		if size == Vector2.ZERO:
			size = tiles.tile_get_texture(id).get_size()
		var place := Transform2D(0, tiles.tile_get_occluder_offset(id))
		if map.is_cell_transposed(x, y):
			place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * place
			size = Vector2(size.y, size.x)
		if map.is_cell_x_flipped(x, y):
			place = Transform2D(Vector2.LEFT, Vector2.DOWN, Vector2(size.x, 0)) * place
		if map.is_cell_y_flipped(x, y):
			place = Transform2D(Vector2.RIGHT, Vector2.UP, Vector2(0, size.y)) * place
		place.origin += map.map_to_world(Vector2(x, y))
		_add_occluder(shape, to_pixels(map) * place, map.occluder_light_mask)

	func _add_occluder(shape: OccluderPolygon2D, place: Transform2D, mask: int) -> void:
		if not shape or shape.polygon.size() < 2:
			return
		if not shape.closed and shape.cull_mode != OccluderPolygon2D.CULL_DISABLED:
			has_unread_occluders = true
		occluders.append({"points": place.xform(shape.polygon), "shape": shape, "mask": mask})
