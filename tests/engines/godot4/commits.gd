# Saves a level's frame as it is after each commit. ../goldens.js says what a golden must make of them.
# Usage: godot4 -s commits.gd -- FOLDER COMMIT...
extends SceneTree

const Sconce := preload("res://sconce.gd")
const Crypt := preload("res://crypt.gd")
const OWN_LIGHT := "shader_type canvas_item; void light() { LIGHT = vec4(LIGHT_COLOR.rgb * COLOR.rgb * %s, LIGHT_COLOR.a); }"

var level: Node2D
var night: CanvasModulate
var tiles: TileMapLayer
var crate: Sprite2D
var ghost: Sprite2D
var lamps: Array[PointLight2D]


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	var parent: String = arguments.pop_front()
	for name: String in arguments:
		_build()
		_commit(name)
		for frame in 2:
			await process_frame
		await RenderingServer.frame_post_draw
		var error: String = Sconce.save(root, parent.path_join(name)).error
		if error != "":
			printerr(error)
		level.free()
	quit()


func _commit(name: String) -> void:
	match name:
		"repainted":
			tiles.modulate = Color(0.7, 0.9, 0.6)
			crate.position += Vector2(-14, 3)
			ghost.position.x += 3
			ghost.modulate = Color(0.5, 1, 1)
		"renamed":
			lamps[0].name = "Brazier"
			level.move_child(lamps[0], -1)
		"deleted":
			lamps[1].free()
		"moved":
			lamps[2].position.x -= 16
		"recoloured":
			lamps[0].color = Color("4080ff")
		"all-recoloured":
			for lamp in lamps:
				lamp.color = Color("4080ff")
		"ambient":
			night.color = Color("151a29")
		"light-mask":
			lamps[2].range_item_cull_mask = 2
		"tile-mask":
			tiles.light_mask = 4
		"no-shadows":
			lamps[0].shadow_enabled = false
		"own-shader":
			ghost.material = _own_light("0.5")


func _build() -> void:
	level = Node2D.new()
	level.name = "Level"
	root.add_child(level)
	night = _add(CanvasModulate.new(), "Night", Vector2.ZERO)
	night.color = Color("29334d")
	var camera: Camera2D = _add(Camera2D.new(), "Camera", Vector2(40, 24))
	camera.zoom = Vector2(2, 2)
	tiles = _add(_tile_map(), "Floor", Vector2.ZERO)
	crate = _sprite("Crate", Vector2(60, 14))
	crate.light_mask = 3
	ghost = _sprite("Ghost", Vector2(14, 34))
	ghost.material = _own_light("1.0")
	var pillar: LightOccluder2D = _add(LightOccluder2D.new(), "Pillar", Vector2(30, 20))
	pillar.occluder = OccluderPolygon2D.new()
	pillar.occluder.polygon = [Vector2(-2, -3), Vector2(3, -3), Vector2(2, 4)]
	lamps = [_lamp("Torch1", Vector2(18, 22)), _lamp("Torch2", Vector2(42, 36)), _lamp("Lamp", Vector2(64, 20))]
	lamps[0].shadow_enabled = true


func _add(node: Node2D, title: String, place: Vector2) -> Node2D:
	node.name = title
	node.position = place
	level.add_child(node)
	return node


func _tile_map() -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = Crypt.art("wall")
	atlas.create_tile(Vector2i.ZERO)
	var map := TileMapLayer.new()
	map.tile_set = TileSet.new()
	var source := map.tile_set.add_source(atlas)
	for cell in 15:
		map.set_cell(Vector2i(cell % 5, cell % 3), source, Vector2i.ZERO)
	return map


func _sprite(title: String, place: Vector2) -> Sprite2D:
	var sprite: Sprite2D = _add(Sprite2D.new(), title, place)
	sprite.texture = Crypt.art("wall")
	sprite.scale = Vector2.ONE / 4
	return sprite


func _lamp(title: String, place: Vector2) -> PointLight2D:
	var lamp: PointLight2D = _add(PointLight2D.new(), title, place)
	lamp.texture = Crypt.glow(64)
	lamp.color = Color("ffcc80")
	return lamp


func _own_light(strength: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = OWN_LIGHT % strength
	return material
