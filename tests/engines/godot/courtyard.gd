# A courtyard at night: a CanvasModulate, Light2Ds, occluders and a normal map. Its pictures are
# loaded here, so that it runs without the editor's import. F12 saves a frame.
extends Node2D

const SMOOTH := Texture.FLAG_FILTER


static func texture_of(image: Image, flags: int) -> ImageTexture:
	var texture := ImageTexture.new()
	texture.create_from_image(image, flags)
	return texture


static func art(file: String) -> Image:
	var image := Image.new()
	var _error := image.load(ProjectSettings.globalize_path("res://art/" + file))
	return image


static func lamp(opaque: bool) -> ImageTexture:
	var image := Image.new()
	image.create(64, 64, false, Image.FORMAT_RGBA8)
	image.lock()
	for y in 64:
		for x in 64:
			var glow := max(1 - Vector2(x - 31.5, y - 31.5).length() / 31, 0)
			image.set_pixel(x, y, Color(glow, glow, glow) if opaque else Color(1, 1, 1, glow))
	image.unlock()
	return texture_of(image, SMOOTH)


# The art is green up, and Godot 3 wants green down.
static func invert_green(image: Image) -> Image:
	var bytes := image.get_data()
	for i in range(1, bytes.size(), 4):
		bytes[i] = 255 - bytes[i]
	image.create_from_data(image.get_width(), image.get_height(), false, Image.FORMAT_RGBA8, bytes)
	return image


func _ready() -> void:
	for sprite in [$Wall, $Slab]:
		sprite.texture = texture_of(art("wall.png"), Texture.FLAG_REPEAT)
		sprite.normal_map = texture_of(invert_green(art("wall-normals.png")), Texture.FLAG_REPEAT)
	$Torch.texture = lamp(false)
	$Wisp.texture = $Torch.texture
	$Window.texture = texture_of(art("window-light.png"), SMOOTH)


func _unhandled_key_input(event: InputEventKey) -> void:
	if event.pressed and event.scancode == KEY_F12:
		var _saved := preload("res://sconce.gd").save(get_viewport(), "frame")
