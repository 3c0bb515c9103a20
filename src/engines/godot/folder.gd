# The folder that a frame is saved in. It may hold the user's own files, so only those that an
# exporter wrote, and that have not changed since, are ever replaced or removed. Each function that
# returns a String returns an error, or "".
class Folder:
	const LIST := "sconce.sha256"
	const LIST_HEADER := "# What Sconce's exporter wrote here. It replaces only files that still match."
	const MARKER := "scene.json.refused"
	const MARKER_NOTE := "Sconce's exporter removes this file once it has saved a whole frame."

	var _path: String
	var _disk := Directory.new()
	var _ours := []  # the names that may be replaced
	var _holds_frame := false
	var _keeps_scene := false
	var _is_marked := false

	func _init(path: String) -> void:
		_path = ProjectSettings.globalize_path("res://".plus_file(path) if path.is_rel_path() else path)

	# Marks the folder at once, so that its last frame cannot pass after a crash.
	func open() -> String:
		_survey()
		if _has(MARKER) and not MARKER_NOTE in _text_of(MARKER):
			return _refusal_to_replace(MARKER)
		if not _holds_frame and _has("scene.json"):
			return _refusal_to_replace("scene.json")
		if _disk.make_dir_recursive(_path) != OK or _disk.open(_path) != OK:
			return "cannot write in " + _path
		# The editor imports nothing from a folder that has a .gdignore, so the user's art must not.
		var error := _write(".gdignore", PoolByteArray()) if _is_empty() else ""
		_is_marked = true
		return error if error != "" else mark_refused("it did not finish")

	# Until the frame is saved, `sconce verify` refuses the folder with this reason.
	func mark_refused(reason: String) -> String:
		return _write(MARKER, ("%s\n%s\n" % [reason, MARKER_NOTE]).to_utf8()) if _is_marked else ""

	# Takes each file's bytes, by its name.
	func save(files: Dictionary) -> String:
		var list := LIST_HEADER + "\n"
		for name in files:
			list += "%s  %s\n" % [_hash(files[name]), name]
		for name in files.keys() + [LIST]:
			if name == "scene.json" and _keeps_scene:
				name = "scene.json.old"
			if _has(name) and not name in _ours:
				if not _holds_frame:
					_unmark()
				return _refusal_to_replace(name)
		var error := _write("scene.json.old", _read("scene.json")) if _keeps_scene else ""
		if error != "":
			return error
		for name in _ours:
			var _removed := _disk.remove(_path.plus_file(name))
		error = _write(LIST, list.to_utf8())
		for name in files:
			if error == "":
				error = _write(name, files[name])
		if error == "":
			_unmark()
		return error

	func _survey() -> void:
		var list := _text_of(LIST)
		var scene := _text_of("scene.json")
		if list.begins_with(LIST_HEADER):
			_holds_frame = true
			_ours.append(LIST)
			for line in _search(list, "\\n(\\w+)  ([\\w-]+\\.\\w+)"):
				var name: String = line.strings[2]
				if _hash(scene.to_utf8() if name == "scene.json" else _read(name)) == line.strings[1]:
					_ours.append(name)
		elif _search(scene, '"engine"\\s*:') and _search(scene, '"warnings"\\s*:'):
			# A frame with no list. Nothing tells whether its scene was edited, so that will be kept.
			_holds_frame = true
			_keeps_scene = true
			for name in _search('"capture.png"' + scene, '"((capture|diffuse|normals|ignore|light-\\d+)\\.png)"'):
				if not name.strings[1] in _ours and _is_as_godot_encodes(_read(name.strings[1])):
					_ours.append(name.strings[1])

	# A picture that any other program has saved since is not byte for byte as Godot encodes it.
	func _is_as_godot_encodes(bytes: PoolByteArray) -> bool:
		var image := Image.new()
		return bytes.size() > 0 and image.load_png_from_buffer(bytes) == OK and image.save_png_to_buffer() == bytes

	func _refusal_to_replace(name: String) -> String:
		return ("%s is not the exporter's, or has changed since it was written; move it, or save to another folder"
				% _path.plus_file(name))

	func _unmark() -> void:
		_is_marked = false
		var _removed := _disk.remove(_path.plus_file(MARKER))

	func _search(text: String, pattern: String) -> Array:
		var regex := RegEx.new()
		return regex.search_all(text) if regex.compile(pattern) == OK else []

	func _hash(bytes: PoolByteArray) -> String:
		var hashing := HashingContext.new()
		var hashed := bytes.size() > 0 and hashing.start(HashingContext.HASH_SHA256) == OK and hashing.update(bytes) == OK
		return hashing.finish().hex_encode() if hashed else ""

	func _is_empty() -> bool:
		var is_empty := _disk.list_dir_begin(true) == OK and _disk.get_next() == ""
		_disk.list_dir_end()
		return is_empty

	func _has(name: String) -> bool:
		return _disk.file_exists(_path.plus_file(name)) or _disk.dir_exists(_path.plus_file(name))

	func _read(name: String) -> PoolByteArray:
		var file := File.new()
		if file.open(_path.plus_file(name), File.READ) != OK:
			return PoolByteArray()
		return file.get_buffer(file.get_len())

	# Line ends and a byte order mark, which Godot drops, are no edit: git and editors change them unasked.
	func _text_of(name: String) -> String:
		return _read(name).get_string_from_utf8().replace("\r\n", "\n")

	# Godot does not report a write that fails, so the file is read back.
	func _write(name: String, bytes: PoolByteArray) -> String:
		var file := File.new()
		if file.open(_path.plus_file(name), File.WRITE) == OK:
			if bytes.size() > 0:
				file.store_buffer(bytes)
			file.close()
			if _read(name) == bytes:
				return ""
			var _removed := _disk.remove(_path.plus_file(name))
		return "cannot write " + _path.plus_file(name)
