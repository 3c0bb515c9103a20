class Layer:
	var name: String
	var kind: Kind
	var picture: Image
	var keys := {}  # of the scene's layer, besides its name and its picture
	var is_flat := false  # it takes no N.L, though the normal buffer may hold another layer's normal

	func _init(of: Kind, suffix: String, drawn: Image, ambient: Color) -> void:
		kind = of
		name = (of.name if of.name != "" else "(no node)") + suffix
		picture = drawn
		keys.ambient = [maxf(ambient.r, 0), maxf(ambient.g, 0), maxf(ambient.b, 0)]


# Draws the buffers: what glows, the normals, and the share of each kind of item.
class Buffers:
	# The light's part that Godot's sprites may clamp is found among these levels of ambient.
	const LEVELS: Array[float] = [0.25, 0.5, 1, 1.1875, 1.40625, 1.6875, 2, 2.375, 2.8125, 4, 5.625, 8]
	const FLAT := " (flat)"
	const MOST_PARTS := 4

	var layers: Array[Layer] = []  # the first is the scene's main one
	var emissive: Image  # or null
	var normals: Image  # or null
	var _probes: Probes
	var _studio: Studio
	var _solid: Array[Kind] = []  # all that are not light-only
	var _dark: Image
	var _is_overbright: bool

	func _init(probes: Probes, kinds: Array[Kind], notes: Notes, is_green_down: bool) -> void:
		_probes = probes
		_studio = probes.studio
		_solid.assign(kinds.filter(func(kind: Kind) -> bool: return kind.height_in_pile == 0))
		var highlights := Highlights.new(probes, _solid)
		_dark = probes.draw(0)
		var white := probes.draw(1)
		emissive = _studio.shown(_dark)
		if Studio.share_of(emissive) == 0:
			emissive = null
		_is_overbright = _exceeds_white(probes.draw(0.5))
		var surface := Normals.new(probes, _solid, _dark, white, notes, is_green_down)
		normals = surface.picture
		for kind in _solid:
			if surface.needs_flat_layers:
				_add(kind, "", _draw_mapped.bind(kind))
				_add(kind, FLAT, _draw_flat.bind(kind))
			else:
				_add(kind, "", _draw_whole.bind(kind))
		if layers.is_empty():
			layers.append(Layer.new(_solid[0], "", _studio.difference(_dark, _dark), _ambient_of(_solid[0])))
		_put_largest_first()
		if normals:
			layers.append_array(highlights.layers(normals, notes))
		highlights.put_back()
		layers.append_array(LightOnly.layers(probes, kinds, white, notes))

	# The scene's `verify.calibration`, up to the first level that the light cannot exceed.
	func calibration(most_light: float, notes: Notes) -> Array[Dictionary]:
		var levels: Array[Dictionary] = []
		for level in LEVELS:
			levels.append({"level": level, "picture": notes.keep("level", _studio.shown(_probes.draw(level)))})
			if level >= maxf(most_light, 1):
				break
		return levels

	func _draw_whole(level: float, kind: Kind) -> Image:
		var others := _solid.duplicate()
		others.erase(kind)
		_probes.erase(others)
		return _probes.draw(level)

	func _draw_mapped(level: float, kind: Kind) -> Image:
		_probes.shine([kind], Probes.BELOW, -level)
		return _draw_whole(level, kind)

	func _draw_flat(level: float, kind: Kind) -> Image:
		_probes.shine([kind], Probes.BELOW, level)
		return _probes.draw(0)

	# Art that is added or modulated may be brighter than a picture can hold. Those pixels are drawn
	# dimmer, and shared among several layers.
	func _add(kind: Kind, suffix: String, draw_at: Callable) -> void:
		var drawn: Array[Image] = [_dark, draw_at.call(1)]
		var pictures: Array[Image] = [_studio.difference(drawn[1], _dark)]
		if Studio.share_of(pictures[0]) == 0:
			return
		var parts := 1
		while _is_overbright and parts < MOST_PARTS and _exceeds_white(draw_at.call(0.5 / parts)):
			parts *= 2
			drawn.append(draw_at.call(1.0 / parts))
		if parts > 1:
			drawn = [_dark, drawn[1], drawn[-1]]
			pictures.resize(parts)
			pictures.fill(_studio.colors("most(b.rgb) >= 1.0 ? c.rgb - a.rgb : vec3(0.0)", drawn))
			pictures[0] = _studio.colors("most(b.rgb) >= 1.0 ? c.rgb - a.rgb : b.rgb - a.rgb", drawn)
		for picture in pictures:
			layers.append(Layer.new(kind, suffix + ("" if picture == pictures[0] else " (over white)"), picture, _ambient_of(kind)))
			layers[-1].is_flat = suffix == FLAT

	func _exceeds_white(half_as_bright: Image) -> bool:
		return Studio.share_of(_studio.where("most(2.0 * b.rgb - a.rgb) > 1.0 + 3.0 * CODE", [_dark, half_as_bright])) > Notes.MOST_MASKED

	func _ambient_of(kind: Kind) -> Color:
		return kind.ambient.srgb_to_linear() if _studio.is_linear else kind.ambient

	func _put_largest_first() -> void:
		var shares := layers.map(func(layer: Layer) -> float: return Studio.share_of(layer.picture))
		layers.push_front(layers.pop_at(shares.find(shares.max())))
