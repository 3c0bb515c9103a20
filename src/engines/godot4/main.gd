# Sconce's exporter for Godot 4. It saves one frame as a folder for `sconce verify FOLDER`:
#
#   godot -s sconce.gd -- [--scene=res://level.tscn] [--frame=N | --key=F12] [--folder=frame]
#   preload("res://sconce.gd").save(get_viewport(), "frame")     from the game's own code
#   preload("res://sconce.gd").save_on_key(get_viewport(), KEY_F12, "frame")
#
# It draws the frame some more times, off screen, and puts everything back before it returns.
# Sconce's docs/reference/exporters.md has the options and the limits.
extends SceneTree

const SEED := 1
const FRAMES_BETWEEN_LOOKS := 10
const MOST_FRAMES := 600  # to wait for light
const LEAST_FADE := 1.02  # how much the light must grow between two looks to be fading in

var _flags := _read_flags()


# This runs before the game's autoloads are made.
func _init() -> void:
	if not _flags.has("key"):
		seed(SEED)


func _initialize() -> void:
	var scene: String = _flags.get("scene", ProjectSettings.get_setting("application/run/main_scene"))
	var path: String = _flags.get("folder", "frame")
	var key_name: String = _flags.get("key", "")
	var key := OS.find_keycode_from_string(key_name if key_name != "" else "F12")
	var last_frame: String = _flags.get("frame", "")
	var folder := Folder.new(path)
	var error := folder.open()
	if error == "" and key == KEY_NONE:
		error = "there is no key named '%s'" % key_name
	if error == "" and _flags.has("frame") and not (last_frame.is_valid_int() and last_frame.to_int() > 0):
		error = "the frame must be a number from 1, not '%s'" % last_frame
	if error == "":
		error = Frame.engine_refusal(Engine.get_version_info())
	if error == "" and change_scene_to_file(scene) != OK:
		error = "cannot open the scene '%s'" % scene
	if error != "":
		_refuse(folder, error)
		quit(1)
		return
	if _flags.has("key"):
		await _press_of(root, key)
	elif _flags.has("frame"):
		await _play(last_frame.to_int())
	else:
		await _play_until_lit()
	quit(1 if save(_most_lit_viewport(), path).error else 0)


# `sconce capture` gives its wishes as variables.
static func _read_flags() -> Dictionary:
	var flags := {}
	for name: String in ["scene", "folder", "frame", "key"]:
		if OS.has_environment("SCONCE_" + name.to_upper()):
			flags[name] = OS.get_environment("SCONCE_" + name.to_upper())
		for argument in OS.get_cmdline_user_args():
			if argument.get_slice("=", 0) == "--" + name:
				flags[name] = argument.substr(name.length() + 3)
	return flags


func _play(frames: int) -> void:
	OS.low_processor_usage_mode = false  # in which a still game draws no frames
	for frame in frames:
		await process_frame
		await RenderingServer.frame_post_draw


func _play_until_lit() -> void:
	var before := 0.0
	for frame in range(0, MOST_FRAMES, FRAMES_BETWEEN_LOOKS):
		await _play(FRAMES_BETWEEN_LOOKS)
		var light := Frame.light_shown(_most_lit_viewport())
		if light > 0 and light < before * LEAST_FADE:
			return
		before = light


# Many games draw their world in a SubViewport.
func _most_lit_viewport() -> Viewport:
	var best: Viewport = root
	var most := Stage.lamps_in(root).size()
	for viewport: SubViewport in root.find_children("", "SubViewport", true, false):
		var count := Stage.lamps_in(viewport).size()
		if count > most:
			best = viewport
			most = count
	return best


# Options: "green_down" if the normal maps were painted so. Returns "warnings", and an "error" or "".
static func save(viewport: Viewport, path: String, options: Dictionary = {}) -> Dictionary:
	var folder := Folder.new(path)
	var frame := Frame.new(viewport, options)
	var error := folder.open()
	if error == "":
		error = frame.draw()
	if error == "":
		error = folder.save(frame.files())
	if error != "":
		_refuse(folder, error)
	else:
		for line in frame.warnings:
			printerr("sconce: ", line)
	return {"error": error, "warnings": frame.warnings}


# Saves a frame each time that the key is pressed, for as long as the viewport lives.
static func save_on_key(viewport: Viewport, key: Key, path: String, options: Dictionary = {}) -> void:
	var window := viewport.get_window()
	while true:
		await _press_of(window, key)
		if not is_instance_valid(viewport):
			return
		save(viewport, path, options)


# Waits for the key, and then for the end of that frame.
static func _press_of(window: Window, key: Key) -> void:
	var event: InputEventKey = null
	while not (event and event.keycode == key and event.pressed and not event.echo):
		event = await window.window_input as InputEventKey
	await RenderingServer.frame_post_draw


static func _refuse(folder: Folder, reason: String) -> void:
	printerr("sconce: ", reason)
	folder.mark_refused(reason)
