# Measures the normals, by lighting the items that have a map from four sides and from above.
class Normals:
	const SIDES: Array[Vector3] = [Vector3(1, 0, 0), Vector3(-1, 0, 0), Vector3(0, 1, 0), Vector3(0, -1, 0), Probes.ABOVE]

	# a is the frame with no light, b with the mapped items under a white ambient, and c to g have them lit from each side.
	const MEASURE := """
		vec3 art = b.rgb - a.rgb;
		vec3 n = vec3(total(c.rgb - d.rgb), total(e.rgb - f.rgb), total(g.rgb - a.rgb));
		n = length(n) > 0.0 ? n / max(length(n), total(art)) : vec3(0.0, 0.0, 1.0);"""
	const BYTES := "most(art) > 0.0 ? vec4(n * vec3(0.5, %.1f, 0.5) + 0.5, 1.0) : grey(false)"

	# Where sprites with different normals blend, no one normal gives all five pictures.
	const MISFIT := """
		n = normalize(n);
		vec3 misfit = abs(shown(a.rgb + art * max(n.x, 0.0)) - shown(c.rgb)).rgb;
		misfit = max(misfit, abs(shown(a.rgb + art * max(-n.x, 0.0)) - shown(d.rgb)).rgb);
		misfit = max(misfit, abs(shown(a.rgb + art * max(n.y, 0.0)) - shown(e.rgb)).rgb);
		misfit = max(misfit, abs(shown(a.rgb + art * max(-n.y, 0.0)) - shown(f.rgb)).rgb);
		misfit = max(misfit, abs(shown(a.rgb + art * max(n.z, 0.0)) - shown(g.rgb)).rgb);"""

	var picture: Image  # or null, if no item has a map
	var needs_flat_layers := false  # many pixels blend an item that has a map with one that has none

	func _init(probes: Probes, kinds: Array[Kind], dark: Image, white: Image, notes: Notes, is_green_down: bool) -> void:
		var studio := probes.studio
		probes.shine(kinds, Probes.BELOW, -1)
		var drawn: Array[Image] = [dark, probes.draw(1)]
		if Studio.share_of(studio.difference(drawn[1], dark)) == 0:
			return
		for side in SIDES:
			probes.shine(kinds, side, 1)
			probes.shine(kinds, Probes.BELOW, -1)
			drawn.append(probes.draw(0))
		picture = Studio.in_format(studio.sum(BYTES % (0.5 if is_green_down else -0.5), drawn, MEASURE), Image.FORMAT_RGB8)
		notes.mask(studio.where("most(misfit) > 2.0 * CODE", drawn, MEASURE + MISFIT),
				"translucent art", "blends two normals")
		var blended := studio.where("most(b.rgb - a.rgb) > 0.0 && most(c.rgb - b.rgb) > 0.0", [dark, drawn[1], white])
		needs_flat_layers = Studio.share_of(blended) > Notes.MOST_MASKED
		if not needs_flat_layers:
			notes.mask(blended, "translucent art", "blends two normals")
