# Sconce's exporter for Godot 3. It saves one frame as a folder for `sconce verify FOLDER`:
#
#   godot3 -s sconce.gd [--scene=res://level.tscn] [--wait=SECONDS] [--folder=frame]
#   preload("res://sconce.gd").save(get_viewport(), "frame")     or so, from the game's own code
#
# It draws the frame a few more times, off screen, and puts everything back before it returns.
# Sconce's docs/reference/exporters.md has the options and the limits.
extends SceneTree


func _initialize() -> void:
	var flags := {"--scene": ProjectSettings.get_setting("application/run/main_scene"),
			"--wait": "1", "--folder": "frame"}
	for argument in OS.get_cmdline_args():
		var parts: PoolStringArray = argument.split("=", true, 1)
		if parts.size() == 2:
			flags[parts[0]] = parts[1]
	var folder := Folder.new(flags["--folder"])
	var error := folder.open()
	if error == "" and change_scene(flags["--scene"]) != OK:
		error = "cannot open the scene '%s'" % flags["--scene"]
	if error != "":
		_refuse(folder, error)
		quit(1)
		return
	yield(VisualServer, "frame_post_draw")
	yield(create_timer(float(flags["--wait"])), "timeout")
	quit(1 if save(root, flags["--folder"]).error else 0)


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
	for line in frame.warnings if error == "" else []:
		printerr("sconce: ", line)
	return {"error": error, "warnings": frame.warnings}


static func _refuse(folder: Folder, reason: String) -> void:
	printerr("sconce: ", reason)
	var _error := folder.mark_refused(reason)
