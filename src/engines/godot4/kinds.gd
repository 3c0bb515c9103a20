# The items that are lit alike. Each kind becomes a layer of the scene, or a few.
class Kind:
	var name: String  # of its first item
	var ambient: Color
	var lamps: Array[Lamp] = []
	var unshadowed: Array[Lamp] = []  # those of them whose shadows it does not receive
	var is_nearest := false  # it reads the lamps' pictures so
	var height_in_pile := 0  # from 1 if it is light-only; a higher one is laid over a lower
	var textures: Array[CanvasTexture] = []


# Items that share a bit of the light mask while the passes are drawn.
class Group:
	var canvas: Canvas
	var kinds := {}  # by z, or one by ANY_Z
	var nodes: Array[CanvasItem] = []


# Sorts the items into kinds.
class Kinds:
	const ANY_Z := 1 << 20
	const MOST_GROUPS := 30  # one for each bit of a light mask, but for the probes' occluder and the sign
	const MOST_LAMPS := 15  # on one item
	const CROWD := 12  # of lamps on one item, from which the scene lists it

	var all: Array[Kind] = []
	var groups: Array[Group] = []
	var crowded: Array[Dictionary] = []
	var _stage: Stage
	var _heeds_filter: bool
	var _kinds := {}  # by how they are lit
	var _groups := {}  # by canvas and kinds
	var _reaching := {}  # the lamps, by canvas, mask and z

	# Compatibility always filters a light's picture linearly; the others do as the lit item does.
	func _init(stage: Stage, heeds_filter: bool, notes: Notes) -> void:
		_stage = stage
		_heeds_filter = heeds_filter
		for item in stage.items:
			for z in item.depths:
				item.canvas.is_lit = item.canvas.is_lit or not _lamps_on(item, z).is_empty()
		stage.world.is_lit = true

		# The first group has the default mask, and so the items that were made with no node.
		var unseen := stage.plain_item(Node2D.new(), stage.world)
		unseen.depths = [0]
		_add(unseen, 0)
		groups[0].nodes.pop_back().free()

		var heights := _heights_in_pile()
		for item in stage.items:
			if item.canvas.is_lit:
				_add(item, heights.get(item, 0))
				_count_lamps(item, notes)
		for lamp in stage.lamps:
			if not _reaching.values().any(func(lamps: Array) -> bool: return lamp in lamps):
				notes.warn(lamp.name, "reaches no item; check its range and its masks")

	func _lamps_on(item: Item, z: int) -> Array[Lamp]:
		var key := [item.canvas, item.node.light_mask, z]
		if not _reaching.has(key):
			var lamps: Array[Lamp] = []
			lamps.assign(_stage.lamps.filter(func(lamp: Lamp) -> bool: return lamp.reaches(item, z)))
			_reaching[key] = lamps
		return _reaching[key]

	func _add(item: Item, height_in_pile: int) -> void:
		var kinds := {}
		for z in item.depths:
			kinds[z] = _kind_of(item, z, height_in_pile)
		var first: Kind = kinds[item.depths[0]]
		if kinds.values().count(first) == kinds.size():
			kinds = {ANY_Z: first}
		var key := [item.canvas, kinds]
		if not _groups.has(key):
			groups.append(Group.new())
			groups[-1].canvas = item.canvas
			groups[-1].kinds = kinds
			_groups[key] = groups[-1]
		_groups[key].nodes.append(item.node)

	func _kind_of(item: Item, z: int, height_in_pile: int) -> Kind:
		var lamps := _lamps_on(item, z)
		var unshadowed := lamps.filter(func(lamp: Lamp) -> bool: return lamp.node.shadow_enabled and not lamp.casts_on(item))
		var is_nearest := _heeds_filter and not lamps.is_empty() and item.is_nearest()
		var key := [item.canvas.ambient, lamps, unshadowed, is_nearest, height_in_pile]
		if not _kinds.has(key):
			all.append(Kind.new())
			all[-1].ambient = item.canvas.ambient
			all[-1].lamps = lamps
			all[-1].unshadowed.assign(unshadowed)
			all[-1].is_nearest = is_nearest
			all[-1].height_in_pile = height_in_pile
			_kinds[key] = all[-1]
		var kind: Kind = _kinds[key]
		if kind.name == "" and item.node.is_inside_tree() and item.areas.any(_has_area):
			kind.name = Stage.name_of(item.node)
		for texture in item.textures:
			if not texture in kind.textures:
				kind.textures.append(texture)
		return kind

	func _has_area(area: Rect2) -> bool:
		return area.has_area()

	# Light-only items show through one another, so those that overlap go in different layers.
	func _heights_in_pile() -> Dictionary:
		var pile := _stage.items.filter(func(item: Item) -> bool: return item.shading.is_light_only)
		var ranks := {}
		for item: Item in pile:
			ranks[item] = [item.canvas.layer, item.z, ranks.size()]
		pile.sort_custom(func(a: Item, b: Item) -> bool: return ranks[a] < ranks[b])
		var heights := {}
		for item: Item in pile:
			var height := 1
			for lower: Item in heights:
				if heights[lower] >= height and _overlap(item, lower):
					height = heights[lower] + 1
			heights[item] = mini(height, LightOnly.HIGHEST_PILE)
		return heights

	func _overlap(a: Item, b: Item) -> bool:
		for area in a.areas:
			var shown := area.intersection(_stage.whole)
			if shown.has_area() and b.areas.any(func(other: Rect2) -> bool: return shown.intersects(other)):
				return true
		return false

	func _count_lamps(item: Item, notes: Notes) -> void:
		var lamps := _lamps_on(item, item.depths[0])
		if lamps.size() < CROWD or item.shading.is_unshaded:
			return
		var most := 0
		for area in item.areas:
			if area.has_area() and area.intersects(_stage.whole):
				most = maxi(most, lamps.filter(func(lamp: Lamp) -> bool: return not lamp.is_sun and lamp.area.intersects(area)).size())
		if most >= CROWD:
			crowded.append({"name": Stage.name_of(item.node), "lights": most})
		if most > MOST_LAMPS:
			notes.warn(crowded[-1].name, "is under %d lights, and Godot draws only %d on one item" % [most, MOST_LAMPS])
