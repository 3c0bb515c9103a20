# Each trial_ function changes a fresh game, or the exporter's options. ../godot.js says what must
# follow. Usage: godot3 -s trials.gd FOLDER TRIAL...
extends SceneTree

const Sconce := preload("res://sconce.gd")
const Courtyard := preload("res://courtyard.gd")

var game: Node2D
var viewport: Viewport
var options: Dictionary


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_args())
	arguments = arguments.slice(arguments.find("trials.gd") + 1, arguments.size() - 1)
	var folder: String = arguments.pop_front()
	for name in arguments:
		game = preload("res://courtyard.tscn").instance()
		root.add_child(game)
		viewport = root
		options = {}
		yield(self, "idle_frame")
		call("trial_" + name.replace("-", "_"))
		yield(self, "idle_frame")
		yield(self, "idle_frame")
		var before := observe()
		var error: String = Sconce.save(viewport, folder.plus_file(name), options).error
		if error != "":
			print("refused %s: %s" % [name, error])
		if observe() != before:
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


func trial_on_an_edge() -> void:  # as a torch on a wall of a grid
	var wall := LightOccluder2D.new()
	wall.occluder = OccluderPolygon2D.new()
	wall.occluder.polygon = PoolVector2Array([Vector2(-24, -16), Vector2(24, -16), Vector2(24, 0), Vector2(-24, 0)])
	wall.position = Vector2(96, 80)
	game.add_child(wall)
	game.get_node("Torch").position = wall.position


func trial_in_a_viewport() -> void:
	var _screen := show_through_viewport()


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


# What cannot be expressed.


func shader_material(fragment: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type canvas_item; render_mode unshaded; void fragment() { %s }" % fragment
	return material


func trial_custom_shader() -> void:
	game.get_node("Slab").material = shader_material("COLOR = vec4(UV, 0.5, 1.0);")


func trial_light_mask() -> void:
	game.get_node("Slab").light_mask = 2


func trial_mixed_light() -> void:
	game.get_node("Window").mode = Light2D.MODE_MIX


func trial_all_left_out() -> void:
	for name in ["Torch", "Wisp", "Window"]:
		game.get_node(name).mode = Light2D.MODE_MIX


func trial_hud() -> void:
	var label := Label.new()
	label.text = "Gold: 12"
	var layer := CanvasLayer.new()
	layer.add_child(label)
	game.add_child(layer)


func trial_clear_colour() -> void:
	game.get_node("Wall").region_rect.size.x = 230


func trial_translucent() -> void:
	game.get_node("Slab").modulate.a = 0.5


func trial_clamped() -> void:
	game.get_node("Torch").energy = 1.8


func trial_mask_mode() -> void:
	game.get_node("Window").mode = Light2D.MODE_MASK


func trial_glow() -> void:
	var glow := WorldEnvironment.new()
	glow.environment = Environment.new()
	glow.environment.background_mode = Environment.BG_CANVAS
	game.add_child(glow)
