# What was done to the game, and how to take it back.
class Changes:
	var _undoings: Array[Callable] = []
	var _kept: Array[Texture2D] = []

	# Godot complains of a texture that is freed while it is still in use.
	func keep(texture: Texture2D) -> Texture2D:
		_kept.append(texture)
		return texture

	func assign(object: Object, values: Dictionary) -> void:
		for property: String in values:
			_undoings.append(object.set.bind(property, object.get(property)))
			object.set(property, values[property])

	func on_undo(undoing: Callable) -> void:
		_undoings.append(undoing)

	# Returns the resource, which is freed with the rest.
	func own(resource: RID) -> RID:
		on_undo(RenderingServer.free_rid.bind(resource))
		return resource

	func undo() -> void:
		while not _undoings.is_empty():
			_undoings.pop_back().call()
