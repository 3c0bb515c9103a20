# Materials that make an item draw something other than its colours. Each is the item's own shader with
# a few lines more, so it keeps its shape. Those lines find its finished colour in COLOR.
class Looks:
	const USUAL := {}
	const BLACK := {"mode": "unshaded", "fragment": "COLOR.rgb = vec3(0.0);"}
	const HIDDEN := {"mode": "unshaded", "fragment": "COLOR = vec4(0.0);"}
	const ADDED := {"mode": "blend_add", "fragment": ""}
	const SUBTRACTED := {"mode": "blend_sub", "fragment": ""}

	# Wherever it draws at all: white, or a grey that adds up, or one that does not.
	const SHAPE := {"mode": "unshaded", "fragment": "COLOR = vec4(1.0, 1.0, 1.0, sign(COLOR.a));"}
	const PILED := {"mode": "blend_add", "fragment": "COLOR = vec4(0.4, 0.4, 0.4, sign(COLOR.a));"}
	const LEVEL := {"mode": "unshaded", "fragment": "COLOR = vec4(0.4, 0.4, 0.4, sign(COLOR.a));"}

	# These put a light straight above a flat surface, so that N.L changes nothing. Godot calls
	# light() only if it names LIGHT.
	const FLAT := "NORMAL = vec3(0.0, 0.0, 1.0);"
	const OVERHEAD := "LIGHT = LIGHT; LIGHT_VEC = vec2(0.0); LIGHT_HEIGHT = 1.0;"
	const WHITE_OVERHEAD := OVERHEAD + "LIGHT_COLOR = vec4(1.0);"

	const FLATTENED := {"mode": "blend_mix", "fragment": FLAT, "light": OVERHEAD}

	# Godot joins no item to others in a batch if its shader names VERTEX.
	const UNBATCHED := {"mode": "blend_mix", "fragment": "", "is_unbatched": true}

	# White where a light may take its colour or its alpha past 1. A light multiplies by the colour, so
	# that is passed on with no channel at 0.
	const CLIPPED := {"mode": "blend_mix", "fragment": FLAT + "COLOR.rgb = AT_LIGHT_PASS ? COLOR.rgb + 1e-5 : vec3(0.0);",
			"light": """vec4 sconce_lit = COLOR * LIGHT * LIGHT_COLOR;
					float sconce_most = max(max(sconce_lit.r, sconce_lit.g), max(sconce_lit.b, sconce_lit.a));
					LIGHT = vec4(sconce_lit.a > 0.0 && sconce_most > 1.001 ? 1e5 : 0.0);""" + WHITE_OVERHEAD}

	# White where it is translucent, under any part of a light that has weight.
	const TRANSLUCENT := {"mode": "blend_mix",
			"fragment": FLAT + """COLOR = AT_LIGHT_PASS ? vec4(1.0, 1.0, 1.0, float(COLOR.a > 0.002 && COLOR.a < 0.998))
					: vec4(0.0, 0.0, 0.0, COLOR.a);""",
			"light": WHITE_OVERHEAD + "LIGHT = vec4(1.0, 1.0, 1.0, sign(LIGHT.a));"}

	# White, but where a mixing light's rectangle lies.
	const BEYOND := {"mode": "blend_mix", "fragment": FLAT + "COLOR = vec4(1.0, 1.0, 1.0, sign(COLOR.a));",
			"light": WHITE_OVERHEAD + "LIGHT = vec4(0.0, 0.0, 0.0, 1.0);"}

	# Under a floodlight, this many codes for each quad, even where it is clear.
	const CODES_A_QUAD := 32.0
	const QUADS := {"mode": "blend_mix",
			"fragment": FLAT + "COLOR = AT_LIGHT_PASS ? vec4(vec3(32.0 / 255.0), 1.0) : vec4(0.0, 0.0, 0.0, COLOR.a);",
			"light": OVERHEAD}

	# A translucent item blends its normal with those under it, and one that is too long has no z.
	const SPOIL_DOUBTFUL_NORMALS := """COLOR.a = float(COLOR.a > 0.002);
			if (dot(NORMAL.xy, NORMAL.xy) >= 1.0) { NORMAL = vec3(-0.6 * normalize(NORMAL.xy), 0.8); }"""

	var _materials := {}

	# Only a light's pass sees a normal turned with its item. The floodlight is put along the normal,
	# so that N.L changes nothing. An item with no map has exactly (0, 0, 1), and gives black.
	static func normals(green_up: bool, is_spoiled: bool) -> Dictionary:
		return {"mode": "blend_mix", "is_unbatched": not is_spoiled,
				"fragment": "NORMAL.y *= %s; COLOR.rgb = vec3(float(AT_LIGHT_PASS)); %s" % [
						"-1.0" if green_up else "1.0", SPOIL_DOUBTFUL_NORMALS if is_spoiled else ""],
				"light": """vec3 sconce_bytes = normalize(NORMAL) * vec3(0.5, -0.5, 0.5) + 0.5;
						LIGHT = vec4(NORMAL.x == 0.0 && NORMAL.y == 0.0 ? vec3(0.0) : sconce_bytes, 1.0) / length(NORMAL);
						LIGHT_VEC = -NORMAL.xy;
						LIGHT_HEIGHT = NORMAL.z;"""}

	# `own` may be null.
	func material_for(own: Material, look: Dictionary) -> Material:
		if look.empty():
			return own
		own = null if look == HIDDEN else own
		var key := str(own, look)
		if not _materials.has(key):
			var material := ShaderMaterial.new()
			material.shader = _shader(_rewritten(Code.new([own]), look))
			for uniform in VisualServer.shader_get_param_list(material.shader.get_rid()):
				material.set_shader_param(uniform.name, VisualServer.material_get_param(own.get_rid(), uniform.name))
			_materials[key] = material
		return _materials[key]

	# Many materials share one shader, and each shader takes long to compile.
	func _shader(code: String) -> Shader:
		if not _materials.has(code):
			_materials[code] = Shader.new()
			_materials[code].code = code
		return _materials[code]

	# Godot multiplies by the texture and by the modulate only in a shader that does not name them.
	func _rewritten(own: Code, look: Dictionary) -> String:
		var ending := "" if own.names("COLOR") else "COLOR *= texture(TEXTURE, UV);"
		ending += "" if own.names("MODULATE") else "COLOR *= MODULATE;"
		var mode: String = look.mode + (", skip_vertex_transform" if "skip_vertex_transform" in own.modes else "")
		var code := "shader_type canvas_item; render_mode %s; %s\n" % [mode, own.rest]
		code += "void fragment() { %s %s %s }\n" % [own.fragment, ending, look.fragment]
		if look.get("is_unbatched", false) and not "void vertex(" in own.rest:
			code += "void vertex() { VERTEX = VERTEX; }\n"
		return code + ("void light() { %s }" % look.light if look.has("light") else "")
