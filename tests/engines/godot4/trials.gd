# Plays a fresh game for each trial, and saves its frame. ../godot4.js says what must follow.
# Usage: godot4 -s trials.gd -- FOLDER TRIAL...
extends SceneTree

const Sconce := preload("res://sconce.gd")
const Variants := preload("res://variants.gd")


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	var parent: String = arguments.pop_front()
	for name: String in arguments:
		seed(1)
		var variants := Variants.new()
		variants.game = preload("res://crypt.tscn").instantiate()
		variants.viewport = root
		root.add_child(variants.game)
		await process_frame
		await variants.call(name.replace("-", "_"))
		for frame in 3:
			await process_frame
		await RenderingServer.frame_post_draw
		_save(variants, parent.path_join(name))
		for node in root.get_children():
			node.free()
		variants.settings.undo()
	quit()


func _save(variants: Variants, folder: String) -> void:
	var before := _observe(variants.viewport)
	var error: String = Sconce.save(variants.viewport, folder, variants.options).error
	if error != "":
		print("refused %s: %s" % [folder.get_file(), error])
	if _observe(variants.viewport) != before:
		print("disturbed ", folder.get_file())
	if OS.has_environment("SAVES_STRONGER"):
		for light: Light2D in root.find_children("", "Light2D", true, false):
			light.energy *= 1.1
		_draw(variants.viewport).save_png(folder.path_join("stronger.png"))


func _draw(viewport: Viewport) -> Image:
	var changes := Sconce.Changes.new()
	var studio := Sconce.Studio.new(viewport, changes)
	var picture := studio.shown(studio.draw())
	changes.undo()
	return picture


# All that an export could disturb: the frame's pixels, and the properties of each node and its resources.
func _observe(viewport: Viewport) -> Array:
	var seen: Array = [_draw(viewport).get_data(), physics_interpolation]
	var objects: Array[Object] = [root]
	for object in objects:
		if object is Node:
			objects.append_array(object.get_children(true))
		for property in object.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				var value: Variant = object.get(property.name)
				seen.append(value)
				if value is CanvasTexture or value is OccluderPolygon2D:
					objects.append(value)
	return seen
