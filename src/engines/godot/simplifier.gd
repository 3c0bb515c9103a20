# Takes out of the game, for the capture only, what a scene cannot express. It takes as little as it can,
# so that the rest is judged, and it says what it took.
class Simplifier:
	const ENERGY_STEP := 0.84  # about a quarter of a halving
	const MOST_CLIPPED := 0.03  # of a light's area

	var changes := Changes.new()
	var left_out := []
	var pictures := {}  # by light
	var _stage: Stage
	var _passes: Passes
	var _masks: Masks
	var _notes: Notes
	var _looks := Looks.new()
	var _pictures_by_texture := {}

	func _init(stage: Stage, passes: Passes, masks: Masks, notes: Notes) -> void:
		_stage = stage
		_passes = passes
		_masks = masks
		_notes = notes

	# A fault of Godot's own: in a batch, 3.2 turns no normals, and 3.6 mirrors them wrongly.
	func unbatch_turned_normals() -> void:
		for item in _stage.items:
			var place: Transform2D = item.node.get_global_transform_with_canvas()
			if item.node.get("normal_map") and not item.material and (place.x.angle() != 0 or place.y.y < 0):
				_dress(item, Looks.UNBATCHED, "is turned or mirrored, and Godot's batches get such normals wrong; it was drawn alone")

	func simplify_items() -> void:
		var world := _stage.viewport.find_world()
		var environment := world.environment if world.environment else world.fallback_environment
		if environment and environment.background_mode == Environment.BG_CANVAS:
			_change("The WorldEnvironment", "works on the canvas; it was switched off", environment,
					{"background_mode": Environment.BG_CLEAR_COLOR})
		for item in _stage.items:
			if item.is_effect():
				_dress(item, Looks.HIDDEN, "reads the screen; it was hidden")
			if item.ambient.a != 1:
				var node: CanvasModulate = _stage.modulates[item.node.get_canvas()]
				item.ambient.a = 1
				_change_node(node, "is translucent; it was made opaque", {"color": item.ambient})

	# `normals` is null if the frame has none.
	func switch_off_lights(normals: Image) -> void:
		var masked := {}
		for light in _stage.lights.duplicate():
			var why := _why_not(light, normals, masked)
			if why != "":
				_switch_off(light, why)

	func simplify_textures() -> void:
		for light in _stage.lights:
			_simplify_texture(light)

	func simplify_lights(has_floats: bool) -> void:
		for light in _stage.lights:
			if not has_floats or light.mode >= Light2D.MODE_MIX:
				_limit_energy(light, has_floats)
			if light.shadow_enabled:
				_simplify_shadow(light)

	# A scene has one set of occluders for all its lights, and each blocks from both sides or is closed.
	func simplify_occluders(occluders: Occluders) -> void:
		for map in occluders.unread_maps:
			_change_node(map, "is in compatibility mode; its occluders were switched off", {"occluder_light_mask": 0})
		var disputed := {}
		for occluder in occluders.list:
			if _is_disputed(occluder):
				disputed[occluder.node] = true
			elif Occluders.is_line(occluder.shape):
				_change(Names.of(occluder.node), "is open and has one side; it was given both", occluder.shape,
						{"cull_mode": OccluderPolygon2D.CULL_DISABLED})
		for occluder in occluders.list:
			occluder.mask = 0 if disputed.has(occluder.node) else occluder.mask
		for node in disputed:
			_change_node(node, "stops only some of the lights around it; it was switched off",
					{("occluder_light_mask" if node is TileMap else "light_mask"): 0})

	func _dress(item: Item, look: Dictionary, what: String) -> void:
		item.material = _looks.material_for(null, look)
		_change_node(item.node, what, {"use_parent_material": false, "material": item.material})

	func _change(name: String, what: String, object: Object, values: Dictionary) -> void:
		for property in values:
			if object.get(property) != values[property]:
				changes.assign(object, values)
				_notes.note_change(name, what + " for the capture")

	func _change_node(node: Node, what: String, values: Dictionary) -> void:
		_change(Names.of(node), what, node, values)

	func _area_of(light: Light2D) -> Rect2:
		var bounds := _stage.bounds_of(light)
		return Rect2(bounds.position.floor(), bounds.end.ceil() - bounds.position.floor()).clip(_stage.whole)

	func _switch_off(light: Light2D, why: String) -> void:
		var area := _area_of(light)
		left_out.append({"name": Names.of(light), "reason": "it " + why, "switched_off": true,
				"area": [area.position.x, area.position.y, area.size.x, area.size.y]})
		_change_node(light, why + "; it was switched off", {"enabled": false})
		_stage.lights.erase(light)

	# `masked` gathers the items that a light in Mask mode has reached.
	func _why_not(light: Light2D, normals: Image, masked: Dictionary) -> String:
		var place := _stage.to_pixels(light)
		var is_even := abs(place.x.length() / max(place.y.length(), 1e-9) - 1) + abs(place.x.normalized().dot(place.y.normalized())) < 1e-4
		if min(min(light.color.r, light.color.g), min(min(light.color.b, light.color.a), light.energy)) < 0:
			return "has a negative colour or energy"
		if light.texture is ViewportTexture:
			return "has a viewport for its texture, which may hold its shadows"
		if not _picture_of(light.texture):
			return "has a texture that is no picture of 8 bits"
		if (not is_even or light.range_height < 0) and normals and not Easel.is_black(normals.get_rect(_area_of(light))):
			return "is stretched, or below the picture, and lights normal maps"
		for item in _stage.items if light.mode == Light2D.MODE_MASK else []:
			if _stage.lights_on(item).has(light) and masked.get(item, light) != light:
				return "is a second light in Mask mode on one item"
			if _stage.lights_on(item).has(light):
				masked[item] = light
		return ""

	# Null if it has none that a scene can hold. A light takes the whole of an AtlasTexture's atlas.
	func _picture_of(texture: Texture) -> Image:
		if texture is AtlasTexture or texture is ProxyTexture:
			return _picture_of(texture.get("atlas" if texture is AtlasTexture else "base"))
		if texture and not _pictures_by_texture.has(texture):
			var picture: Image = null if texture is ViewportTexture else texture.get_data()
			if picture and not picture.is_empty() and not picture.get_format() in range(Image.FORMAT_RF, Image.FORMAT_DXT1):
				picture = picture.duplicate()
				if not picture.is_compressed() or picture.decompress() == OK:
					picture.clear_mipmaps()
					picture.convert(Image.FORMAT_RGBA8)
					_pictures_by_texture[texture] = picture
		return _pictures_by_texture.get(texture)

	# GPUs differ in how they choose a mipmap and unpack a block, and a scene's pictures do not repeat.
	func _simplify_texture(light: Light2D) -> void:
		var picture := _picture_of(light.texture)
		var flags := light.texture.get_flags()
		var square := _stage.square_of(light)
		var is_shrunk := min(square.x.length() / picture.get_width(), square.y.length() / picture.get_height()) < 0.5
		var format := VisualServer.texture_get_format(light.texture.get_rid())
		pictures[light] = picture
		if (flags & Texture.FLAG_MIPMAPS and is_shrunk) or flags & Texture.FLAG_REPEAT or format >= Image.FORMAT_DXT1:
			var plain := Easel.texture_of(picture, flags & Texture.FLAG_FILTER) as ImageTexture
			_change_node(light, "has a texture that is mipmapped, repeating or compressed; it was read as a plain one",
					{"texture": plain})

	# A viewport of 8 bits limits a light's colour and its alpha apart, for each item, and a scene limits
	# a mixing light's weight. A small spot where that happens is masked. For a large one the energy goes
	# down, in steps, so that a change to it still shows.
	func _limit_energy(light: Light2D, has_floats: bool) -> void:
		var energy := light.energy
		while energy * max(light.color.a, 0.0 if has_floats else light.color.v) > 1:
			energy *= ENERGY_STEP
		if energy == light.energy:
			return
		var clipped := _passes.draw_under([light], Light2D.MODE_ADD, Looks.CLIPPED)
		if Easel.is_black(clipped) or Easel.share_of(clipped.get_rect(_area_of(light))) < MOST_CLIPPED:
			_masks.add(clipped, [Names.of(light)], "is so bright in places that Godot cuts it off")
			return
		_change_node(light, "has an energy of %.2f, which Godot cuts off; it was turned down to %.2f" % [light.energy, energy],
				{"energy": energy})

	# Godot draws a shadow's colour over each item's whole quad, and blurs it apart from its alpha.
	func _simplify_shadow(light: Light2D) -> void:
		_change_node(light, "has a shadow gradient; it was switched off", {"shadow_gradient_length": 0.0})
		var color := light.shadow_color
		var all_add := true
		for other in _stage.lights:
			all_add = all_add and other.mode == Light2D.MODE_ADD
		if color.a > 0 and color.v > 0 and all_add:
			_change_node(light, "has a coloured shadow with a filter; the filter was switched off",
					{"shadow_filter": Light2D.SHADOW_FILTER_NONE})
		elif color.a + color.v > 0:
			_change_node(light, "has a shadow colour; it was made clear", {"shadow_color": Color(0, 0, 0, 0)})

	func _is_disputed(occluder: Dictionary) -> bool:
		var is_heeded := false
		var is_passed := false
		for light in _stage.lights:
			if light.shadow_enabled and light.shadow_item_cull_mask & occluder.mask:
				is_heeded = true
			elif light.shadow_enabled:
				is_passed = is_passed or _stage.bounds_of(light).expand(_stage.to_pixels(light).origin).intersects(occluder.area)
		return is_heeded and is_passed
