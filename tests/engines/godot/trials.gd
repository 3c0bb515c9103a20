# Each trial_ function changes a fresh game, or the exporter's options. ../godot.js says what must
# follow. Usage: godot3 -s trials.gd FOLDER TRIAL...
extends SceneTree

const Sconce := preload("res://sconce.gd")
const Courtyard := preload("res://courtyard.gd")

var game: Node2D
var viewport: Viewport
var options: Dictionary
var flicker: float  # by which the wisp grows just before the export


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_args())
	arguments = arguments.slice(arguments.find("trials.gd") + 1, arguments.size() - 1)
	var folder: String = arguments.pop_front()
	for name in arguments:
		game = preload("res://courtyard.tscn").instance()
		root.add_child(game)
		viewport = root
		options = {}
		flicker = 0
		yield(self, "idle_frame")
		call("trial_" + name.replace("-", "_"))
		yield(self, "idle_frame")
		yield(self, "idle_frame")
		game.get_node("Wisp").texture_scale += flicker
		var before := observe() if flicker == 0 else []
		var error: String = Sconce.save(viewport, folder.plus_file(name), options).error
		if error != "":
			print("refused %s: %s" % [name, error])
		if flicker == 0 and observe() != before:
			print("disturbed ", name)
		for node in root.get_children():
			node.free()
	quit()


# All that an export could disturb: each node's properties, and the frame's pixels.
func observe() -> Array:
	VisualServer.force_draw(false)
	var seen := [root.get_texture().get_data().get_data()]
	var nodes := [root]
	while not nodes.empty():
		var node: Node = nodes.pop_back()
		nodes += node.get_children()
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				seen.append(str(node.get(property.name)))
	return seen


func flatten() -> void:
	game.get_node("Wall").normal_map = null
	game.get_node("Slab").normal_map = null


# As pixel-art games do: the world is in a viewport of its own, which a sprite shows.
func show_through_viewport() -> Sprite:
	viewport = Viewport.new()
	viewport.size = root.size
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	root.remove_child(game)
	get_root().canvas_transform = Transform2D.IDENTITY
	root.add_child(viewport)
	viewport.add_child(game)
	game.get_node("Camera").make_current()
	var screen := Sprite.new()
	screen.centered = false
	screen.texture = viewport.get_texture()
	root.add_child(screen)
	options["screen"] = root
	return screen


func add_tiles() -> TileMap:
	var map := TileMap.new()
	map.cell_size = Vector2(16, 16)
	map.tile_set = TileSet.new()
	map.tile_set.create_tile(0)
	map.tile_set.tile_set_texture(0, game.get_node("Wall").texture)
	map.tile_set.tile_set_normal_map(0, game.get_node("Wall").normal_map)
	map.tile_set.tile_set_region(0, Rect2(16, 0, 16, 16))
	map.tile_set.tile_set_light_occluder(0, game.get_node("Rock").occluder)
	map.tile_set.tile_set_occluder_offset(0, Vector2(6, 7))
	game.add_child(map)
	map.set_cell(4, 4, 0)
	map.set_cell(7, 4, 0, true)
	map.set_cell(8, 8, 0, false, true, true)
	return map


func add_sprite(position: Vector2) -> Sprite:
	var sprite := Sprite.new()
	sprite.texture = Courtyard.lamp(false)
	sprite.position = position
	sprite.modulate = Color(0.9, 0.6, 0.3)
	game.add_child(sprite)
	return sprite


func add_label(parent: Node, position: Vector2) -> Label:
	var label := Label.new()
	label.text = "Gold: 12"
	label.rect_position = position
	parent.add_child(label)
	return label


func shader_material(fragment: String, mode := "unshaded", more := "") -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type canvas_item; render_mode %s; void fragment() { %s } %s" % [mode, fragment, more]
	return material


# Correct games.


func trial_correct() -> void:
	pass


func trial_flat() -> void:
	flatten()
	game.get_node("Window").scale = Vector2(1.2, -0.8)
	game.get_node("Window").offset = Vector2(-12, 5)
	game.get_node("Camera").rotating = true
	game.get_node("Camera").rotation = 0.1


# GLES3 draws such a viewport to RGB10_A2, and reads it back by dropping two bits.
func trial_ten_bits() -> void:
	var _screen := show_through_viewport()
	var _was_set := options.erase("screen")
	viewport.hdr = false
	viewport.usage = Viewport.USAGE_2D_NO_SAMPLING


func trial_bright() -> void:
	game.get_node("Torch").texture = Courtyard.lamp(true)
	game.get_node("Torch").energy = 1.6
	game.get_node("Wisp").range_height = 0


func trial_tiles() -> void:
	var _map := add_tiles()


func trial_on_an_edge() -> void:  # as a torch on a wall of a grid
	var wall := LightOccluder2D.new()
	wall.occluder = OccluderPolygon2D.new()
	wall.occluder.polygon = PoolVector2Array([Vector2(-24, -16), Vector2(24, -16), Vector2(24, 0), Vector2(-24, 0)])
	wall.position = Vector2(96, 80)
	game.add_child(wall)
	game.get_node("Torch").position = wall.position


func trial_in_a_viewport() -> void:
	var _screen := show_through_viewport()


# Godot draws a shadow with the size that its light had in the draw before.
func trial_flickering() -> void:
	flicker = 0.5


func trial_eight_bits() -> void:  # as the project setting "Framebuffer Allocation: 2D" does
	trial_ten_bits()
	viewport.usage = Viewport.USAGE_2D


func trial_thirty_two_bits() -> void:
	trial_ten_bits()
	viewport.hdr = true
	viewport.usage = Viewport.USAGE_3D
	viewport.set("use_32_bpc_depth", true)


func trial_sheared() -> void:
	flatten()
	game.get_node("Torch").transform = Transform2D(Vector2(1, 0.3), Vector2(0.5, 0.8), Vector2(100.3, 90.6))
	game.get_node("Torch").offset = Vector2(9, -6)


func trial_isometric_tiles() -> void:
	flatten()
	var map := add_tiles()
	map.mode = TileMap.MODE_ISOMETRIC
	map.cell_size = Vector2(33, 17)
	map.centered_textures = true
	map.position = Vector2(120, 20)


func trial_overlapping_tiles() -> void:
	flatten()
	game.get_node("Wall").self_modulate = Color(0.5, 0.5, 0.5)
	var map := add_tiles()
	map.tile_set.tile_set_light_occluder(0, null)
	map.tile_set.tile_set_modulate(0, Color(0.5, 0.5, 0.5))
	map.cell_size = Vector2(11, 11)
	for x in range(8, 14):
		map.set_cell(x, 9, 0)


func trial_stretched() -> void:  # as the stretch mode "2d" does
	trial_overlapping_tiles()
	var _screen := show_through_viewport()
	viewport.set_size_override(true, Vector2(208, 130))
	viewport.set_size_override_stretch(true)


func trial_custom_tiles() -> void:
	flatten()
	var map := add_tiles()
	map.mode = TileMap.MODE_CUSTOM
	map.cell_custom_transform = Transform2D(Vector2(20, -3), Vector2(-2, 18), Vector2.ZERO)


func trial_moved_and_multiplied() -> void:
	add_sprite(Vector2(120, 100)).material = shader_material("COLOR = vec4(UV * 0.5 + 0.5, 0.8, 1.0);", "blend_mul")
	game.get_node("Slab").material = shader_material("", "blend_mix", "void vertex() { VERTEX.x += 20.0 * UV.y; }")


func trial_tile_shader() -> void:
	flatten()
	var map := add_tiles()
	map.tile_set.tile_set_material(0, shader_material("COLOR = texture(TEXTURE, UV).bgra;", "blend_mix"))
	map.tile_set.create_tile(1)
	map.tile_set.tile_set_texture(1, map.tile_set.tile_get_texture(0))
	map.tile_set.tile_set_region(1, Rect2(0, 0, 16, 16))
	map.tile_set.tile_set_material(1, shader_material("COLOR = vec4(0.9, 0.4, 0.1, 1.0);"))
	map.set_cell(6, 6, 1)


func trial_unshaded() -> void:
	game.get_node("Slab").material = shader_material("COLOR = vec4(UV, 0.5, 1.0);")


func trial_shaded_shader() -> void:
	game.get_node("Slab").material = shader_material(
			"COLOR = texture(TEXTURE, UV).gbra; if (fract(UV.x * 3.0) < 0.4) { discard; }", "blend_mix")


func trial_added_sprite() -> void:
	add_sprite(Vector2(120, 100)).material = shader_material("", "blend_add")


func trial_light_mask() -> void:
	game.get_node("Slab").light_mask = 2
	game.get_node("Torch").range_item_cull_mask = 3  # but it takes none of the torch's shadows
	game.get_node("Crate").z_index = 5
	game.get_node("Wisp").range_z_max = 4


func trial_hud() -> void:
	var layer := CanvasLayer.new()
	game.add_child(layer)
	var _label := add_label(layer, Vector2(4, 4))


func trial_light_in_a_hud() -> void:
	flatten()
	var layer := CanvasLayer.new()
	var light := Light2D.new()
	game.add_child(layer)
	layer.add_child(light)
	add_label(layer, Vector2(4, 4)).modulate = Color(0.4, 0.4, 0.4)
	light.texture = Courtyard.lamp(false)
	light.texture_scale = 8
	light.range_layer_min = 1
	light.range_layer_max = 1


func trial_following_layer() -> void:
	var layer := CanvasLayer.new()
	layer.follow_viewport_enable = true
	layer.follow_viewport_scale = 1.2
	game.add_child(layer)
	var torch := game.get_node("Torch")
	game.remove_child(torch)
	layer.add_child(torch)


func trial_clear_colour() -> void:
	game.get_node("Wall").region_rect.size.x = 230


func trial_translucent() -> void:
	flatten()
	game.get_node("Slab").modulate.a = 0.5


func trial_gradient_texture() -> void:
	var texture := GradientTexture.new()
	texture.width = 64
	texture.gradient = Gradient.new()
	game.get_node("Window").texture = texture
	game.get_node("Window").scale = Vector2(1, 40)
	flatten()


func trial_mixing() -> void:
	game.get_node("Torch").mode = Light2D.MODE_MIX
	game.get_node("Window").mode = Light2D.MODE_MIX
	game.get_node("Window").position = Vector2(130, 100)


func trial_subtracting() -> void:
	game.get_node("Night").color = Color(0.7, 0.7, 0.7)
	game.get_node("Window").mode = Light2D.MODE_SUB
	game.get_node("Window").position = Vector2(130, 100)


func trial_past_white_and_black() -> void:  # where a viewport of 8 bits stops after each light
	flatten()
	game.get_node("Wall").self_modulate = Color(1.0, 1.0, 1.0)
	game.get_node("Night").color = Color(0.9, 0.1, 0.9)
	game.get_node("Wisp").mode = Light2D.MODE_SUB
	game.get_node("Wisp").position = Vector2(110, 85)
	game.get_node("Window").mode = Light2D.MODE_MIX
	game.get_node("Window").position = Vector2(95, 95)


func trial_light_only() -> void:
	flatten()
	game.get_node("Slab").position = Vector2(110, 80)
	game.get_node("Slab").material = shader_material("", "light_only")


func trial_light_only_mixed() -> void:
	trial_light_only()
	game.get_node("Torch").mode = Light2D.MODE_MIX


# As a photograph that lights reveal, with nothing that takes an ambient.
func trial_only_light_only() -> void:
	flatten()
	for name in ["Slab", "Crate"]:
		game.get_node(name).hide()
	game.get_node("Wall").material = shader_material("COLOR = vec4(fract(UV), 0.9, 1.0);", "light_only")
	for name in ["Torch", "Wisp", "Window"]:
		game.get_node(name).mode = Light2D.MODE_MIX


func trial_shadow_colour() -> void:
	game.get_node("Torch").shadow_color = Color(0.1, 0.2, 0.5, 0.4)


# Planted bugs.


func trial_stale_lights() -> void:  # an "optimisation" keeps Godot from hearing that they moved
	for name in ["Torch", "Wisp", "Window"]:
		game.get_node(name).force_update_transform()
		game.get_node(name).set_notify_transform(false)
		game.get_node(name).position += Vector2(4, -3.2)
		game.get_node(name).shadow_enabled = false


func trial_green_up() -> void:  # the maps are used as they were painted
	game.get_node("Slab").hide()
	game.get_node("Wall").normal_map = Courtyard.texture_of(Courtyard.art("wall-normals.png"), Texture.FLAG_REPEAT)
	options["green_up"] = true


func trial_wrong_mask() -> void:
	game.get_node("Wisp").range_item_cull_mask = 2


func trial_flipped_viewport() -> void:
	var _screen := show_through_viewport()
	viewport.render_target_v_flip = false


func trial_fade_left_on() -> void:
	show_through_viewport().modulate = Color(0.8, 0.8, 0.8)


func trial_gamma_twice() -> void:
	show_through_viewport().material = shader_material("COLOR = vec4(pow(texture(TEXTURE, UV).rgb, vec3(1.0 / 2.2)), 1.0);")


# What is taken out for the capture.


func trial_bright_text() -> void:
	flatten()
	game.get_node("Torch").texture = Courtyard.texture_of(Courtyard.lamp(true).get_data(), 0)
	game.get_node("Torch").energy = 1.1
	var _label := add_label(game, Vector2(75, 80))


func trial_clamped() -> void:
	game.get_node("Torch").energy = 1.8


func trial_mipmaps() -> void:
	game.get_node("Window").texture = Courtyard.texture_of(Courtyard.art("window-light.png"), Texture.FLAGS_DEFAULT)
	game.get_node("Window").texture_scale = 0.4


func trial_shadow_gradient() -> void:
	game.get_node("Torch").shadow_gradient_length = 1.5


func trial_soft_shadow_colour() -> void:
	game.get_node("Wisp").shadow_color = Color(0.4, 0.1, 0.1, 0.5)
	game.get_node("Wisp").shadow_filter_smooth = 10


func trial_own_occluders() -> void:
	game.get_node("Crate/Occluder").light_mask = 2
	game.get_node("Wisp").shadow_item_cull_mask = 3


func trial_translucent_night() -> void:
	game.get_node("Night").color.a = 0.8


func trial_batched_normals() -> void:  # two in a row, so that Godot would join them
	for x in [20, 40]:
		var twin: Sprite = game.get_node("Slab").duplicate()
		twin.position = Vector2(90 + 3 * x, 70)
		twin.scale = Vector2(-0.3, 0.3)
		twin.rotation = 0
		game.add_child(twin)


func trial_glow() -> void:
	var glow := WorldEnvironment.new()
	glow.environment = Environment.new()
	glow.environment.background_mode = Environment.BG_CANVAS
	glow.environment.adjustment_enabled = true
	glow.environment.adjustment_saturation = 0.2
	game.add_child(glow)


func trial_screen_shader() -> void:
	add_sprite(Vector2(120, 100)).material = shader_material("COLOR = texture(SCREEN_TEXTURE, SCREEN_UV).bgra;")


func trial_negative_light() -> void:
	game.get_node("Window").color.r = -0.5


func trial_all_left_out() -> void:
	for name in ["Torch", "Wisp", "Window"]:
		game.get_node(name).color.r = -0.5


# What is masked.


func trial_own_lighting() -> void:
	game.get_node("Slab").material = shader_material("", "blend_mix", "void light() { LIGHT = vec4(step(0.2, LIGHT.a)); }")


func trial_translucent_normals() -> void:
	game.get_node("Slab").modulate.a = 0.5


func trial_translucent_mixed() -> void:
	flatten()
	game.get_node("Torch").mode = Light2D.MODE_MIX
	game.get_node("Crate").scale *= 2
	game.get_node("Crate").color = Color(0, 0, 0, 0.5)
	game.get_node("Crate/Occluder").hide()


func trial_mask_mode() -> void:
	flatten()
	game.get_node("Slab").light_mask = 2
	game.get_node("Window").range_item_cull_mask = 2
	game.get_node("Window").mode = Light2D.MODE_MASK
	game.get_node("Window").position = Vector2(108, 140)


func trial_bright_spot() -> void:
	flatten()
	game.get_node("Torch").energy = 1.15


func trial_light_only_past_white() -> void:
	trial_light_only()
	game.get_node("Slab").modulate = Color(3, 3, 3)


func trial_button() -> void:
	flatten()
	var button := Button.new()
	button.text = "Open"
	button.rect_position = Vector2(75, 65)
	game.add_child(button)


# What is refused.


func trial_no_light() -> void:
	for name in ["Torch", "Wisp", "Window"]:
		game.get_node(name).hide()


func trial_never_cleared() -> void:
	var _screen := show_through_viewport()
	viewport.render_target_clear_mode = Viewport.CLEAR_MODE_NEVER
