# Runs in Godot 3's editor for `sconce capture`, and says when the project's art is imported. The
# editor's own --quit does not wait for that.
tool
extends SceneTree


func _initialize() -> void:
	var plugin := EditorPlugin.new()
	var files := plugin.get_editor_interface().get_resource_filesystem()
	plugin.free()
	# The editor would go on to open scenes and draw previews, which is slow and can crash.
	for connection in files.get_signal_connection_list("sources_changed"):
		files.disconnect("sources_changed", connection.target, connection.method)
	yield(files, "sources_changed")
	yield(self, "idle_frame")  # in which it lists the scripts' classes in project.godot
	yield(self, "idle_frame")
	printerr("The art is imported.")
	quit()
