# The occluders. A scene has one set for all its lights, so a lamp that needs another set loses its
# shadows for the capture. The largest lamps choose first.
class Shadows:
	const UNBLOCKED := "none"

	var described: Array[Dictionary] = []
	var _stage: Stage
	var _faces := {}  # by occluder: those that block, as the scene names them

	func _init(stage: Stage, changes: Changes, notes: Notes) -> void:
		_stage = stage
		var casters := stage.lamps.filter(func(lamp: Lamp) -> bool: return lamp.node.shadow_enabled)
		casters.sort_custom(func(a: Lamp, b: Lamp) -> bool:
			return a.area.intersection(stage.whole).get_area() > b.area.intersection(stage.whole).get_area())
		for lamp: Lamp in casters:
			if not _admit(lamp):
				changes.assign(lamp.node, {"shadow_enabled": false})
				notes.warn(lamp.name, "meets other occluders than the lights around it; its shadows were switched off for the capture")
		var one_sided_lines: Array[OccluderPolygon2D] = []
		for occluder in stage.occluders:
			if _faces.get(occluder, UNBLOCKED) == UNBLOCKED:
				continue
			described.append(_describe(occluder))
			if _is_line(occluder) and occluder.shape.cull_mode != OccluderPolygon2D.CULL_DISABLED:
				one_sided_lines.append(occluder.shape)
				notes.warn(described[-1].name, "is a line that blocks from one side; it blocked from both for the capture")
		for shape in one_sided_lines:
			changes.assign(shape, {"cull_mode": OccluderPolygon2D.CULL_DISABLED})

	# The keys of a light that casts shadows. Godot looks them up in a row of texels: round a square
	# about a point, or across the frame's diagonal for a sun. Its filter reads to either side, each
	# tap blends two texels, and an edge lies anywhere within one.
	static func keys_of(lamp: Lamp, whole: Rect2) -> Dictionary:
		var size := nearest_po2(ProjectSettings.get_setting("rendering/2d/shadow_atlas/size"))
		var texels: float = [0, 2, 6][lamp.node.shadow_filter] * absf(1 + lamp.node.shadow_filter_smooth) + 1.5
		var keys := {"shadow": 1, "shadow_opacity": floorf(clampf(lamp.node.shadow_color.a, 0, 1) * 255) / 255}
		if lamp.is_sun:
			keys.source_radius = texels * whole.size.length() / size
		else:
			keys.shadow_blur = minf(rad_to_deg(2 * texels * 8 / size * _unevenness(lamp.place)), 180)
		return keys

	# How far a transform can widen an angle: its largest stretch over its least.
	static func _unevenness(place: Transform2D) -> float:
		var mean := (place.x.length_squared() + place.y.length_squared()) / (2 * absf(place.determinant()))
		return mean + sqrt(maxf(mean * mean - 1, 0))

	func _admit(lamp: Lamp) -> bool:
		var wanted := {}
		for occluder in _stage.occluders:
			var faces := _faces_for_sun(lamp, occluder) if lamp.is_sun else _faces_for_point(lamp, occluder)
			if faces == "":
				continue
			if faces == "part" or _faces.get(occluder, faces) != faces:
				return false
			wanted[occluder] = faces
		_faces.merge(wanted)
		return true

	# "" if it cannot matter. Godot drops the occluders that do not touch the light's picture.
	func _faces_for_point(lamp: Lamp, occluder: Occluder) -> String:
		if not occluder.area.intersects(lamp.area.intersection(_stage.whole).expand(lamp.place.origin).grow(
				lamp.area.size.length() * deg_to_rad(keys_of(lamp, _stage.whole).shadow_blur) / 2), true):
			return ""
		if not occluder.area.intersects(lamp.area, true):
			return "" if lamp.area.has_point(lamp.place.origin) else UNBLOCKED
		return _blocking_faces(lamp, occluder, lamp.place.determinant() < 0)

	# Godot cuts off the occluders that are more than max_distance before the frame.
	func _faces_for_sun(lamp: Lamp, occluder: Occluder) -> String:
		var along := Transform2D(lamp.place.y.angle(), Vector2.ZERO).inverse()
		var frame := (along * _stage.whole).grow(keys_of(lamp, _stage.whole).source_radius)
		var area := along * occluder.area
		var start: float = (along * _stage.whole).position.x - lamp.node.get("max_distance")
		if area.position.x > frame.end.x or area.position.y > frame.end.y or area.end.y < frame.position.y:
			return ""
		var faces := _blocking_faces(lamp, occluder, false) if area.end.x > start else UNBLOCKED
		return "part" if faces != UNBLOCKED and area.position.x < start else faces

	func _blocking_faces(lamp: Lamp, occluder: Occluder, is_mirrored: bool) -> String:
		if not occluder.mask & lamp.node.shadow_item_cull_mask:
			return UNBLOCKED
		if _is_line(occluder) or occluder.shape.cull_mode == OccluderPolygon2D.CULL_DISABLED:
			return "both"
		var runs_clockwise := Geometry2D.is_polygon_clockwise(occluder.points) == is_mirrored  # which has y up
		return "front" if runs_clockwise == (occluder.shape.cull_mode == OccluderPolygon2D.CULL_CLOCKWISE) else "back"

	func _is_line(occluder: Occluder) -> bool:
		return not occluder.shape.closed or occluder.points.size() == 2

	func _describe(occluder: Occluder) -> Dictionary:
		var points := Array(occluder.points).map(func(point: Vector2) -> Array: return [point.x, point.y])
		var name := Stage.name_of(occluder.node) + occluder.suffix
		return {"name": name, "line": points} if _is_line(occluder) else {"name": name, "polygon": points, "faces": _faces[occluder]}
