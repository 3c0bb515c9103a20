# The warnings. Nodes with the same news share one.
class Notes:
	var _names := {}  # by news
	var _changes := []  # for the capture, until it is known whether they show

	func note(name: String, news: String) -> void:
		if not name in _names.get(news, []):
			_names[news] = _names.get(news, []) + [name]

	func note_change(name: String, news: String) -> void:
		_changes.append([name, news])

	func settle_changes(do_they_show: bool) -> void:
		for change in _changes if do_they_show else []:
			note(change[0], change[1])
		_changes.clear()

	func lines() -> Array:
		var lines := []
		for news in _names:
			var names: Array = _names[news]
			lines.append("%s%s %s" % [names[0], " (and %d more)" % (names.size() - 1) if names.size() > 1 else "", news])
		return lines


# A frame's pictures. Each function that adds one returns its name.
class Files:
	var bytes := {}  # by name
	var _names := {}  # by picture
	var _counts := {}  # by kind

	func add(name: String, picture: Image) -> String:
		bytes[name] = picture.save_png_to_buffer()
		return name

	func add_numbered(kind: String, picture: Image) -> String:
		if not _names.has(picture):
			_counts[kind] = _counts.get(kind, 0) + 1
			_names[picture] = add("%s-%d.png" % [kind, _counts[kind]], picture)
		return _names[picture]
