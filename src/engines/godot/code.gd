# The code of a shader, in parts. RegEx would be shorter, but Debian's Godot 3.2 prints an error at each use.
class Code:
	var modes := PoolStringArray()
	var fragment := ""  # the function's body
	var rest := ""  # all but the first statements, fragment() and light()
	var has_light := false
	var _words := PoolStringArray()

	# Godot makes a shader for a CanvasItemMaterial too. Any of the materials may be null.
	func _init(materials: Array) -> void:
		for material in materials:
			var shader := VisualServer.material_get_shader(material.get_rid()) if material else RID()
			rest += _without_comments(VisualServer.shader_get_code(shader)) if shader.get_id() != 0 else ""
		rest = _words_of(rest, "").join(" ").replace(" (", "(")
		_words = _words_of(rest, "(){}[];,.+-*/=<>!?:&|")
		var _type := _take_statement("shader_type")
		modes = _words_of(_take_statement("render_mode"), ",")
		fragment = _take_body("fragment")
		while "void light(" in rest:
			has_light = _take_body("light").strip_edges() != "" or has_light

	func names(word: String) -> bool:
		return word in _words

	func _without_comments(text: String) -> String:
		var start := text.find("/")
		while start >= 0:
			var closing: String = {"//": "\n", "/*": "*/"}.get(text.substr(start, 2), "")
			if closing != "":
				var end := (text + closing).find(closing, start + 2) + closing.length()
				text = text.left(start) + " " + text.right(end)
			start = text.find("/", start + 1)
		return text

	func _words_of(text: String, separators: String) -> PoolStringArray:
		for separator in separators + "\t\r\n":
			text = text.replace(separator, " ")
		return text.split(" ", false)

	func _take_statement(keyword: String) -> String:
		var start := rest.find(keyword + " ")
		return _take(start, start + keyword.length(), rest.find(";", start)) if start >= 0 else ""

	func _take_body(function: String) -> String:
		var start := rest.find("void %s(" % function)
		if start < 0:
			return ""
		var opening := rest.find("{", start)
		var closing := opening
		var depth := 1
		while depth > 0 and closing + 1 < rest.length():
			closing += 1
			depth += int(rest[closing] == "{") - int(rest[closing] == "}")
		return _take(start, opening + 1, closing)

	# Removes all from `start` to `last`, and returns what lay from `inner` to just before `last`.
	func _take(start: int, inner: int, last: int) -> String:
		var taken := rest.substr(inner, last - inner)
		rest = rest.left(start) + rest.right(last + 1)
		return taken
