# Describes the lamps as the scene's lights.
class Lights:
	const LEAST_HEIGHT := 0.001  # since a scene's height of 0 means no N.L, and Godot's a grazing light

	var _stage: Stage
	var _studio: Studio
	var _notes: Notes
	var _file_names := {}  # by texture

	func _init(stage: Stage, studio: Studio, notes: Notes) -> void:
		_stage = stage
		_studio = studio
		_notes = notes

	# As 8 bits, with alpha. Image.convert would cut off the fractions of a deeper one.
	static func picture_of(texture: Texture2D, studio: Studio) -> Image:
		var picture: Image = RenderingServer.texture_2d_get(texture.get_rid()).duplicate()
		picture.clear_mipmaps()
		return Studio.in_format(picture, Image.FORMAT_RGBA8) if picture.get_format() <= Image.FORMAT_RGBA8 else studio.sum("a", [picture])

	# No light buffer holds more than this.
	func most_light(layers: Array[Layer]) -> float:
		var most := 0.0
		for layer in layers:
			most = maxf(most, layer.keys.ambient.max())
		for lamp in _stage.lamps:
			most += absf(lamp.node.energy * lamp.node.color.a) * lamp.node.color.v
		return most

	# Godot may draw one lamp differently on different items. It is then a light for each way.
	func describe(layers: Array[Layer], has_normals: bool) -> Array[Dictionary]:
		var lights: Array[Dictionary] = []
		for lamp in _stage.lamps:
			var ways := {}  # the layers' names, by the keys that differ
			for layer in layers:
				if lamp in layer.kind.lamps:
					var keys := _keys_on(layer, lamp, has_normals)
					ways[keys] = ways.get(keys, []) + [layer.name]
			if ways.is_empty():
				ways[{}] = []
			for keys: Dictionary in ways:
				var light := {"name": lamp.name if keys == ways.keys()[0] else "%s on %s" % [lamp.name, ways[keys][0]]}
				light.merge(_sun(lamp) if lamp.is_sun else _point(lamp))
				light.merge(keys)
				if ways[keys].size() < layers.size():
					light.layers = ways[keys]
				lights.append(light)
		return lights

	func _keys_on(layer: Layer, lamp: Lamp, has_normals: bool) -> Dictionary:
		var keys := {}
		if not lamp.is_sun:
			keys.filter = "nearest" if layer.kind.is_nearest else "linear"
		if has_normals and not layer.is_flat:
			var height := lamp.node.get_height()
			keys.height = maxf(height / maxf(1 - height, 1e-5) if lamp.is_sun else height * lamp.canvas.zoom(), LEAST_HEIGHT)
		if lamp.node.shadow_enabled and not lamp in layer.kind.unshadowed:
			keys.merge(Shadows.keys_of(lamp, _stage.whole))
		return keys

	# A sun's energy is its weight, where a point light's is part of its colour.
	func _sun(lamp: Lamp) -> Dictionary:
		var light := _tint(lamp.node)
		var direction := lamp.place.y.normalized()
		light.direction = [direction.x, direction.y]
		light.opacity = minf(light.intensity, 1)
		light.intensity = maxf(light.intensity, 1)
		return light

	func _point(lamp: Lamp) -> Dictionary:
		var light := _tint(lamp.node)
		var square := lamp.square
		var radius := maxf(square.x.length(), square.y.length())
		var offset := square.origin - lamp.place.origin
		light.merge({"position": [lamp.place.origin.x, lamp.place.origin.y], "radius": radius,
				"image": _file_of(lamp), "edge": "clear"})
		if square.x != Vector2(radius, 0) or square.y != Vector2(0, radius):
			light.matrix = [square.x.x / radius, square.x.y / radius, square.y.x / radius, square.y.y / radius]
		if offset != Vector2.ZERO:
			light.offset = [offset.x, offset.y]
		return light

	func _tint(node: Light2D) -> Dictionary:
		var strength := node.energy * node.color.a
		var blend := "subtract" if (node.blend_mode == Light2D.BLEND_MODE_SUB) != (strength < 0) else "add"
		return {"color": [node.color.r, node.color.g, node.color.b], "intensity": absf(strength),
				"blend": "mix" if node.blend_mode == Light2D.BLEND_MODE_MIX else blend}

	func _file_of(lamp: Lamp) -> String:
		var texture: Texture2D = lamp.node.get("texture")
		if not _file_names.has(texture):
			_file_names[texture] = _notes.keep("light", picture_of(texture, _studio))
		return _file_names[texture]
