# A small game: a flickering torch and a window light a floor, a slab and a pillar. F12 saves a frame.
extends Node2D

const Sconce := preload("res://sconce.gd")

var night := CanvasModulate.new()
var camera := Camera2D.new()
var ground := sprite("Ground", Vector2(80, 48), Vector2(3.3, 2.3))
var slab := sprite("Slab", Vector2(112, 60), Vector2(0.6, 0.6))
var pillar := occluder("Pillar", Vector2(72, 44))
var torch := lamp("Torch", Vector2(44.3, 52.6), 2.2)
var window := lamp("Window", Vector2(118, 38), 1.1, art("window-light"))


func _ready() -> void:
	night.color = Color(0.2, 0.22, 0.3)
	add_child(night)
	camera.position = Vector2(80, 48)
	add_child(camera)
	slab.modulate = Color(1, 0.8, 0.6)
	torch.color = Color(1, 0.8, 0.5)
	torch.shadow_enabled = true
	window.color = Color(0.6, 0.8, 1)
	window.rotation = 0.3
	if get_tree().current_scene == self:
		Sconce.save_on_key(get_viewport(), KEY_F12, "frame")


func _process(_delta: float) -> void:
	torch.energy = randf_range(1.0, 1.3)


# The art is read as it is, so that the project needs no import.
static func art(file: String) -> ImageTexture:
	var picture := Image.new()
	picture.load_png_from_buffer(FileAccess.get_file_as_bytes("res://art/%s.png" % file))
	return ImageTexture.create_from_image(picture)


static func glow(size: int) -> GradientTexture2D:
	var texture := GradientTexture2D.new()
	texture.width = size
	texture.height = size
	texture.fill = GradientTexture2D.FILL_RADIAL
	texture.fill_from = Vector2(0.5, 0.5)
	texture.fill_to = Vector2(1, 0.5)
	texture.gradient = Gradient.new()
	texture.gradient.colors = [Color.WHITE, Color.TRANSPARENT]
	return texture


func add(node: Node2D, title: String, place: Vector2) -> void:
	node.name = title
	node.position = place
	add_child(node)


func sprite(title: String, place: Vector2, size: Vector2) -> Sprite2D:
	var node := Sprite2D.new()
	node.texture = art("wall")
	node.scale = size
	add(node, title, place)
	return node


func lamp(title: String, place: Vector2, size: float, texture: Texture2D = glow(64)) -> PointLight2D:
	var node := PointLight2D.new()
	add(node, title, place)
	node.texture = texture
	node.texture_scale = size
	return node


func occluder(title: String, place: Vector2) -> LightOccluder2D:
	var node := LightOccluder2D.new()
	node.occluder = OccluderPolygon2D.new()
	node.occluder.polygon = [Vector2(-7, -6), Vector2(7, -8), Vector2(8, 7), Vector2(-6, 6)]
	add(node, title, place)
	return node
