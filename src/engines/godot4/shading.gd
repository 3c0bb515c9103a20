# What a material does that matters to its lighting.
class Shading:
	var material: Material
	var is_unshaded := false
	var is_light_only := false
	var reads_screen := false
	var turns_normals := false
	var lights_itself := false

	func _init(of: Material) -> void:
		material = of
		if of is CanvasItemMaterial:
			is_unshaded = of.light_mode == CanvasItemMaterial.LIGHT_MODE_UNSHADED
			is_light_only = of.light_mode == CanvasItemMaterial.LIGHT_MODE_LIGHT_ONLY
		elif of is ShaderMaterial and of.shader:
			var code := _code_of(of.shader, [])
			is_unshaded = _has(code, "render_mode[^;]*\\bunshaded\\b")
			is_light_only = not is_unshaded and _has(code, "render_mode[^;]*\\blight_only\\b")
			reads_screen = _reads_screen(code)
			turns_normals = _has(code, "\\bNORMAL(_MAP)?\\b")
			lights_itself = not is_unshaded and _has(code,
					"\\bvoid\\s+light\\s*\\(\\s*\\)\\s*\\{\\s*[^\\s}]|\\b(LIGHT_VERTEX|SHADOW_VERTEX|SPECULAR_SHININESS)\\b")

	# A shader often declares the screen's texture and never reads it.
	func _reads_screen(code: String) -> bool:
		var declared := RegEx.create_from_string("(\\w+)\\s*:[^;]*\\bhint_screen_texture\\b").search(code)
		return declared != null and RegEx.create_from_string("\\b%s\\b" % declared.strings[1]).search_all(code).size() > 1

	# With the files that it includes, and without comments.
	func _code_of(shader: Resource, included: Array[String]) -> String:
		var code := RegEx.create_from_string('(?s)("[^"\\n]*")|//[^\\n]*|/\\*.*?\\*/').sub(shader.get("code"), "$1 ", true)
		for found in RegEx.create_from_string('#include\\s*"([^"]+)"').search_all(code):
			var path := found.strings[1]
			if path.is_relative_path():
				path = shader.resource_path.get_slice("::", 0).get_base_dir().path_join(path).simplify_path()
			if not path in included and ResourceLoader.exists(path):
				included.append(path)
				code += _code_of(load(path), included)
		return code

	func _has(code: String, pattern: String) -> bool:
		return RegEx.create_from_string(pattern).search(code) != null
