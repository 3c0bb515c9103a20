# The part of the picture that one set of lights reaches, under one ambient.
class Layer:
	var name: String
	var ambient := Color.black
	var items := []
	var lit := []  # the lights whose shadows it takes, or that have none
	var unshadowed := []  # the other lights
	var is_veil := false
	var is_behind_veil := false
	var shadows_colored_by := []  # for a layer that counts quads
	var picture: Image

	func only_adds() -> bool:
		for light in lit + unshadowed:
			if light.mode != Light2D.MODE_ADD:
				return false
		return true


# Sorts the items into layers, and draws those. An adding light shows a veil on top of what is behind it,
# and a mixing light shows it in place of that.
class Layers:
	const MOST_LAYERS := 14  # a scene takes 32, and each may become two

	var list := []
	var emissive: Image
	var mixing_veil: Layer  # or null
	var unknown := {}  # why, by item
	var unknown_overlaps := []  # masks
	var _has_normals: bool
	var _stage: Stage
	var _passes: Passes
	var _added := []  # the pictures that no ambient draws
	var _veil_looks := {}

	func _init(stage: Stage, passes: Passes, has_normals: bool) -> void:
		_stage = stage
		_passes = passes
		_has_normals = has_normals
		for item in stage.items:
			if not stage.lights_on(item).empty():
				passes.lit_canvases[item.node.get_canvas()] = item.ambient
		var by_kind := {}
		for item in stage.items:
			if item.is_shaded() and not item.is_effect() and passes.lit_canvases.has(item.node.get_canvas()):
				var why := _why_unknown(item)
				why = _sort(item, by_kind) if why == "" else why
				if why != "":
					unknown[item] = why

	func draw() -> void:
		for item in _stage.items:
			if _stage.is_veil(item):
				_veil_looks[item] = Looks.HIDDEN
		emissive = _passes.draw(0, _veil_looks)
		for layer in list:
			_draw_layer(layer, {})
		_add_overlap_layers()
		if mixing_veil:
			_split_at_veil()
		_add_shadow_layers()
		for layer in list.duplicate():
			if Easel.is_black(layer.picture):
				list.erase(layer)
		if list.empty():  # a scene has one at least
			var _black := _add_like(Layer.new(), "", Easel.filled(_stage.whole.size, Color.black, Image.FORMAT_RGB8))

	func any_has_ambient() -> bool:
		for layer in list:
			if not layer.picture in _added:
				return true
		return false

	# The frame as it would be if every layer had this ambient, and no light were on.
	func calibration(level: float) -> Image:
		for picture in _added:
			_passes.add(picture, level)
		return _passes.draw(level, _veil_looks)

	func _why_unknown(item: Item) -> String:
		if _stage.lights_on(item).empty():
			return ""
		for code in [item.code, item.tile_code] if item.tile_code else [item.code]:
			if code.has_light or code.names("AT_LIGHT_PASS") or code.names("NORMAL") or code.names("NORMALMAP"):
				return "has a shader with lighting or normals of its own"
			if code.names("blend_premul_alpha"):
				return "has premultiplied alpha, which Godot's lights do not heed"
		if item.tile_code and (item.tile_code.names("light_only") or item.tile_code.names("SCREEN_TEXTURE")):
			return "has tiles that are light-only, or read the screen"
		for light in _stage.lights_on(item):
			for depth in item.tile_depths:
				if not Stage.reaches(light, item, depth):
					return "has tiles on both sides of a light's z range"
		return "is drawn only by lights, over normal maps" if _has_normals and _stage.is_veil(item) else ""

	# Returns why it fits no layer, or "".
	func _sort(item: Item, by_kind: Dictionary) -> String:
		var layer := Layer.new()
		layer.name = Names.of(item.node)
		layer.is_veil = _stage.is_veil(item)
		layer.ambient = Color.black if layer.is_veil else item.ambient
		for light in _stage.lights_on(item):
			var is_spared: bool = light.shadow_enabled and not light.shadow_item_cull_mask & item.node.light_mask
			(layer.unshadowed if is_spared else layer.lit).append(light)
			if layer.is_veil and light.mode == Light2D.MODE_SUB:
				return "is drawn only by lights, of which one subtracts"
		var is_mixing_veil := layer.is_veil and not layer.only_adds()
		var kind := str([layer.is_veil, layer.ambient, layer.lit, layer.unshadowed])
		if not by_kind.has(kind):
			if list.size() == MOST_LAYERS or (is_mixing_veil and mixing_veil):
				return "has other lights than too many of the items around it"
			mixing_veil = layer if is_mixing_veil else mixing_veil
			by_kind[kind] = layer
			list.append(layer)
		by_kind[kind].items.append(item)
		return ""

	func _draw_layer(layer: Layer, other_looks: Dictionary) -> void:
		var chosen := other_looks.duplicate()
		var has_tile_shaders := false
		for item in layer.items:
			chosen[item] = Looks.ADDED if layer.is_veil else Looks.USUAL
			has_tile_shaders = has_tile_shaders or item.tile_code != null
		layer.picture = _passes.draw_alone(chosen)
		if layer.is_veil:
			_added.append(layer.picture)
		elif has_tile_shaders:  # some of which may be unshaded
			layer.picture = _passes.difference(layer.picture, _passes.draw_alone(chosen, 0))

	# Godot draws the whole of an item, and then the whole of it again for each light. So where a tile lies
	# on a tile of the same map, or a button's text on its box, lights add to both, as the ambient does not.
	func _add_overlap_layers() -> void:
		var look := Looks.FLATTENED if _has_normals else Looks.USUAL
		var all_lit := []
		for layer in list.duplicate():
			if layer.is_veil:
				_mask_past_white(layer.items, look)
			if layer.is_veil or (layer.lit + layer.unshadowed).empty():
				continue
			all_lit += layer.items
			var lit := _passes.floodlit(layer.items, look)
			var shown := _passes.draw_alone(Passes.all_as(look, layer.items))
			var past_rounding := _passes.difference(lit, shown, 1)
			if Easel.is_black(past_rounding):
				continue
			if _has_normals or mixing_veil or not layer.only_adds():
				unknown_overlaps.append(past_rounding)
			else:
				_add_like(layer, layer.name + " (overlaps)", _passes.difference(lit, shown)).ambient = Color.black
		_mask_past_white(all_lit, look)

	# Parts that overlap, or a colour above 1, may be more than a picture holds.
	func _mask_past_white(items: Array, look: Dictionary) -> void:
		var unshaded_tiles := _passes.draw_alone(Passes.all_as(look, items), 0)
		unknown_overlaps.append(_passes.difference(_passes.floodlit(items, look, 0.5), unshaded_tiles, 128))

	# What lies behind the veil gets layers of its own, which the veil's lights then darken.
	func _split_at_veil() -> void:
		var veil := Passes.all_as(Looks.BLACK, mixing_veil.items)
		for layer in list.duplicate():
			if not layer.is_veil:
				var whole: Image = layer.picture
				_draw_layer(layer, veil)
				_add_like(layer, layer.name + " (behind)", _passes.difference(whole, layer.picture)).is_behind_veil = true
		for item in veil:
			_veil_looks[item] = Looks.BLACK
		var unlit := Layer.new()
		var whole := emissive
		emissive = _passes.draw(0, _veil_looks)
		unlit.ambient = Color.white
		_add_like(unlit, "Unlit (behind)", _passes.difference(whole, emissive)).is_behind_veil = true

	# A layer with the lights and the ambient of another, whose picture no ambient draws.
	func _add_like(model: Layer, name: String, picture: Image) -> Layer:
		var layer := Layer.new()
		layer.name = name
		layer.picture = picture
		layer.ambient = model.ambient
		layer.lit = model.lit
		layer.unshadowed = model.unshadowed
		list.append(layer)
		_added.append(picture)
		return layer

	# A shadow's colour is added once for each quad that takes the shadow, whatever its art.
	func _add_shadow_layers() -> void:
		var by_items := {}
		for light in _stage.lights:
			if not light.shadow_enabled or light.shadow_color.a == 0:
				continue
			var items := []
			for layer in list:
				items += layer.items if layer.lit.has(light) else []
			if not by_items.has(str(items)):
				by_items[str(items)] = _add_like(Layer.new(), Names.of(light) + " (quads)", _passes.floodlit(items, Looks.QUADS))
			by_items[str(items)].shadows_colored_by.append(light)
