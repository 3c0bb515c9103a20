# Sets properties, and remembers how to put them back.
class Changes:
	var _old := []  # each [object, property, value]

	func assign(object: Object, values: Dictionary) -> void:
		for property in values:
			var old = object.get(property)
			if old != values[property]:
				_old.append([object, property, old])
				object.set(property, values[property])

	func count() -> int:
		return _old.size()

	func undo() -> void:
		while not _old.empty():
			var last: Array = _old.pop_back()
			last[0].set(last[1], last[2])


# Draws a viewport again with no time passed. What is set up for a draw lasts for that one only.
class Easel:
	const BELOW_ALL := -1000  # a canvas's layer
	const ABOVE_ALL := 1000
	const EVERYWHERE := 1e6  # as a light's texture_scale

	var changes := Changes.new()
	var has_floats := false  # known after the first draw
	var white: Texture
	var _viewport: Viewport
	var _made := []  # by the server
	var _held := []
	var _canvas_count := 0

	func _init(viewport: Viewport) -> void:
		_viewport = viewport
		white = texture_of(filled(Vector2.ONE, Color.white, Image.FORMAT_RGBA8), 0)

	static func filled(size: Vector2, color: Color, format: int) -> Image:
		var image := Image.new()
		image.create(int(size.x), int(size.y), false, format)
		image.fill(color)
		return image

	static func texture_of(image: Image, flags: int) -> Texture:
		var texture := ImageTexture.new()
		texture.create_from_image(image, flags)
		return texture

	static func is_black(picture: Image) -> bool:
		return picture.get_data() == filled(picture.get_size(), Color.black, picture.get_format()).get_data()

	# How much of a mask is set, roughly. Its smallest mipmap is its mean.
	static func share_of(mask: Image) -> float:
		var reduced := mask.duplicate() as Image
		reduced.resize_to_po2()
		var _error := reduced.generate_mipmaps()
		var bytes := reduced.get_data()
		return bytes[bytes.size() - 1] / 255.0

	# The picture is the viewport's own, unless it is taken from one that shows it.
	func draw(shown_by: Viewport = null) -> Image:
		VisualServer.force_draw(false)
		var source := shown_by if shown_by else _viewport
		var picture := source.get_texture().get_data()
		if not source.render_target_v_flip:
			picture.flip_y()
		var is_float := picture.get_format() in [Image.FORMAT_RGBAH, Image.FORMAT_RGBAF]
		has_floats = is_float if source == _viewport else has_floats
		if is_float:
			_add_half_a_code(picture)
		picture.convert(Image.FORMAT_RGB8)
		changes.undo()
		while not _made.empty():
			VisualServer.free_rid(_made.pop_back())
		_held.clear()
		return picture

	# Image.convert cuts floats down to bytes, where a screen rounds them. Blending in a colour that is
	# very bright and very faint adds to each pixel, and takes next to nothing from it.
	func _add_half_a_code(picture: Image) -> void:
		var faint := pow(2, -22)
		var bright := 0.5 / 255 / faint
		picture.convert(Image.FORMAT_RGBF)
		picture.convert(Image.FORMAT_RGBAF)
		picture.blend_rect(filled(picture.get_size(), Color(bright, bright, bright, faint), Image.FORMAT_RGBAF),
				Rect2(Vector2.ZERO, picture.get_size()), Vector2.ZERO)

	# In the viewport's pixels. It lies over the earlier ones in its layer.
	func add_canvas(layer: int) -> RID:
		var canvas := VisualServer.canvas_create()
		var viewport := _viewport.get_viewport_rid()
		_made.append(canvas)
		_canvas_count += 1
		VisualServer.viewport_attach_canvas(viewport, canvas)
		VisualServer.viewport_set_canvas_stacking(viewport, canvas, layer, _canvas_count)
		VisualServer.viewport_set_canvas_transform(viewport, canvas, _viewport.get_final_transform().affine_inverse())
		return canvas

	func add_rect(canvas: RID, area: Rect2, texture: Texture, color: Color) -> RID:
		var item := VisualServer.canvas_item_create()
		_made.append(item)
		_held.append(texture)
		VisualServer.canvas_item_set_parent(item, canvas)
		texture.draw_rect(item, area, false, color)
		return item

	# Hides the clear colour, and anything 3D.
	func add_backdrop() -> void:
		var _item := add_rect(add_canvas(BELOW_ALL), Rect2(Vector2.ZERO, _viewport.size), white, Color.black)

	func add_overlay(picture: Image, gain: float, material: Material) -> void:
		var area := Rect2(Vector2.ZERO, picture.get_size())
		var item := add_rect(add_canvas(ABOVE_ALL), area, texture_of(picture, 0), Color(gain, gain, gain))
		VisualServer.canvas_item_set_material(item, material.get_rid())

	# A white light that reaches all of the game, but not the backdrop.
	func add_floodlight(level: float) -> void:
		var canvas := add_canvas(BELOW_ALL)
		var light := VisualServer.canvas_light_create()
		_made.append(light)
		VisualServer.canvas_light_attach_to_canvas(light, canvas)
		VisualServer.canvas_light_set_texture(light, white.get_rid())
		VisualServer.canvas_light_set_color(light, Color(level, level, level))
		VisualServer.canvas_light_set_scale(light, EVERYWHERE)
		VisualServer.canvas_light_set_item_cull_mask(light, -1)
		VisualServer.canvas_light_set_z_range(light, VisualServer.CANVAS_ITEM_Z_MIN, VisualServer.CANVAS_ITEM_Z_MAX)
		VisualServer.canvas_light_set_layer_range(light, BELOW_ALL + 1, ABOVE_ALL - 1)
