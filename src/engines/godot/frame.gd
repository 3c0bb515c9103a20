# Turns a stage and its buffers into a scene.
class Frame:
	const NOWHERE := Rect2(-9, -9, 0, 0)
	const PCF_REACH := [0, 1, 2, 3, 4, 6]  # in texels of the shadow map, by shadow_filter

	var warnings := []
	var _stage: Stage
	var _options: Dictionary
	var _whole: Rect2
	var _images := {}  # by file name
	var _image_names := {}
	var _ambient := Color.white
	var _has_normals := false
	var _clamps := false
	var _shadow_margin := 0.0
	var _shadow_masks := 0

	func _init(viewport: Viewport, options: Dictionary) -> void:
		_stage = Stage.new(viewport)
		_options = options
		_whole = Rect2(Vector2.ZERO, viewport.size.floor())

	func refusal() -> String:
		if Engine.get_frames_drawn() == 0 and not OS.has_environment("SCONCE_FRAME"):
			return "nothing has been drawn yet; wait a frame, and use a display (xvfb-run will do)"
		if _stage.viewport.render_target_clear_mode != Viewport.CLEAR_MODE_ALWAYS:
			return "the viewport is not cleared, so it holds more than one frame"
		var world := _stage.viewport.find_world()
		if world and world.environment and world.environment.background_mode == Environment.BG_CANVAS:
			return "a WorldEnvironment works on the canvas, which cannot be expressed"
		if _stage.lights.empty():
			return "no Light2D is on in %s; pass the viewport that holds the lights" % _stage.viewport.get_path()
		for light in _stage.lights:
			if light.mode == Light2D.MODE_MASK:
				return "%s has the mode Mask, which cannot be expressed" % light.get_path()
		return ""

	# Each file's bytes, by its name.
	func files() -> Dictionary:
		_ambient = _stage.modulates.get(_stage.lights[0].get_canvas(), Color.white)
		var lights := []
		for light in _stage.lights:
			if _bounds(light).intersects(_whole):
				lights.append(light)
				_shadow_masks |= light.shadow_item_cull_mask if light.shadow_enabled else 0
		_draw_buffers(lights)
		var scene := {
			"meta": {"engine": "Godot " + Engine.get_version_info().string, "warnings": warnings},
			"size": [_whole.size.x, _whole.size.y],
			"ambient": [_ambient.r, _ambient.g, _ambient.b],
			"light_buffer": {"format": "ideal", "scale": 1},
			"buffers": {"diffuse": "diffuse.png"},
			"lights": [],
			"occluders": _describe_occluders(),
		}
		if _has_normals:
			scene.buffers["normals"] = "normals.png"
		var left_out := []
		for light in lights:
			var why := _why_not_light(light)
			if why == "":
				scene.lights.append(_describe_light(light))
			else:
				warnings.append("%s %s; its pixels are ignored" % [light.get_path(), why])
				left_out.append({"name": str(light.get_path()), "reason": "it " + why, "area": _ignore(_bounds(light))})
		scene["verify"] = {"profile": "forward", "ignore": "ignore.png", "shadow_margin": _shadow_margin,
				"left_out": left_out}
		var encoded := {"scene.json": (JSON.print(scene, " ") + "\n").to_utf8()}
		for name in _images:
			encoded[name] = _images[name].save_png_to_buffer()
		return encoded

	func _draw_buffers(lights: Array) -> void:
		_sort_out_items(lights)
		var passes := Passes.new(_stage)
		passes.keep_updating()
		var lit := passes.grab(_stage.viewport)
		_clamps = lit.get_format() != Image.FORMAT_RGBAH
		_images["capture.png"] = passes.to_bytes(passes.grab(_options.screen) if _options.has("screen") else lit)
		_images["diffuse.png"] = passes.diffuse()
		var normals := passes.normals(_options.get("green_up", false))
		_has_normals = _has_any(normals, 2)
		if _has_normals:
			_images["normals.png"] = normals
		_images["ignore.png"] = passes.mask(_has_normals)
		passes.put_back()
		if _has_any(_images["ignore.png"], 0):
			warnings.append("the clear colour shows, which Godot never lights; its pixels are ignored")
		if _has_any(_images["ignore.png"], 2):
			warnings.append("translucent pixels mix the light of two normals; they are ignored")

	func _has_any(image: Image, channel: int) -> bool:
		var bytes := image.get_data()
		for i in range(channel, bytes.size(), 3):
			if bytes[i] > 0:
				return true
		return false

	# Masks the whole pixels around an area, and returns them as [x, y, width, height].
	func _ignore(area: Rect2) -> Array:
		var white := Image.new()
		white.create(int(_whole.size.x), int(_whole.size.y), false, Image.FORMAT_RGB8)
		white.fill(Color.white)
		area = Rect2(area.position.floor(), area.end.ceil() - area.position.floor()).grow(1).clip(_whole)
		_images["ignore.png"].blit_rect(white, area, area.position)
		return [area.position.x, area.position.y, area.size.x, area.size.y]

	# Sets where each item is left out. A light that reaches no item at all is taken for a mistake.
	func _sort_out_items(lights: Array) -> void:
		var working := []
		for light in lights:
			for item in _stage.items:
				if _reaches(light, item):
					working.append(light)
					break
			if not working.has(light):
				warnings.append("%s reaches no item; check its range and its masks" % light.get_path())
		var nodes := {}  # by reason
		for item in _stage.items:
			var why := _why_not_item(item)
			item["area"] = NOWHERE if why == "" else _whole
			item["solid"] = item.material is ShaderMaterial
			for light in working if why == "" else []:
				if not _reaches(light, item) or (light.shadow_enabled
						and not light.shadow_item_cull_mask & item.node.light_mask):
					why = "is outside a light's range or masks"
					item.area = _bounds(light) if item.area == NOWHERE else item.area.merge(_bounds(light))
			if why != "":
				nodes[why] = nodes.get(why, []) + [item.node]
		for why in nodes:
			var others: String = " (and %d more)" % (nodes[why].size() - 1) if nodes[why].size() > 1 else ""
			warnings.append("%s%s %s; its pixels are ignored" % [nodes[why][0].get_path(), others, why])

	func _reaches(light: Light2D, item: Dictionary) -> bool:
		return (light.range_item_cull_mask & item.node.light_mask != 0
				and light.range_z_min <= item.z and item.z <= light.range_z_max
				and light.range_layer_min <= item.layer and item.layer <= light.range_layer_max)

	func _why_not_item(item: Dictionary) -> String:
		var tint: Color = item.tint * item.node.self_modulate
		if item.material is ShaderMaterial:
			return "has a custom shader"
		if item.material is CanvasItemMaterial and item.material.blend_mode + item.material.light_mode > 0:
			return "has a blend mode or a light mode"
		if _stage.modulates.get(item.node.get_canvas(), Color.white) != _ambient:
			return "is in a CanvasLayer with another ambient"
		return "is modulated above 1" if max(tint.r, max(tint.g, tint.b)) > 1 else ""

	# From the light's square, -1 to 1, to the viewport.
	func _square(light: Light2D) -> Transform2D:
		var half := light.texture.get_size() * light.texture_scale / 2
		return _stage.to_pixels(light) * Transform2D(Vector2(half.x, 0), Vector2(0, half.y), light.offset)

	func _bounds(light: Light2D) -> Rect2:
		return _square(light).xform(Rect2(-1, -1, 2, 2))

	func _why_not_light(light: Light2D) -> String:
		var place := _stage.to_pixels(light)
		var shrunk: bool = min(place.x.length(), place.y.length()) * light.texture_scale < 1
		if light.mode != Light2D.MODE_ADD or min(light.color.r, min(light.color.g, light.color.b)) < 0:
			return "has a blend mode other than Add"
		if not (light.texture is StreamTexture or light.texture is ImageTexture):
			return "has a texture that is no plain image"
		if shrunk and light.texture.flags & Texture.FLAG_MIPMAPS:
			return "is drawn from mipmaps"
		if abs(place.x.normalized().dot(place.y.normalized())) > 1e-4:
			return "is sheared"
		if light.offset != Vector2.ZERO and (light.shadow_enabled or _has_normals):
			return "has an offset, and shadows or normals"
		if _has_normals and (light.range_height < 0 or abs(place.x.length() - place.y.length()) > 1e-4):
			return "is stretched, or below the picture, and lights normal maps"
		if not light.shadow_enabled:
			return ""
		if light.shadow_color.a * light.shadow_color.v > 0 or light.shadow_gradient_length > 0:
			return "has a shadow colour or a gradient"
		for occluder in _stage.occluders:
			if occluder.mask & _shadow_masks and not occluder.mask & light.shadow_item_cull_mask:
				return "passes through occluders that stop other lights"
		return "meets one-sided lines, or tiles that are not square" if _stage.has_unread_occluders else ""

	# Godot adds D * rgb * color * k times alpha * k, where k is energy * N.L.
	func _describe_light(light: Light2D) -> Dictionary:
		var square := _square(light)
		var radius := max(square.x.length(), 1e-6)
		var image := _image_name(light.texture, square.x.cross(square.y) < 0)
		var described := {
			"name": str(light.get_path()),
			"position": [square.origin.x, square.origin.y],
			"radius": radius,
			"stretch": [1, max(square.y.length() / radius, 1e-6)],
			"rotation": rad2deg(square.x.angle()),
			"color": [light.color.r, light.color.g, light.color.b],
			"intensity": light.energy * light.energy * light.color.a,
			"image": image,
			"filter": "linear" if light.texture.flags & Texture.FLAG_FILTER else "nearest",
		}
		if _has_normals:
			described["height"] = max(light.range_height * _stage.to_pixels(light).x.length(), 0.001)
			described["falloff"] = "n_dot_l"
		if light.shadow_enabled:
			described["shadow"] = 1
			var texels: float = 1 + PCF_REACH[light.shadow_filter] * (1 + light.shadow_filter_smooth)
			var reach := max(radius, square.y.length())
			_shadow_margin = max(_shadow_margin, 1 + texels * 2 * reach / light.shadow_buffer_size)
		if _clamps and light.energy * max(light.color.v, light.color.a) > 1:
			if _images[image].detect_alpha() == Image.ALPHA_NONE and light.color.v <= light.color.a:
				described.intensity = light.energy
				described["falloff"] = "min(%f * n_dot_l, 1.0)" % (light.energy * light.color.a)
			else:
				_ignore_clamped(light, _images[image].duplicate(), square.x.cross(square.y) < 0)
		return described

	# An 8-bit viewport limits each of those two factors to 1.
	func _ignore_clamped(light: Light2D, picture: Image, mirrored: bool) -> void:
		warnings.append("%s has an energy above 1; pixels where Godot may clamp it are ignored" % light.get_path())
		if mirrored:
			picture.flip_y()
		var last := picture.get_size() - Vector2.ONE
		var to_square := _square(light).affine_inverse()
		var area := _bounds(light).clip(_whole)
		var diffuse: Image = _images["diffuse.png"]
		var mask: Image = _images["ignore.png"]
		for image in [picture, diffuse, mask]:
			image.lock()
		for y in range(int(area.position.y), int(ceil(area.end.y))):
			for x in range(int(area.position.x), int(ceil(area.end.x))):
				var at: Vector2 = (to_square.xform(Vector2(x + 0.5, y + 0.5)) * picture.get_size() + last) / 2
				var alpha := 0.0
				for step in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
					alpha = max(alpha, picture.get_pixel(int(clamp(at.x + step.x, 0, last.x)),
							int(clamp(at.y + step.y, 0, last.y))).a)
				var color: Color = diffuse.get_pixel(x, y) * light.color
				if alpha > 0 and max(alpha * light.color.a, color.v) * light.energy > 1:
					mask.set_pixel(x, y, Color.white)
		for image in [picture, diffuse, mask]:
			image.unlock()

	func _image_name(texture: Texture, mirrored: bool) -> String:
		var key := str(texture.get_instance_id(), mirrored)
		if not _image_names.has(key):
			var image: Image = texture.get_data().duplicate()
			if image.is_compressed():
				var _error := image.decompress()
			image.clear_mipmaps()
			image.convert(Image.FORMAT_RGBA8)
			if mirrored:
				image.flip_y()
			_image_names[key] = "light-%d.png" % (_image_names.size() + 1)
			_images[_image_names[key]] = image
		return _image_names[key]

	func _describe_occluders() -> Array:
		var described := []
		for occluder in _stage.occluders:
			if not occluder.mask & _shadow_masks:
				continue
			var points := []
			for point in occluder.points:
				points.append([point.x, point.y])
			if not occluder.shape.closed or points.size() == 2:
				described.append({"line": points})
			elif occluder.shape.cull_mode == OccluderPolygon2D.CULL_DISABLED:
				described.append({"polygon": points})
			else:
				# By its own winding, since Godot allows for a mirrored transform.
				var culls_clockwise: bool = occluder.shape.cull_mode == OccluderPolygon2D.CULL_CLOCKWISE
				var front: bool = culls_clockwise == Geometry.is_polygon_clockwise(occluder.shape.polygon)
				described.append({"polygon": points, "faces": "front" if front else "back"})
		return described
