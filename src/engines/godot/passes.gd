# Draws the viewport again, to get its buffers.
class Passes:
	const COVERAGE := "COLOR.a * texture(TEXTURE, UV).a * MODULATE.a"

	# Only a light's pass sees a normal turned with its item. The light is put along the normal, so
	# that N.L changes nothing. An item with no map has exactly (0, 0, 1), and gives black.
	const NORMALS := """shader_type canvas_item;
		uniform float green;
		void fragment() {
			NORMAL.y *= green;
			COLOR = vec4(vec3(AT_LIGHT_PASS ? 1.0 : 0.0), %s);
		}
		void light() {
			vec3 bytes = normalize(NORMAL) * vec3(0.5, -0.5, 0.5) + 0.5;
			LIGHT = vec4(NORMAL.x == 0.0 && NORMAL.y == 0.0 ? vec3(0.0) : bytes, 1.0) / length(NORMAL);
			LIGHT_VEC = -NORMAL.xy;
			LIGHT_HEIGHT = NORMAL.z;
		}"""

	# Over a red backdrop: green for an item that is left out, and blue where normals would blend.
	const MASK := """shader_type canvas_item;
		render_mode unshaded;
		uniform vec2 least; uniform vec2 most; uniform float solid; uniform float has_normals;
		void fragment() {
			float a = max(%s, solid);
			vec2 inside = step(least, FRAGCOORD.xy) * step(FRAGCOORD.xy, most);
			COLOR = vec4(0.0, 0.0, 0.0, a);
			if (a > 0.0 && inside.x * inside.y > 0.0) { COLOR = vec4(0.0, 1.0, 0.0, 1.0); }
			else if (has_normals * a > 0.002 && a < 0.998) { COLOR = vec4(0.0, 0.0, 1.0, 1.0); }
		}"""

	var stage: Stage
	var _changes := []

	func _init(of: Stage) -> void:
		stage = of

	func _change(object: Object, property: String, value) -> void:
		_changes.push_back([object, property, object.get(property)])
		object.set(property, value)

	func grab(viewport: Viewport) -> Image:
		VisualServer.force_draw(false)
		var image := viewport.get_texture().get_data()
		if not viewport.render_target_v_flip:
			image.flip_y()
		return image

	# Image.convert cuts binary16 to bytes, where a screen rounds it.
	func to_bytes(image: Image) -> Image:
		if image.get_format() == Image.FORMAT_RGBAH:
			var half_code := Color(0.5, 0.5, 0.5, 0) / 255.0
			image.convert(Image.FORMAT_RGBAF)
			image.lock()
			for y in image.get_height():
				for x in image.get_width():
					image.set_pixel(x, y, image.get_pixel(x, y) + half_code)
			image.unlock()
		image.convert(Image.FORMAT_RGB8)
		return image

	func keep_updating() -> void:
		_change(stage.viewport, "render_target_update_mode", Viewport.UPDATE_ALWAYS)

	func diffuse() -> Image:
		for light in stage.lights:
			_change(light, "enabled", false)
		for canvas in stage.modulates:
			VisualServer.canvas_set_modulate(canvas, Color.white)
		return to_bytes(grab(stage.viewport))

	func normals(green_up: bool) -> Image:
		var material := _material(_shader(NORMALS), {"green": -1.0 if green_up else 1.0})
		for item in stage.items:
			_dress(item.node, material)
		var canvas := _backdrop(Color.black)
		var square := Image.new()
		square.create(4, 4, false, Image.FORMAT_RGB8)
		var texture := ImageTexture.new()
		texture.create_from_image(square, 0)
		var light := VisualServer.canvas_light_create()
		VisualServer.canvas_light_attach_to_canvas(light, canvas[1])
		VisualServer.canvas_light_set_texture(light, texture.get_rid())
		VisualServer.canvas_light_set_scale(light, 16384)
		VisualServer.canvas_light_set_item_cull_mask(light, -1)
		VisualServer.canvas_light_set_z_range(light, -4096, 4096)
		VisualServer.canvas_light_set_layer_range(light, -999, 999)
		return _grab_and_free([light] + canvas)

	# Each item has the "area" in which it is left out, and is "solid" if its shape is unknown.
	func mask(has_normals: bool) -> Image:
		var shader := _shader(MASK)
		var materials := {}
		for item in stage.items:
			var area: Rect2 = item.area
			if not stage.viewport.render_target_v_flip:
				area.position.y = stage.viewport.size.y - area.end.y
			var key := str(area, item.solid)
			if not materials.has(key):
				materials[key] = _material(shader, {"least": area.position, "most": area.end,
						"solid": float(item.solid), "has_normals": float(has_normals)})
			_dress(item.node, materials[key])
		return _grab_and_free(_backdrop(Color.red))

	func put_back() -> void:
		for canvas in stage.modulates:
			VisualServer.canvas_set_modulate(canvas, stage.modulates[canvas])
		while _changes.size() > 1:
			_undo()
		VisualServer.force_draw(false)  # for whatever reads the viewport's texture
		_undo()

	func _undo() -> void:
		var last: Array = _changes.pop_back()
		last[0].set(last[1], last[2])

	func _shader(code: String) -> Shader:
		var shader := Shader.new()
		shader.code = code % COVERAGE
		return shader

	func _material(shader: Shader, uniforms: Dictionary) -> ShaderMaterial:
		var material := ShaderMaterial.new()
		material.shader = shader
		for name in uniforms:
			material.set_shader_param(name, uniforms[name])
		return material

	func _dress(node: CanvasItem, material: Material) -> void:
		_change(node, "use_parent_material", false)
		_change(node, "material", material)
		if node.light_mask == 0:
			_change(node, "light_mask", 1)

	func _backdrop(color: Color) -> Array:
		var canvas := VisualServer.canvas_create()
		var item := VisualServer.canvas_item_create()
		VisualServer.viewport_attach_canvas(stage.viewport.get_viewport_rid(), canvas)
		VisualServer.viewport_set_canvas_stacking(stage.viewport.get_viewport_rid(), canvas, -1000, 0)
		VisualServer.canvas_item_set_parent(item, canvas)
		VisualServer.canvas_item_add_rect(item, Rect2(0, 0, 16384, 16384), color)
		return [item, canvas]

	func _grab_and_free(ids: Array) -> Image:
		var image := to_bytes(grab(stage.viewport))
		for id in ids:
			VisualServer.free_rid(id)
		return image
