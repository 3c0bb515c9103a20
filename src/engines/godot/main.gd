# Sconce's exporter for Godot 3. It saves one frame as a folder for `sconce verify FOLDER`:
#
#   godot3 -s sconce.gd [--scene=res://level.tscn] [--wait=SECONDS | --key] [--folder=frame]
#   preload("res://sconce.gd").save(get_viewport(), "frame")     or so, from the game's own code
#
# `sconce capture` runs it too. It draws the frame some more times, off screen, and puts everything
# back before it returns. Sconce's docs/reference/exporters.md has the options and the limits.
extends SceneTree

const SEED := 1
const FRAMES_TO_SETTLE := 30  # once there is light
const FRAMES_BETWEEN_LOOKS := 10  # for light
const MOST_DARK_FRAMES := 600

var _folder: String
var _marked_folder: Folder
var _wanted_frame := 0  # or 0, to wait for light
var _last_frame := 0
var _lit_frames := 0
var _waits_for_key := false


# This runs before the game's autoloads are made.
func _init() -> void:
	if OS.has_environment("SCONCE_FOLDER") and not OS.has_environment("SCONCE_KEY"):
		seed(SEED)


func _initialize() -> void:
	var flags := _flags()
	_folder = flags["--folder"]
	_marked_folder = Folder.new(_folder)
	var error := _marked_folder.open()
	if error == "" and change_scene(flags["--scene"]) != OK:
		error = "cannot open the scene '%s'" % flags["--scene"]
	if error != "":
		_refuse(_marked_folder, error)
		quit(1)
	elif flags.has("--key") or OS.has_environment("SCONCE_KEY"):
		_waits_for_key = true
	elif OS.has_environment("SCONCE_FOLDER"):
		_wanted_frame = int(OS.get_environment("SCONCE_FRAME"))
		var _error := VisualServer.connect("frame_post_draw", self, "_on_frame_drawn")
	else:
		yield(VisualServer, "frame_post_draw")
		yield(create_timer(float(flags["--wait"])), "timeout")
		_save_and_end({})


# `sconce capture` gives its wishes as variables, with letters past ASCII written as in a URL.
func _flags() -> Dictionary:
	var flags := {"--scene": ProjectSettings.get_setting("application/run/main_scene"),
			"--wait": "1", "--folder": "frame"}
	for name in ["scene", "folder"]:
		if OS.has_environment("SCONCE_" + name.to_upper()):
			flags["--" + name] = OS.get_environment("SCONCE_" + name.to_upper()).percent_decode()
	for argument in OS.get_cmdline_args():
		var name: String = argument.split("=")[0]
		flags[name] = argument.substr(name.length() + 1)
	return flags


func _input_event(event: InputEvent) -> void:
	if _waits_for_key and event is InputEventKey and event.is_pressed() and event.get("scancode") == KEY_F12:
		_waits_for_key = false
		_save_and_end({})


func _on_frame_drawn() -> void:
	var frame := Engine.get_frames_drawn() + 1
	if frame == _last_frame:  # the exporter's own draws come here too
		return
	_last_frame = frame
	if _wanted_frame == 0 and (_lit_frames > 0 or _has_light()):
		_lit_frames += 1
	var has_waited_in_vain := _wanted_frame == 0 and _lit_frames == 0 and frame >= MOST_DARK_FRAMES
	if frame == _wanted_frame or _lit_frames > FRAMES_TO_SETTLE or has_waited_in_vain:
		VisualServer.disconnect("frame_post_draw", self, "_on_frame_drawn")
		_save_and_end({"frame": frame})


# Whether the lights change the picture, which they do not behind a title or a fade.
func _has_light() -> bool:
	if Engine.get_frames_drawn() % FRAMES_BETWEEN_LOOKS != 0:
		return false
	var lights_off := Changes.new()
	var easel := Easel.new(root)
	for lights in _lights_by_viewport(root, {}).values():
		for light in lights:
			lights_off.assign(light, {"enabled": false})
	if lights_off.count() == 0:
		return false
	var unlit := easel.draw()
	lights_off.undo()
	return easel.draw().get_data() != unlit.get_data()


func _lights_by_viewport(node: Node, found: Dictionary) -> Dictionary:
	if Stage.shines(node):
		found[node.get_viewport()] = found.get(node.get_viewport(), []) + [node]
	for child in node.get_children():
		found = _lights_by_viewport(child, found)
	return found


# It takes the viewport with the most lights.
func _save_and_end(options: Dictionary) -> void:
	var lights := _lights_by_viewport(root, {})
	var chosen: Viewport = root
	for viewport in lights:
		if lights[viewport].size() > lights.get(chosen, []).size():
			chosen = viewport
	var has_lights := lights.erase(chosen)
	options["other_viewports"] = lights.keys()
	if options.has("frame") and _lit_frames == 0 and (_wanted_frame == 0 or not has_lights):
		_refuse(_marked_folder, "no Light2D lit the picture %s frame %d; try another --scene or --frame, or --key"
				% ["in" if _wanted_frame else "up to", options.frame])
		quit(1)
	else:
		quit(1 if save(chosen, _folder, options).error else 0)


# Options: "green_up" if the normal maps were painted so; "screen", a Viewport of the same size
# that shows this one, to take the capture from. Returns "warnings", and an "error" or "".
static func save(viewport: Viewport, path: String, options: Dictionary = {}) -> Dictionary:
	var folder := Folder.new(path)
	var error := folder.open()
	var frame := Frame.new(viewport, options)
	if error == "":
		error = frame.refusal()
	if error == "":
		error = folder.save(frame.files())
	if error != "":
		_refuse(folder, error)
	for line in frame.notes.lines() if error == "" else []:
		printerr("sconce: ", line)
	return {"error": error, "warnings": frame.notes.lines()}


static func _refuse(folder: Folder, reason: String) -> void:
	printerr("sconce: ", reason)
	var _error := folder.mark_refused(reason)
