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

	var layers: Array[Layer] = []  # the first is the scene's main one
	var emissive: Image  # or null
	var normals: Image  # or null
	var _probes: Probes
	var _studio: Studio
	var _solid: Array[Kind] = []  # all that are not light-only
	var _dark: Image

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
		var surface := Normals.new(probes, _solid, _dark, white, notes, is_green_down)
		normals = surface.picture
		for kind in _solid:
			if surface.needs_flat_layers:
				_add_parts(kind)
			else:
				_erase_all_but(kind)
				_add(kind, "", white if _solid.size() == 1 else probes.draw(1))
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

	func _add_parts(kind: Kind) -> void:
		_erase_all_but(kind)
		_probes.shine([kind], Probes.BELOW, -1)
		_add(kind, "", _probes.draw(1))
		_probes.shine([kind], Probes.BELOW, 1)
		_add(kind, " (flat)", _probes.draw(0))

	func _erase_all_but(kind: Kind) -> void:
		var others := _solid.duplicate()
		others.erase(kind)
		_probes.erase(others)

	func _add(kind: Kind, suffix: String, drawn: Image) -> void:
		var layer := Layer.new(kind, suffix, _studio.difference(drawn, _dark), _ambient_of(kind))
		layer.is_flat = suffix != ""
		if Studio.share_of(layer.picture) > 0:
			layers.append(layer)

	func _ambient_of(kind: Kind) -> Color:
		return kind.ambient.srgb_to_linear() if _studio.is_linear else kind.ambient

	func _put_largest_first() -> void:
		var shares := layers.map(func(layer: Layer) -> float: return Studio.share_of(layer.picture))
		layers.push_front(layers.pop_at(shares.find(shares.max())))
		layers[0].name = "main"
