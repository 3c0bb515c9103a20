# The world, or a CanvasLayer.
class Canvas:
	var rid: RID
	var layer := 0
	var to_pixels: Transform2D
	var modulates: Array[CanvasModulate] = []  # those that are visible; only one of them works
	var ambient := Color.WHITE
	var is_lit := false

	func zoom() -> float:
		return (to_pixels.x.length() + to_pixels.y.length()) / 2


# A node that draws, with what it inherits.
class Item:
	var node: CanvasItem
	var canvas: Canvas
	var z := 0
	var depths: Array[int] = []  # each z that it draws at; a tile may have its own
	var shading: Shading
	var tile_shadings: Array[Shading] = []
	var textures: Array[CanvasTexture] = []  # those with a normal map
	var filter := CanvasItem.TEXTURE_FILTER_LINEAR
	var opacity := 1.0
	var areas: Array[Rect2] = []  # in pixels, of the parts that Godot finds lights for

	func is_nearest() -> bool:
		var own := filter
		if not textures.is_empty() and textures[0].texture_filter != CanvasItem.TEXTURE_FILTER_PARENT_NODE:
			own = textures[0].texture_filter
		return own in [CanvasItem.TEXTURE_FILTER_NEAREST, CanvasItem.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS,
				CanvasItem.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS_ANISOTROPIC]

	func add_texture(texture: Variant) -> void:
		while texture is AtlasTexture:
			texture = texture.atlas
		if texture is CanvasTexture and not textures.has(texture) and (texture.normal_texture or shading.turns_normals):
			textures.append(texture)


# A Light2D that is on, and in view.
class Lamp:
	var node: Light2D
	var name: String
	var canvas: Canvas
	var is_sun: bool
	var place: Transform2D  # from the node's space to pixels
	var square: Transform2D  # from its picture, -1 to 1, to pixels
	var area: Rect2

	func texture_size() -> Vector2i:
		var texture: Texture2D = node.get("texture")
		while texture is AtlasTexture and texture.atlas:  # whose region a light does not heed
			texture = texture.atlas
		return texture.get_size()

	func place_picture() -> void:
		var point: PointLight2D = node
		var half := texture_size() * point.texture_scale / 2
		square = place * Transform2D(Vector2(half.x, 0), Vector2(0, half.y), point.offset)
		area = square * Rect2(-1, -1, 2, 2)

	func reaches(item: Item, z: int) -> bool:
		return (node.range_layer_min <= item.canvas.layer and item.canvas.layer <= node.range_layer_max
				and (is_sun or node.range_item_cull_mask & item.node.light_mask != 0
				and node.range_z_min <= z and z <= node.range_z_max))

	func casts_on(item: Item) -> bool:
		return is_sun or node.shadow_item_cull_mask & item.node.light_mask != 0


class Occluder:
	var node: Node2D
	var suffix := ""  # of its name, to tell a tile map's apart
	var shape: OccluderPolygon2D
	var mask: int
	var points: PackedVector2Array  # in pixels
	var area: Rect2

	func name() -> String:
		return Stage.name_of(node) + suffix
