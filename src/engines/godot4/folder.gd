# The folder that a frame is saved in. It may hold the user's own files, so only those that an
# exporter wrote, and that have not changed since, are ever replaced or removed. Each function that
# returns a String returns an error, or "".
class Folder:
	const LIST := "sconce.sha256"
	const LIST_HEADER := "# What Sconce's exporter wrote here. It replaces only files that still match."
	const MARKER := "scene.json.refused"
	const MARKER_NOTE := "Sconce's exporter removes this file once it has saved a whole frame."

	var _path: String
	var _ours: Array[String] = []  # the names that may be replaced
	var _is_marked := false

	func _init(path: String) -> void:
		_path = ProjectSettings.globalize_path("res://".path_join(path) if path.is_relative_path() else path)

	# Marks the folder at once, so that its last frame cannot pass after a crash.
	func open() -> String:
		_survey()
		if _has(MARKER) and not MARKER_NOTE in _text_of(MARKER):
			return _refusal_to_replace(MARKER)
		if _ours.is_empty() and _has("scene.json"):
			return _refusal_to_replace("scene.json")
		if DirAccess.make_dir_recursive_absolute(_path) != OK or not DirAccess.dir_exists_absolute(_path):
			return "cannot write in " + _path
		# The editor imports nothing from a folder that has a .gdignore, so the user's art must not.
		var is_empty := DirAccess.get_files_at(_path).is_empty() and DirAccess.get_directories_at(_path).is_empty()
		var error := _write(".gdignore", PackedByteArray()) if is_empty and not _has(".gdignore") else ""
		_is_marked = true
		return error if error != "" else mark_refused("it did not finish")

	# Until the frame is saved, `sconce verify` refuses the folder with this reason.
	func mark_refused(reason: String) -> String:
		return _write(MARKER, ("%s\n%s\n" % [reason, MARKER_NOTE]).to_utf8_buffer()) if _is_marked else ""

	# Takes each file's bytes, by its name.
	func save(files: Dictionary) -> String:
		var list := LIST_HEADER + "\n"
		for name: String in files:
			list += "%s  %s\n" % [_hash(files[name]), name]
		for name: String in files.keys() + [LIST]:
			if _has(name) and not name in _ours:
				if _ours.is_empty():
					_unmark()
				return _refusal_to_replace(name)
		for name in _ours:
			DirAccess.remove_absolute(_path.path_join(name))
		var error := _write(LIST, list.to_utf8_buffer())
		for name: String in files:
			if error == "":
				error = _write(name, files[name])
		if error == "":
			_unmark()
		return error

	func _survey() -> void:
		var list := _text_of(LIST)
		if not list.begins_with(LIST_HEADER):
			return
		_ours.append(LIST)
		for line in RegEx.create_from_string("\\n(\\w+)  ([\\w-]+\\.\\w+)").search_all(list):
			var name := line.strings[2]
			if _hash(_text_of(name).to_utf8_buffer() if name == "scene.json" else _read(name)) == line.strings[1]:
				_ours.append(name)

	func _refusal_to_replace(name: String) -> String:
		return ("%s is not the exporter's, or has changed since it was written; move it, or save to another folder"
				% _path.path_join(name))

	func _unmark() -> void:
		_is_marked = false
		DirAccess.remove_absolute(_path.path_join(MARKER))

	func _hash(bytes: PackedByteArray) -> String:
		var hashing := HashingContext.new()
		hashing.start(HashingContext.HASH_SHA256)
		if not bytes.is_empty():
			hashing.update(bytes)
		return hashing.finish().hex_encode()

	func _has(name: String) -> bool:
		return FileAccess.file_exists(_path.path_join(name)) or DirAccess.dir_exists_absolute(_path.path_join(name))

	func _read(name: String) -> PackedByteArray:
		var file := FileAccess.open(_path.path_join(name), FileAccess.READ)
		return file.get_buffer(file.get_length()) if file else PackedByteArray()

	# Line ends and a byte order mark, which Godot drops, are no edit: git and editors change them unasked.
	func _text_of(name: String) -> String:
		return _read(name).get_string_from_utf8().replace("\r\n", "\n")

	# Godot does not report a write that fails as the file is closed, so the file is read back.
	func _write(name: String, bytes: PackedByteArray) -> String:
		var file := FileAccess.open(_path.path_join(name), FileAccess.WRITE)
		if file:
			file.store_buffer(bytes)
			file.close()
			if _read(name) == bytes:
				return ""
			DirAccess.remove_absolute(_path.path_join(name))
		return "cannot write " + _path.path_join(name)
