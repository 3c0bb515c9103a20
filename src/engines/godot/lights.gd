# Writes down the lights, as a scene has them.
class Lights:
	const PCF_REACH := [0, 1, 2, 3, 4, 6]  # in taps, by shadow_filter
	const BLENDS := ["add", "subtract", "mix", "mix"]  # by mode
	const WIDEST_BLUR := 90.0

	var described := []
	var shadow_margin := 0.0
	var brightest := 0.0  # the most that they can add together
	var _stage: Stage
	var _layers: Layers
	var _files: Files
	var _has_normals: bool

	func _init(stage: Stage, layers: Layers, files: Files, has_normals: bool) -> void:
		_stage = stage
		_layers = layers
		_files = files
		_has_normals = has_normals

	# One light of Godot's may be several, since each layer may take it in a way of its own.
	func add_all(ordered: Array, pictures: Dictionary, notes: Notes) -> void:
		var over_veil := []
		for light in ordered:
			var whole := _describe(light, pictures[light])
			var lit := _names_of_layers("lit", light)
			var unshadowed := _names_of_layers("unshadowed", light)
			if _reaches_nothing(light):  # which is taken for a mistake, so the light is expected everywhere
				notes.note(whole.name, "reaches no item; check its range and its masks")
				lit = _names_of_layers("is_veil", false)
			if not lit.empty() or unshadowed.empty():
				described.append(_with(whole, {"layers": lit}))
			if not unshadowed.empty():
				described.append(_with(whole, {"layers": unshadowed, "shadow": 0, "shadow_blur": 0,
						"name": whole.name if lit.empty() else _name_on(whole, unshadowed)}))
			_add_shadow_color(light, whole)
			over_veil += _darkening_behind_veil(light, whole)
		described += over_veil

	func _reaches_nothing(light: Light2D) -> bool:
		for item in _stage.items + _stage.hidden_items:
			for depth in item.tile_depths:
				if Stage.reaches(light, item, depth):
					return false
		return true

	# Of those whose member has this value, or is a list with it.
	func _names_of_layers(member: String, value) -> Array:
		var names := []
		for layer in _layers.list:
			var found = layer.get(member)
			if found.has(value) if found is Array else found == value:
				names.append(layer.name)
		return names

	func _name_on(whole: Dictionary, layers: Array) -> String:
		return "%s on %s" % [whole.name, layers[0]]

	func _with(light: Dictionary, values: Dictionary) -> Dictionary:
		var changed := light.duplicate()
		for key in values:
			changed[key] = values[key]
		return changed

	# Godot blends art * rgb * color * k with the weight alpha * k, where k is energy * N.L.
	func _describe(light: Light2D, picture: Image) -> Dictionary:
		var place := _stage.to_pixels(light)
		var square := _stage.square_of(light)
		var radius := max(max(square.x.length(), square.y.length()), 1e-6)
		var weight := light.energy * light.color.a
		var mixes := light.mode >= Light2D.MODE_MIX
		var whole := {
			"name": Names.of(light),
			"position": [place.origin.x, place.origin.y],
			"offset": [square.origin.x - place.origin.x, square.origin.y - place.origin.y],
			"radius": radius,
			"matrix": [square.x.x / radius, square.x.y / radius, square.y.x / radius, square.y.y / radius],
			"color": [light.color.r, light.color.g, light.color.b],
			"intensity": light.energy * (1.0 if mixes else weight),
			"opacity": weight if mixes else 1.0,
			"blend": BLENDS[light.mode],
			"image": _files.add_numbered("light", picture),
			"filter": "linear" if light.texture.get_flags() & Texture.FLAG_FILTER else "nearest",
		}
		brightest += light.energy * weight * light.color.v
		if _has_normals:
			whole["height"] = max(light.range_height * place.x.length(), 0.001)
			whole["falloff"] = "n_dot_l"
		if light.shadow_enabled:
			_describe_shadow(light, whole)
		return whole

	# Each of a shadow map's four faces is flat, and spans from -1 to 1 at a distance of 1. They lie in the
	# light's own space, so a stretch widens some of their angles.
	func _describe_shadow(light: Light2D, whole: Dictionary) -> void:
		var place := _stage.to_pixels(light)
		var widening := max(place.x.length_squared(), place.y.length_squared()) / max(abs(place.x.cross(place.y)), 1e-9)
		var texel := widening * 2 / light.shadow_buffer_size
		var reach: float = texel * PCF_REACH[light.shadow_filter] * (1 + light.shadow_filter_smooth)
		whole["shadow"] = 1
		if reach > 0:
			whole["shadow_blur"] = min(rad2deg(2 * atan(reach + texel)), WIDEST_BLUR)
		var farthest: float = whole.radius + Vector2(whole.offset[0], whole.offset[1]).length()
		shadow_margin = max(shadow_margin, 1 + (0.0 if reach > 0 else texel * farthest))

	func _add_shadow_color(light: Light2D, whole: Dictionary) -> void:
		var layers := _names_of_layers("shadows_colored_by", light)
		if layers.empty():
			return
		var color := light.shadow_color * light.shadow_color.a * (255 / Looks.CODES_A_QUAD)
		var shadow := _with(whole, {"name": _name_on(whole, layers), "layers": layers, "color": [0, 0, 0],
				"shadow_color": [color.r, color.g, color.b], "shadow_opacity": 1,
				"image": _files.add("white.png", Easel.filled(Vector2.ONE, Color.white, Image.FORMAT_RGBA8))})
		var _had := [shadow.erase("height"), shadow.erase("falloff")]
		described.append(shadow)

	func _darkening_behind_veil(light: Light2D, whole: Dictionary) -> Array:
		var veil := _layers.mixing_veil
		var layers := _names_of_layers("is_behind_veil", true)
		if layers.empty() or light.mode == Light2D.MODE_ADD or not light in veil.lit + veil.unshadowed:
			return []
		return [_with(whole, {"name": _name_on(whole, layers), "layers": layers, "color": [0, 0, 0],
				"shadow": whole.get("shadow", 0) if light in veil.lit else 0})]
