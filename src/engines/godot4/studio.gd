# Draws the viewport again with no time passed, and does sums with the pictures on the GPU.
class Studio:
	const SUM := """shader_type canvas_item;
		render_mode unshaded, blend_disabled;
		uniform sampler2D pictures[8] : filter_nearest;
		uniform bool is_linear;
		const float CODE = 1.0 / 255.0;
		float most(vec3 v) { return max(v.r, max(v.g, v.b)); }
		float total(vec3 v) { return v.r + v.g + v.b; }
		vec4 grey(bool is_white) { return vec4(vec3(is_white ? 1.0 : 0.0), 1.0); }
		vec4 shown(vec3 value) {
			vec3 v = clamp(value, 0.0, 1.0);
			return vec4(is_linear ? mix(1.055 * pow(v, vec3(1.0 / 2.4)) - 0.055, 12.92 * v, lessThan(v, vec3(0.0031308))) : v, 1.0);
		}
		vec3 unshown(vec3 v) {
			return is_linear ? mix(pow((v + 0.055) / 1.055, vec3(2.4)), v / 12.92, lessThan(v, vec3(0.04045))) : v;
		}
		void fragment() {
			%s
			COLOR = round(clamp(%s, 0.0, 1.0) * 255.0) * CODE;
		}"""

	var viewport: Viewport
	var is_compatibility := RenderingServer.get_rendering_device() == null
	var is_linear: bool  # the viewport holds linear light
	var _shaders := {}  # by code

	# Until the changes are undone, all else that would change from draw to draw stands still.
	func _init(of: Viewport, changes: Changes) -> void:
		viewport = of
		is_linear = of.use_hdr_2d and not is_compatibility
		var root := of.get_tree().root
		for particles in root.find_children("", "GPUParticles2D", true, false) + root.find_children("", "GPUParticles3D", true, false):
			changes.assign(particles, {"speed_scale": 0})
		if of.get_tree().physics_interpolation:  # which draws a light somewhere that no script can ask
			changes.assign(of.get_tree(), {"physics_interpolation": false})
		RenderingServer.force_draw(false, 0.0)
		changes.on_undo(RenderingServer.force_draw.bind(false, 0.0))  # for whatever reads its texture
		for other: SubViewport in root.find_children("", "SubViewport", true, false):
			var rid := other.get_viewport_rid()
			changes.on_undo(RenderingServer.viewport_set_update_mode.bind(rid, RenderingServer.call("viewport_get_update_mode", rid)))
			RenderingServer.viewport_set_update_mode(rid,
					RenderingServer.VIEWPORT_UPDATE_ALWAYS if other == of else RenderingServer.VIEWPORT_UPDATE_DISABLED)
		for idle: Viewport in [root, of]:
			RenderingServer.viewport_set_disable_2d(idle.get_viewport_rid(), true)
			changes.on_undo(RenderingServer.viewport_set_disable_2d.bind(idle.get_viewport_rid(), false))

	# The picture is as the viewport holds it: it may be linear, and have more than 8 bits.
	func draw() -> Image:
		RenderingServer.viewport_set_disable_2d(viewport.get_viewport_rid(), false)
		RenderingServer.force_draw(false, 0.0)
		RenderingServer.viewport_set_disable_2d(viewport.get_viewport_rid(), true)
		return viewport.get_texture().get_image()

	# A drawn picture as a screen shows it.
	func shown(drawn: Image) -> Image:
		return colors("a.rgb", [drawn]) if viewport.use_hdr_2d else Studio.in_format(drawn, Image.FORMAT_RGB8)

	# What one drawn picture has more than another, as a screen would show it.
	func difference(more: Image, less: Image) -> Image:
		return colors("a.rgb - b.rgb", [more, less])

	func colors(expression: String, drawn: Array[Image]) -> Image:
		return Studio.in_format(sum("shown(%s)" % expression, drawn), Image.FORMAT_RGB8)

	# A mask that is white where the condition holds.
	func where(condition: String, pictures: Array[Image], statements := "") -> Image:
		return Studio.in_format(sum("grey(%s)" % condition, pictures, statements), Image.FORMAT_L8)

	# Works out an expression for each pixel, in which the pictures are a, b, c and so on, and rounds it to bytes.
	func sum(expression: String, pictures: Array[Image], statements := "") -> Image:
		var textures: Array[Texture2D] = []
		var lookups := ""
		for picture in pictures:
			lookups += "vec4 %s = texelFetch(pictures[%d], ivec2(UV * vec2(textureSize(pictures[0], 0))), 0);\n" % [
					"abcdefgh"[textures.size()], textures.size()]
			textures.append(ImageTexture.create_from_image(picture))
		var material := ShaderMaterial.new()
		material.shader = shader(SUM % [lookups + statements, expression])
		material.set_shader_parameter("pictures", textures)
		material.set_shader_parameter("is_linear", is_linear)

		var made := Changes.new()
		var size := pictures[0].get_size()
		var target := made.own(RenderingServer.viewport_create())
		RenderingServer.viewport_set_size(target, size.x, size.y)
		RenderingServer.viewport_set_transparent_background(target, true)  # or Compatibility has 10 bits
		RenderingServer.viewport_set_update_mode(target, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
		RenderingServer.viewport_set_active(target, true)
		RenderingServer.canvas_item_set_material(Studio.add_sheet(target, 0, size, made), material.get_rid())
		RenderingServer.force_draw(false, 0.0)
		var result := RenderingServer.texture_2d_get(RenderingServer.viewport_get_texture(target))
		made.undo()
		return result

	func shader(code: String) -> Shader:
		if not _shaders.has(code):
			_shaders[code] = Shader.new()
			_shaders[code].code = code
		return _shaders[code]

	# Adds a white item to a viewport, on a canvas of its own over the others of that layer.
	static func add_sheet(target: RID, layer: int, size: Vector2, changes: Changes) -> RID:
		var canvas := changes.own(RenderingServer.canvas_create())
		var item := changes.own(RenderingServer.canvas_item_create())
		RenderingServer.viewport_attach_canvas(target, canvas)
		RenderingServer.viewport_set_canvas_stacking(target, canvas, layer, 1 << 30)
		RenderingServer.canvas_item_set_parent(item, canvas)
		RenderingServer.canvas_item_add_rect(item, Rect2(Vector2.ZERO, size), Color.WHITE)
		return item

	static func in_format(picture: Image, format: Image.Format) -> Image:
		var copy: Image = picture.duplicate()
		copy.convert(format)
		return copy

	# The share of a mask's or an RGB picture's bytes that are not 0.
	static func share_of(picture: Image) -> float:
		var bytes := picture.get_data()
		return 1 - float(bytes.count(0)) / bytes.size()

	static func plain_texture(color: Color, format := Image.FORMAT_RGBA8) -> ImageTexture:
		var picture := Image.create(32, 32, false, format)
		picture.fill(color)
		return ImageTexture.create_from_image(picture)
