# Makes each of the project's warnings an error, for scripts/lint.
extends SceneTree

const WARN := 1
const ERROR := 2


func _initialize() -> void:
	for property in ProjectSettings.get_property_list():
		var name: String = property.name
		if name.begins_with("debug/gdscript/warnings/") and is_same(ProjectSettings.get_setting(name), WARN):
			ProjectSettings.set_setting(name, ERROR)
	quit(ProjectSettings.save())
