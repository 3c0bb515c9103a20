# The specular layers. From when this is made until put_back(), the game's highlights are off.
class Highlights:
	const DULL := 0.999  # a shininess from which Godot draws no highlight

	# A flat surface gets no diffuse light from its horizon or from under it, but it does get a broad
	# highlight. The second light takes back what the first gives to items with no normal map.
	const HORIZON := Vector3(1, 0, 0)
	const UNDER := Vector3(0.5, 0, -sqrt(0.75))
	const GAIN := (sqrt(cos(PI / 4)) - sqrt(cos(PI * 5 / 12))) * 8.5 / (8 * PI) / 0.75

	var _probes: Probes
	var _kinds: Array[Kind]
	var _shininess := {}  # by texture
	var _dulling := Changes.new()
	var _flat := Studio.plain_texture(Color(0.5, 0.5, 1), Image.FORMAT_RGBAH)

	func _init(probes: Probes, kinds: Array[Kind]) -> void:
		_probes = probes
		_kinds = kinds
		for kind in kinds:
			for texture in kind.textures:
				if texture.specular_shininess < DULL:
					_shininess[texture] = floorf(maxf(texture.specular_shininess, 0) * 255) / 255
					_dulling.assign(texture, {"specular_shininess": 1})

	func put_back() -> void:
		_dulling.undo()

	func layers(normals: Image, notes: Notes) -> Array[Layer]:
		var found: Array[Layer] = []
		for kind in _kinds:
			var shiny := kind.textures.filter(func(texture: CanvasTexture) -> bool: return texture in _shininess)
			if shiny.is_empty() or kind.lamps.is_empty():
				continue
			var changes := Changes.new()
			for texture: CanvasTexture in shiny:
				changes.assign(texture, {"normal_texture": _flat})
			var dull := _draw(kind)
			for texture: CanvasTexture in shiny:
				changes.assign(texture, {"specular_shininess": 0})
			var layer := Layer.new(kind, " (specular)", _probes.studio.difference(_draw(kind), dull), Color.BLACK)
			if Studio.share_of(layer.picture) > 0:
				layer.keys.shininess = _shininess[shiny[0]]
				if not shiny.all(_has_shininess.bind(layer.keys.shininess)):
					layer.keys.shininess = notes.keep("shininess", _draw_shininess(kind, shiny, dull, changes))
				notes.mask(_probes.studio.where("most(a.rgb) > 0.0 && most(b.rgb) == 0.0", [layer.picture, normals]),
						"black art", "has a highlight, and its normals cannot be measured")
				found.append(layer)
			changes.undo()
		return found

	func _has_shininess(texture: CanvasTexture, shininess: float) -> bool:
		return _shininess[texture] == shininess and not (texture.specular_texture
				and Lights.picture_of(texture.specular_texture, _probes.studio).detect_alpha())

	func _draw(kind: Kind) -> Image:
		_probes.shine([kind], HORIZON, 1 / GAIN)
		_probes.shine([kind], UNDER, -1 / GAIN)
		return _probes.draw(0)

	# Draws the shininess as the highlight's red, and 1 as its green, to divide by where it is translucent.
	func _draw_shininess(kind: Kind, shiny: Array, dull: Image, changes: Changes) -> Image:
		var studio := _probes.studio
		for texture: CanvasTexture in shiny:
			changes.assign(texture, {"specular_color": Color(_shininess[texture] + 0.5 / 255, 1, 0)})
			if texture.specular_texture:
				var alpha := studio.sum("vec4(a.a, 1.0, 0.0, 1.0)", [Lights.picture_of(texture.specular_texture, studio)])
				alpha.convert(Image.FORMAT_RGBAH)  # which is never decoded from sRGB
				changes.assign(texture, {"specular_texture": changes.keep(ImageTexture.create_from_image(alpha))})
		return Studio.in_format(studio.sum("vec4(vec3((a.r - b.r) / max(a.g - b.g, 1e-4)), 1.0)", [_draw(kind), dull]),
				Image.FORMAT_RGB8)
