# What the nodes that one viewport shows say. Places are in its pixels.
class Stage:
	# A TileMap draws through layers, which are its internal children.
	const NEVER_DRAWN := ["Light2D", "LightOccluder2D", "CanvasModulate", "Camera2D", "TileMap"]
	const FILTERS := [CanvasItem.TEXTURE_FILTER_NEAREST, CanvasItem.TEXTURE_FILTER_LINEAR,
			CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS, CanvasItem.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS]

	var viewport: Viewport
	var whole: Rect2
	var world: Canvas
	var canvases := {}  # by RID
	var items: Array[Item] = []  # in the order of the tree
	var lamps: Array[Lamp] = []
	var occluders: Array[Occluder] = []
	var _shadings := {}  # by material
	var _reads_tiles: bool

	func _init(of: Viewport, reads_tiles := true) -> void:
		_reads_tiles = reads_tiles
		viewport = of
		whole = Rect2(Vector2.ZERO, _size_in_pixels())
		world = _add_canvas(of.find_world_2d().canvas, 0, _to_screen() * _snapped(of.canvas_transform, 1))
		_visit(of.get_tree().root, null)

	static func lamps_in(of: Viewport) -> Array[Lamp]:
		return Stage.new(of, false).lamps

	# A path that is the same in each run, though Godot numbers the nodes that have no name.
	static func name_of(node: Node) -> String:
		var parent := node.get_parent()
		if not parent:
			return node.name
		var name := str(node.name)
		if name.begins_with("@"):
			var unnamed := parent.get_children(true).filter(func(other: Node) -> bool:
				return other.name.begins_with("@") and other.get_class() == node.get_class())
			name = "@%s@%d" % [node.get_class(), unnamed.find(node) + 1]
		return name_of(parent).path_join(name) if parent.get_parent() else name

	func shading_of(material: Material) -> Shading:
		if not _shadings.has(material):
			_shadings[material] = Shading.new(material)
		return _shadings[material]

	# An item as it would be at the top of a canvas, with no material.
	func plain_item(node: CanvasItem, canvas: Canvas) -> Item:
		var item := Item.new()
		item.node = node
		item.canvas = canvas
		item.shading = shading_of(null)
		item.filter = FILTERS[viewport.canvas_item_default_texture_filter]
		return item

	# A white item of that many pixels, from the frame's corner.
	func add_sheet(layer: int, size: Vector2, changes: Changes) -> RID:
		var sheet := Studio.add_sheet(viewport.get_viewport_rid(), layer, size, changes)
		RenderingServer.canvas_item_set_transform(sheet, _to_screen().affine_inverse())
		return sheet

	# A window's texture gives a size that is stretched once too often.
	func _size_in_pixels() -> Vector2:
		if viewport is SubViewport:
			return viewport.size
		return (viewport.get_visible_rect().size * viewport.get_stretch_transform().get_scale()).round()

	func _to_screen() -> Transform2D:
		return viewport.get_stretch_transform() * viewport.global_canvas_transform

	func _snapped(transform: Transform2D, scale: float) -> Transform2D:
		if viewport.snap_2d_transforms_to_pixel:
			transform.origin = (transform.origin * scale + (whole.size.posmod(2) - Vector2.ONE) / 2).ceil() / scale
		return transform

	func _add_canvas(rid: RID, layer: int, to_pixels: Transform2D) -> Canvas:
		var canvas := Canvas.new()
		canvas.rid = rid
		canvas.layer = layer
		canvas.to_pixels = to_pixels
		canvases[rid] = canvas
		return canvas

	func _add_layer(node: CanvasLayer) -> void:
		var to_pixels := _to_screen() * _snapped(node.transform, 1)
		if node.follow_viewport_enabled:
			var scale := node.follow_viewport_scale
			to_pixels = _to_screen() * _snapped(viewport.canvas_transform, scale) * _snapped(node.transform, 1)
			to_pixels = to_pixels.translated(-whole.size / 2).scaled(Vector2(scale, scale)).translated(whole.size / 2)
		_add_canvas(node.get_canvas(), node.layer, to_pixels)

	# The whole tree is walked, since another viewport's nodes may be in the same world.
	func _visit(node: Node, parent: Item) -> void:
		var item: Item = null
		if node is CanvasLayer and (node.custom_viewport if node.custom_viewport else node.get_viewport()) == viewport:
			_add_layer(node)
		elif node is CanvasItem and node.is_visible_in_tree() and canvases.has(node.get_canvas()):
			item = _inherit(node, parent)
			_read(item)
		for child in node.get_children(true):
			_visit(child, item)

	func _inherit(node: CanvasItem, parent: Item) -> Item:
		var item := plain_item(node, canvases[node.get_canvas()])
		if not parent or node.top_level:
			parent = plain_item(null, item.canvas)
			parent.shading = shading_of(node.material)
		item.z = clampi(node.z_index + (parent.z if node.z_as_relative else 0),
				RenderingServer.CANVAS_ITEM_Z_MIN, RenderingServer.CANVAS_ITEM_Z_MAX)
		item.shading = parent.shading if node.use_parent_material else shading_of(node.material)
		item.filter = node.texture_filter if node.texture_filter else parent.filter
		item.opacity = parent.opacity * node.modulate.a if node.visibility_layer & viewport.canvas_cull_mask else 0.0
		return item

	func _read(item: Item) -> void:
		var node := item.node
		node.force_update_transform()  # or one that has just moved is drawn where it was
		var place := item.canvas.to_pixels * node.get_global_transform()
		if node is Light2D and node.enabled and not node.editor_only:
			_add_lamp(node, item.canvas, place)
		elif node is CanvasModulate:
			item.canvas.modulates.append(node)
		elif node is LightOccluder2D:
			_add_occluder(node, node.occluder, place, node.occluder_light_mask, "")
		elif node.is_class("TileMapLayer"):
			_read_tiles(item, place)
		elif not NEVER_DRAWN.any(node.is_class):
			item.depths = [item.z]
			item.areas = [place * RenderingServer.debug_canvas_item_get_rect(node.get_canvas_item())]
			item.add_texture(node.get("texture"))
			if node is AnimatedSprite2D and node.sprite_frames and node.sprite_frames.has_animation(node.animation):
				item.add_texture(node.sprite_frames.get_frame_texture(node.animation, node.frame))
		if item.opacity > 0 and not item.depths.is_empty():
			items.append(item)

	func _add_lamp(node: Light2D, canvas: Canvas, place: Transform2D) -> void:
		var lamp := Lamp.new()
		lamp.node = node
		lamp.name = name_of(node)
		lamp.canvas = canvas
		lamp.is_sun = node is DirectionalLight2D
		lamp.place = place
		if lamp.is_sun:
			lamp.area = whole
		elif node is PointLight2D and node.texture:
			lamp.place_picture()
		if lamp.area.has_area() and lamp.area.intersects(whole):
			lamps.append(lamp)

	# The map has no type, since a Godot that lacks TileMapLayer could not parse this file.
	func _read_tiles(item: Item, place: Transform2D) -> void:
		var map: Variant = item.node
		var tiles: TileSet = map.tile_set
		if not (_reads_tiles and tiles and map.enabled):
			return
		map.update_internals()
		var quadrants := {}
		for cell: Vector2i in map.get_used_cells():
			var tile := _tile_at(map, cell)
			if not tile:
				continue
			var centre: Vector2 = map.map_to_local(cell)
			var source: TileSetAtlasSource = tiles.get_source(map.get_cell_source_id(cell))
			var size := Vector2(source.get_tile_texture_region(map.get_cell_atlas_coords(cell)).size)
			var area := place * Rect2(centre - size / 2 - Vector2(tile.texture_origin), size)
			var quadrant := (Vector2(0, centre.y + tile.y_sort_origin) if map.y_sort_enabled
					else (Vector2(cell) / int(map.rendering_quadrant_size)).floor())
			quadrants[quadrant] = area.merge(quadrants.get(quadrant, area))
			item.add_texture(source.get_runtime_texture())
			if not item.z + tile.z_index in item.depths:
				item.depths.append(item.z + tile.z_index)
			if tile.material and not shading_of(tile.material) in item.tile_shadings:
				item.tile_shadings.append(shading_of(tile.material))
			if map.occlusion_enabled:
				_read_tile_occluders(map, cell, tile, place.translated_local(centre))
		item.areas.assign(quadrants.values())

	func _tile_at(map: Variant, cell: Vector2i) -> TileData:
		var tiles: TileSet = map.tile_set
		var id: int = map.get_cell_source_id(cell)
		var source := tiles.get_source(id) as TileSetAtlasSource if tiles.has_source(id) else null
		var coordinates: Vector2i = map.get_cell_atlas_coords(cell)
		if not source or not source.has_tile(coordinates):
			return null
		return map.get_cell_tile_data(cell) if source.has_alternative_tile(coordinates, map.get_cell_alternative_tile(cell)) else null

	func _read_tile_occluders(map: Variant, cell: Vector2i, tile: TileData, place: Transform2D) -> void:
		var tiles: TileSet = map.tile_set
		for layer in tiles.get_occlusion_layers_count():
			for index: int in tile.get_occluder_polygons_count(layer):
				if tile.get_occluder_polygon(layer, index):
					var shape: OccluderPolygon2D = tile.get_occluder_polygon(layer, index, map.is_cell_flipped_h(cell),
							map.is_cell_flipped_v(cell), map.is_cell_transposed(cell))
					_add_occluder(map, shape, place, tiles.get_occlusion_layer_light_mask(layer),
							" %s" % cell + (" %d.%d" % [layer, index] if layer + index > 0 else ""))

	func _add_occluder(node: Node2D, shape: OccluderPolygon2D, place: Transform2D, mask: int, suffix: String) -> void:
		if not shape or shape.polygon.size() < 2:
			return
		var occluder := Occluder.new()
		occluder.node = node
		occluder.suffix = suffix
		occluder.shape = shape
		occluder.mask = mask
		occluder.points = place * shape.polygon
		occluder.area = Rect2(occluder.points[0], Vector2.ZERO)
		for point in occluder.points:
			occluder.area = occluder.area.expand(point)
		occluders.append(occluder)
