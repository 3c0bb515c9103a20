# The layers of the items that show only as far as they are lit.
class LightOnly:
	const HIGHEST_PILE := 12

	# From the items as they are painted, in black and in white.
	const STRAIGHT := "vec4(shown((a.rgb - b.rgb) / max(most(c.rgb - b.rgb), 1e-4)).rgb, most(c.rgb - b.rgb))"
	const LAID_OVER := "shown(mix(unshown(a.rgb), unshown(b.rgb), b.a * %f))" % Probes.HALF

	static func layers(probes: Probes, all: Array[Kind], white: Image, notes: Notes) -> Array[Layer]:
		var studio := probes.studio
		var kinds: Array[Kind] = []
		kinds.assign(all.filter(func(kind: Kind) -> bool: return kind.height_in_pile > 0 and not kind.lamps.is_empty()))
		kinds.sort_custom(func(a: Kind, b: Kind) -> bool: return a.height_in_pile < b.height_in_pile)
		var found: Array[Layer] = []
		if kinds.is_empty():
			return found
		var expected := studio.shown(white)
		for kind in kinds:
			var layer := Layer.new(kind, " (light only)", _draw(probes, kind), Color.WHITE)
			if layer.picture.is_invisible():
				continue
			layer.keys.light_only = true
			layer.is_flat = true
			found.append(layer)
			expected = studio.sum(LAID_OVER, [expected, layer.picture])
			if studio.viewport.use_hdr_2d and _may_weigh_over_one(kind.lamps):
				notes.mask(studio.where("a.a > 0.0", [layer.picture]), kind.name,
						"is light-only in hdr_2d, where lights that overlap may raise its alpha above 1")
		probes.reveal(kinds, false)
		notes.mask(studio.where("most(abs(shown(a.rgb) - b).rgb) > 2.5 * CODE", [probes.draw(1), expected]),
				"light-only art", "is added, or lies under something translucent")
		return found

	static func _draw(probes: Probes, kind: Kind) -> Image:
		var drawn: Array[Image] = []
		for light: Callable in [probes.reveal.bind(true), probes.erase, probes.whiten]:
			light.call([kind] as Array[Kind])
			drawn.append(probes.draw(0))
		return probes.studio.sum(STRAIGHT, drawn)

	static func _may_weigh_over_one(lamps: Array[Lamp]) -> bool:
		for lamp in lamps:
			if lamp.is_sun and lamp.node.energy * lamp.node.color.a > 1:
				return true
			if lamps.any(func(other: Lamp) -> bool: return other != lamp and other.area.intersects(lamp.area)):
				return true
		return false
