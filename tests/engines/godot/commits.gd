# Saves a level's frame as it is after each commit. ../goldens.js says what a golden must make of them.
# Usage: godot3 -s commits.gd FOLDER COMMIT...
extends SceneTree

const Sconce := preload("res://sconce.gd")

var level: Node2D
var night: CanvasModulate
var tiles: TileMap
var crate: Sprite
var lamps: Array


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_args())
	arguments = arguments.slice(arguments.find("commits.gd") + 1, arguments.size() - 1)
	var parent: String = arguments.pop_front()
	for name in arguments:
		_build()
		_commit(name)
		for _frame in 3:
			yield(self, "idle_frame")
		var error: String = Sconce.save(root, parent.plus_file(name)).error
		if error != "":
			printerr(error)
		level.free()
	quit()


func _commit(name: String) -> void:
	match name:
		"repainted":
			tiles.modulate = Color(0.7, 0.9, 0.6)
			crate.position += Vector2(-24, 5)
		"renamed":
			lamps[0].name = "Brazier"
			level.move_child(lamps[0], level.get_child_count() - 1)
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


func _build() -> void:
	level = Node2D.new()
	level.name = "Level"
	root.add_child(level)
	level.get_viewport().canvas_transform = Transform2D().scaled(Vector2(2, 2))
	night = _add(CanvasModulate.new(), "Night", Vector2.ZERO)
	night.color = Color("29334d")
	tiles = _add(_tile_map(), "Floor", Vector2.ZERO)
	crate = _add(Sprite.new(), "Crate", Vector2(96, 24))
	crate.texture = _art("wall")
	crate.scale = Vector2.ONE / 4
	crate.light_mask = 3
	var pillar: LightOccluder2D = _add(LightOccluder2D.new(), "Pillar", Vector2(42, 34))
	pillar.occluder = OccluderPolygon2D.new()
	pillar.occluder.polygon = [Vector2(-2, -3), Vector2(3, -3), Vector2(2, 4)]
	lamps = [_lamp("Torch1", Vector2(30, 36)), _lamp("Torch2", Vector2(66, 56)), _lamp("Lamp", Vector2(100, 32))]
	lamps[0].shadow_enabled = true


func _add(node: Node2D, title: String, place: Vector2) -> Node2D:
	node.name = title
	node.position = place
	level.add_child(node)
	return node


func _texture_of(picture: Image) -> ImageTexture:
	var texture := ImageTexture.new()
	texture.create_from_image(picture, Texture.FLAG_FILTER)
	return texture


func _art(name: String) -> ImageTexture:
	var picture := Image.new()
	var _error := picture.load(ProjectSettings.globalize_path("res://art/%s.png" % name))
	return _texture_of(picture)


func _tile_map() -> TileMap:
	var map := TileMap.new()
	map.tile_set = TileSet.new()
	map.tile_set.create_tile(0)
	map.tile_set.tile_set_texture(0, _art("wall"))
	for cell in 6:
		map.set_cell(cell % 2, cell % 3, 0)
	return map


func _lamp(title: String, place: Vector2) -> Light2D:
	var glow := Image.new()
	glow.create(64, 64, false, Image.FORMAT_RGBA8)
	glow.lock()
	for y in 64:
		for x in 64:
			glow.set_pixel(x, y, Color(1, 1, 1, max(1 - Vector2(x - 31.5, y - 31.5).length() / 31, 0)))
	glow.unlock()
	var lamp: Light2D = _add(Light2D.new(), title, place)
	lamp.texture = _texture_of(glow)
	lamp.color = Color("ffcc80")
	return lamp
