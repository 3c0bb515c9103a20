# Switches off what a scene cannot express, for every draw and for the capture, and says so.
class Simplifier:
	const INVISIBLE := "shader_type canvas_item; render_mode unshaded; void fragment() { discard; }"
	const SWITCHED_OFF := ", which was switched off for the capture"
	const LARGEST_COORDINATE := 1e6
	const ATLAS_CELL := 32
	const ATLAS_BORDER := 16

	var _stage: Stage
	var _studio: Studio
	var _changes: Changes
	var _notes: Notes

	func _init(stage: Stage, studio: Studio, changes: Changes, notes: Notes) -> void:
		_stage = stage
		_studio = studio
		_changes = changes
		_notes = notes

	func switch_off_effects() -> void:
		var world := _stage.viewport.find_world_3d()
		var environment := (world.environment if world.environment else world.fallback_environment) if world else null
		if environment and environment.background_mode == Environment.BG_CANVAS:
			var rid := _stage.viewport.get_viewport_rid()
			RenderingServer.viewport_set_environment_mode(rid, RenderingServer.VIEWPORT_ENVIRONMENT_DISABLED)
			_changes.on_undo(RenderingServer.viewport_set_environment_mode.bind(rid, RenderingServer.VIEWPORT_ENVIRONMENT_INHERIT))
			_notes.warn("a WorldEnvironment", "has a post effect" + SWITCHED_OFF)
		for item in _stage.items:
			for shading: Shading in [item.shading] + item.tile_shadings:
				if shading.reads_screen:
					_switch_off_screen_shader(item, shading)
			for texture in item.textures:
				if texture.normal_texture and _has_foreign_lamp(item):
					_changes.assign(texture, {"normal_texture": null})
					_notes.warn(Stage.name_of(item.node), "has a normal map under a light of another canvas, which Godot misplaces; the map was switched off for the capture")
				if texture.specular_shininess < Highlights.DULL and item.shading.turns_normals:
					_changes.assign(texture, {"specular_shininess": 1})
					_notes.warn(Stage.name_of(item.node), "has a highlight on its shader's normals" + SWITCHED_OFF)

	# A scene lays light-only items over all else, so it cannot have a fade or a vignette over them.
	func switch_off_veils() -> void:
		var light_only := _stage.items.filter(func(item: Item) -> bool: return item.shading.is_light_only)
		if light_only.is_empty():
			return
		var top: int = light_only.map(func(item: Item) -> int: return item.canvas.layer).max()
		var seen: Array[Image] = []
		for color: Color in [Color.BLACK, Color.WHITE]:
			var added := Changes.new()
			RenderingServer.canvas_item_set_modulate(_stage.add_sheet(top, _stage.whole.size, added), color)
			seen.append(_studio.draw())
			added.undo()
		if Studio.share_of(_studio.where("most(b.rgb - a.rgb) > 0.0 && most(b.rgb - a.rgb) < 1.0", seen)) > Notes.MOST_MASKED:
			for item: Item in _stage.items.filter(func(item: Item) -> bool: return item.canvas.layer > top):
				_hide_node(item)
			_notes.warn("a CanvasLayer", "has something translucent over light-only items" + SWITCHED_OFF)

	func switch_off_lamps() -> void:
		for lamp: Lamp in _stage.lamps.duplicate():
			var why := _why_not(lamp)
			var shadow := lamp.node.shadow_color
			if why != "":
				_changes.assign(lamp.node, {"enabled": false})
				_stage.lamps.erase(lamp)
				_notes.warn(lamp.name, why + "; it was switched off for the capture")
				_notes.left_out.append({"name": lamp.name, "reason": "it " + why, "switched_off": true,
						"area": Notes.pixels_around(lamp.area, _stage.whole)})
				continue
			if not lamp.is_sun and not _studio.is_compatibility:
				_pad_texture(lamp)
			if lamp.node.shadow_enabled and shadow.v > 0:  # Godot does not multiply it by the art
				_changes.assign(lamp.node, {"shadow_color": Color(0, 0, 0, shadow.a)})
				_notes.warn(lamp.name, "has a shadow colour, which was black for the capture")

	# The layers will lack the items that light themselves, and a golden must know when those are repainted.
	func keep_unlit_art() -> void:
		if not _stage.items.any(_lights_itself):
			return
		var unlit := Changes.new()
		for lamp in _stage.lamps:
			unlit.assign(lamp.node, {"enabled": false})
		for canvas: Canvas in _stage.canvases.values():
			for node in canvas.modulates:
				unlit.assign(node, {"color": Color(1, 1, 1, node.color.a)})
		_notes.unlit = _notes.keep("unlit", _studio.shown(_studio.draw()))
		unlit.undo()

	func _lights_itself(item: Item) -> bool:
		return ([item.shading] + item.tile_shadings).any(func(shading: Shading) -> bool: return shading.lights_itself)

	# Hides the items whose lighting is unknown, and masks the pixels that this changes.
	func mask_items(capture: Image) -> void:
		var names := {}  # by reason
		for item: Item in _stage.items.duplicate():
			var why := _hide_if_unknown(item)
			if why != "":
				names[why] = names.get(why, []) + [Stage.name_of(item.node)]
		if names.is_empty():
			return
		var mask := _studio.where("a.rgb != b.rgb", [capture, _studio.draw()])
		if Studio.share_of(mask) > 0:
			_notes.ignore.append(_notes.keep("ignore", mask))
			for why: String in names:
				for name: String in names[why]:
					_notes.warn(name, why + "; its pixels are ignored")

	# Forward+ and Mobile give a picture too few cells of their atlas if it nearly fills its last one.
	# Where the atlas ends there, they lose the texels that stick out.
	func _pad_texture(lamp: Lamp) -> void:
		var node: PointLight2D = lamp.node
		var size := lamp.texture_size()
		var safe_size := (size - size % ATLAS_CELL + Vector2i.ONE * ATLAS_BORDER).clamp(Vector2i.ZERO, size)
		if safe_size == size:
			return
		var picture := Lights.picture_of(node.texture, _studio)
		if Rect2i(Vector2i.ZERO, safe_size).encloses(picture.get_used_rect()):
			return
		var padded_size := safe_size + (size - safe_size).sign() * (ATLAS_CELL - ATLAS_BORDER)
		picture.crop(padded_size.x, padded_size.y)
		_changes.assign(node, {"texture": _changes.keep(ImageTexture.create_from_image(picture)),
				"offset": node.offset + (padded_size - size) * node.texture_scale / 2})
		lamp.place_picture()
		_notes.warn(lamp.name, "has a texture whose edge Godot may cut off, since its sides are no multiples of %d; it was padded for the capture" % ATLAS_CELL)

	# The shader of a group is what shows its children, so the group gets Godot's own.
	func _switch_off_screen_shader(item: Item, shading: Shading) -> void:
		if item.node is CanvasGroup or item.node.clip_children != CanvasItem.CLIP_CHILDREN_DISABLED:
			_changes.assign(item.node, {"material": null, "use_parent_material": false})
			item.shading = _stage.shading_of(null)
		else:
			_hide_material(shading.material)
		_notes.warn(Stage.name_of(item.node), "has a shader that reads the screen" + SWITCHED_OFF)

	func _hide_if_unknown(item: Item) -> String:
		if not _is_reached(item):
			return ""
		var why := ""
		for shading: Shading in [item.shading] + item.tile_shadings:
			if shading.lights_itself and not shading.reads_screen:
				_hide_material(shading.material)
				why = "has a shader that does its own lighting"
			elif shading.is_light_only != item.shading.is_light_only:
				_hide_node(item)
				return "has tiles that are light-only among others"
		if item.shading.is_light_only and (item.shading.turns_normals or not item.textures.is_empty()):
			_hide_node(item)
			return "is light-only and has normals"
		if item.shading.turns_normals and _has_foreign_lamp(item):
			_hide_material(item.shading.material)
			return "has a shader with normals, on which Godot misplaces a light of another canvas"
		return why

	# For N.L, Godot places a light by the transform of the item's canvas, and not by that of its own.
	func _has_foreign_lamp(item: Item) -> bool:
		return _stage.lamps.any(func(lamp: Lamp) -> bool: return (not lamp.is_sun
				and not lamp.canvas.to_pixels.is_equal_approx(item.canvas.to_pixels) and lamp.reaches(item, item.z)))

	func _is_reached(item: Item) -> bool:
		for z in item.depths:
			if _stage.lamps.any(func(lamp: Lamp) -> bool: return lamp.reaches(item, z)):
				return true
		return false

	func _hide_material(material: ShaderMaterial) -> void:
		RenderingServer.material_set_shader(material.get_rid(), _studio.shader(INVISIBLE).get_rid())
		_changes.on_undo(RenderingServer.material_set_shader.bind(material.get_rid(), material.shader.get_rid()))

	func _hide_node(item: Item) -> void:
		RenderingServer.canvas_item_set_visible(item.node.get_canvas_item(), false)
		_changes.on_undo(RenderingServer.canvas_item_set_visible.bind(item.node.get_canvas_item(), true))
		_stage.items.erase(item)

	func _why_not(lamp: Lamp) -> String:
		var node := lamp.node
		var mixes := node.blend_mode == Light2D.BLEND_MODE_MIX
		var strength := node.energy * node.color.a
		if minf(node.color.r, minf(node.color.g, node.color.b)) < 0:
			return "has a negative colour"
		if mixes and (strength < 0 or lamp.is_sun and strength > 1):
			return "mixes with an energy below 0" if strength < 0 else "mixes with an energy above 1"
		if node.get_height() < 0 or lamp.is_sun and node.get_height() > 1:
			return "has a height that is out of range"
		if lamp.is_sun:
			return ""
		var texture: Texture2D = node.get("texture")
		if texture is ViewportTexture:
			return "has a viewport for its picture"
		if texture is CanvasTexture or texture is PlaceholderTexture2D or not texture.get_rid().is_valid():
			return "has a texture that is no picture"
		var reach := lamp.area.expand(lamp.place.origin)
		return "is too large" if maxf(reach.position.length(), reach.end.length()) > LARGEST_COORDINATE else ""
