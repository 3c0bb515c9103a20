# The occluders. A scene has one set for all its lights, so a lamp that needs another set loses its
# shadows for the capture. The largest lamps choose first.
class Shadows:
	const UNBLOCKED := "none"

	var described: Array[Dictionary] = []
	var _stage: Stage
	var _faces := {}  # by occluder: those that block, as the scene names them
	var _crossed := {}  # by point lamp: the area that its rays cross on their way to the frame

	func _init(stage: Stage, changes: Changes, notes: Notes) -> void:
		_stage = stage
		var casters := stage.lamps.filter(func(lamp: Lamp) -> bool: return lamp.node.shadow_enabled)
		casters.sort_custom(func(a: Lamp, b: Lamp) -> bool:
			return a.area.intersection(stage.whole).get_area() > b.area.intersection(stage.whole).get_area())
		for occluder in stage.occluders:
			if occluder.shape.cull_mode != OccluderPolygon2D.CULL_DISABLED and not _has_one_side(occluder, casters):
				changes.assign(occluder.shape, {"cull_mode": OccluderPolygon2D.CULL_DISABLED})
				notes.warn(occluder.name(), "is open, or culls different sides for two lights; its cull mode was switched off for the capture")
		for lamp: Lamp in casters:
			if not _admit(lamp):
				changes.assign(lamp.node, {"shadow_enabled": false})
				notes.warn(lamp.name, "meets other occluders than the lights around it; its shadows were switched off for the capture")
		for occluder in stage.occluders:
			if _faces.get(occluder, UNBLOCKED) != UNBLOCKED:
				described.append(_describe(occluder))

	# The keys of a light that casts shadows.
	static func keys_of(lamp: Lamp, whole: Rect2) -> Dictionary:
		var keys := {"shadow": 1, "shadow_opacity": floorf(clampf(lamp.node.shadow_color.a, 0, 1) * 255) / 255}
		if lamp.is_sun:
			keys.source_radius = _spread(lamp) * whole.size.length()
		else:
			keys.shadow_blur = rad_to_deg(2 * atan(_spread(lamp)))
		return keys

	# How far to each side a shadow is read: for a sun as a share of the frame's diagonal, and for a point
	# light as a share of the distance. Godot lays one row of texels along that diagonal, or round a square
	# of side 2. Each tap of its filter blends two texels, and an edge lies anywhere within one.
	static func _spread(lamp: Lamp) -> float:
		var texels: float = [0, 2, 6][lamp.node.shadow_filter] * absf(1 + lamp.node.shadow_filter_smooth) + 1.5
		var share := texels / nearest_po2(ProjectSettings.get_setting("rendering/2d/shadow_atlas/size"))
		return share if lamp.is_sun else share * 8 * _unevenness(lamp.place)

	# How far a transform can widen an angle: its largest stretch over its least.
	static func _unevenness(place: Transform2D) -> float:
		var mean := (place.x.length_squared() + place.y.length_squared()) / (2 * absf(place.determinant()))
		return mean + sqrt(maxf(mean * mean - 1, 0))

	# Only a polygon has sides in a scene, and they are the same for all lights.
	func _has_one_side(occluder: Occluder, casters: Array) -> bool:
		var faces := casters.map(_faces_for.bind(occluder))
		return not (faces.has("both") or faces.has("front") and faces.has("back"))

	func _admit(lamp: Lamp) -> bool:
		var wanted := {}
		for occluder in _stage.occluders:
			var faces := _faces_for(lamp, occluder)
			if faces == "":
				continue
			if faces == "part" or _faces.get(occluder, faces) != faces:
				return false
			wanted[occluder] = faces
		_faces.merge(wanted)
		return true

	# Which faces block the lamp, or "" if it cannot matter, or "part" if Godot heeds only part of the occluder.
	func _faces_for(lamp: Lamp, occluder: Occluder) -> String:
		return _faces_for_sun(lamp, occluder) if lamp.is_sun else _faces_for_point(lamp, occluder)

	# Godot drops the occluders that do not touch the light's picture.
	func _faces_for_point(lamp: Lamp, occluder: Occluder) -> String:
		if not _crossed.has(lamp):
			var area := lamp.area.intersection(_stage.whole).expand(lamp.place.origin)
			_crossed[lamp] = area.grow(area.size.length() * _spread(lamp))
		if not occluder.area.intersects(_crossed[lamp], true):
			return ""
		if not occluder.area.intersects(lamp.area, true):
			return "" if lamp.area.has_point(lamp.place.origin) else UNBLOCKED
		return _blocking_faces(lamp, occluder, lamp.place.determinant() < 0)

	# Godot cuts off the occluders that are more than max_distance before the frame. A sun sees them mirrored.
	func _faces_for_sun(lamp: Lamp, occluder: Occluder) -> String:
		var along := Transform2D(lamp.place.y.angle(), Vector2.ZERO).inverse()
		var frame := (along * _stage.whole).grow(_spread(lamp) * _stage.whole.size.length())
		var area := along * occluder.area
		var start: float = (along * _stage.whole).position.x - lamp.node.get("max_distance")
		if area.position.x > frame.end.x or area.position.y > frame.end.y or area.end.y < frame.position.y:
			return ""
		var faces := _blocking_faces(lamp, occluder, true) if area.end.x > start else UNBLOCKED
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
		var name := occluder.name()
		return {"name": name, "line": points} if _is_line(occluder) else {"name": name, "polygon": points, "faces": _faces[occluder]}
