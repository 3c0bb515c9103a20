# The occluders that the lights in view can meet, in the viewport's pixels.
class Occluders:
	var list := []  # each {node, shape, points, area, mask}
	var unread_maps := []  # whose tiles are placed as Godot 3.1 placed them
	var _reach := Rect2()

	# Godot drops those that lie outside the one box around all the lights with shadows.
	func _init(stage: Stage) -> void:
		for light in stage.lights:
			if light.shadow_enabled:
				_reach = stage.bounds_of(light) if _reach.has_no_area() else _reach.merge(stage.bounds_of(light))
		for node in [] if _reach.has_no_area() else stage.casters:
			var place := stage.to_pixels(node)
			if node is LightOccluder2D:
				_add(node, node.occluder, place, node.light_mask)
			else:
				for cell in node.get_used_cells():
					_add_cell(node, place, cell)

	# Only those that some light with shadows heeds.
	func describe(lights: Array) -> Array:
		var heeded := 0
		for light in lights:
			heeded |= light.shadow_item_cull_mask if light.shadow_enabled else 0
		var described := []
		for occluder in list:
			if occluder.mask & heeded:
				described.append(_describe(occluder))
		return described

	static func is_line(shape: OccluderPolygon2D) -> bool:
		return not shape.closed or shape.polygon.size() == 2

	func _describe(occluder: Dictionary) -> Dictionary:
		var shape: OccluderPolygon2D = occluder.shape
		var points := []
		for point in occluder.points:
			points.append([point.x, point.y])
		var described := {"name": Names.of(occluder.node), ("line" if is_line(shape) else "polygon"): points}
		if not is_line(shape) and shape.cull_mode != OccluderPolygon2D.CULL_DISABLED:
			# By its own winding, since Godot allows for a mirrored transform.
			var culls_clockwise := shape.cull_mode == OccluderPolygon2D.CULL_CLOCKWISE
			described["faces"] = "front" if culls_clockwise == Geometry.is_polygon_clockwise(shape.polygon) else "back"
		return described

	func _add(node: Node2D, shape: OccluderPolygon2D, place: Transform2D, mask: int) -> void:
		if not shape or shape.polygon.size() < 2:
			return
		var points: PoolVector2Array = place.xform(shape.polygon)
		var area := Rect2(points[0], Vector2.ZERO)
		for point in points:
			area = area.expand(point)
		if area.grow(1).intersects(_reach):
			list.append({"node": node, "shape": shape, "points": points, "area": area.grow(1), "mask": mask})

	func _add_cell(map: TileMap, map_place: Transform2D, cell: Vector2) -> void:
		var tiles := map.tile_set
		var id := map.get_cellv(cell)
		if not id in tiles.get_tiles_ids() or not tiles.tile_get_texture(id):
			return
		var shape := tiles.tile_get_light_occluder(id)
		var size := tiles.tile_get_region(id).size
		if tiles.tile_get_tile_mode(id) != TileSet.SINGLE_TILE:
			shape = tiles.autotile_get_light_occluder(id, map.get_cell_autotile_coord(int(cell.x), int(cell.y)))
			size = tiles.autotile_get_size(id)
		if not shape:
			return
		if map.compatibility_mode and not map.centered_textures:
			unread_maps += [] if unread_maps.has(map) else [map]
			return
		size = tiles.tile_get_texture(id).get_size() if size == Vector2.ZERO else size
		var place := _in_cell(map, int(cell.x), int(cell.y), size) * Transform2D(0, tiles.tile_get_occluder_offset(id))
		place.origin += _corner_of(map, cell)
		_add(map, shape, map_place * place, map.occluder_light_mask)

	func _in_cell(map: TileMap, x: int, y: int, size: Vector2) -> Transform2D:
		var place := Transform2D.IDENTITY
		if map.is_cell_transposed(x, y):
			place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
			size = Vector2(size.y, size.x)
		if map.is_cell_x_flipped(x, y):
			place = Transform2D(Vector2.LEFT, Vector2.DOWN, Vector2(size.x, 0)) * place
		if map.is_cell_y_flipped(x, y):
			place = Transform2D(Vector2.RIGHT, Vector2.UP, Vector2(0, size.y)) * place
		if map.centered_textures:
			place.origin += (map.cell_size / 2).floor() - size / 2
		return place

	# Godot puts a tile a whole number of pixels from the origin of its quadrant.
	func _corner_of(map: TileMap, cell: Vector2) -> Vector2:
		var shift := Vector2.ZERO
		if map.mode == TileMap.MODE_ISOMETRIC:
			shift.x = -map.cell_size.x / 2
		elif map.mode == TileMap.MODE_CUSTOM:
			var axes := map.cell_custom_transform
			shift = Vector2(min(0, min(axes.x.x, axes.y.x)), min(0, min(axes.x.y, axes.y.y)))
		var cells := 1 if map.cell_y_sort else map.cell_quadrant_size
		var quadrant := map.map_to_world((cell / cells).floor() * cells) + shift
		quadrant += [Vector2.ZERO, (map.cell_size / 2).floor(), Vector2(0, map.cell_size.y)][map.cell_tile_origin]
		return (map.map_to_world(cell) + shift - quadrant).floor() + quadrant
