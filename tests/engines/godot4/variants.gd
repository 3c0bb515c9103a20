# Each function whose name does not start with _ is a trial: it changes a fresh game, or the exporter's options.
extends RefCounted

const Sconce := preload("res://sconce.gd")
const Crypt := preload("res://crypt.gd")

var game: Crypt
var viewport: Viewport
var options := {}
var settings := Sconce.Changes.new()  # of the window and the tree, which outlive the game


func _material(blend: CanvasItemMaterial.BlendMode, light: CanvasItemMaterial.LightMode) -> CanvasItemMaterial:
	var material := CanvasItemMaterial.new()
	material.blend_mode = blend
	material.light_mode = light
	return material


func _shader(code: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type canvas_item;\n" + code
	return material


func _panel(layer: int, area: Rect2, color: Color) -> ColorRect:
	var canvas := CanvasLayer.new()
	var panel := ColorRect.new()
	canvas.layer = layer
	panel.name = "Panel"
	panel.position = area.position
	panel.size = area.size
	panel.color = color
	canvas.add_child(panel)
	game.add_child(canvas)
	return panel


func _sun(blend: Light2D.BlendMode, energy: float) -> DirectionalLight2D:
	var sun := DirectionalLight2D.new()
	sun.blend_mode = blend
	sun.energy = energy
	sun.color = Color(0.6, 0.7, 0.9)
	sun.rotation = 0.5
	sun.shadow_enabled = true
	game.add(sun, "Sun", Vector2.ZERO)
	return sun


func _bump(sprite: Sprite2D) -> CanvasTexture:
	var texture := CanvasTexture.new()
	texture.diffuse_texture = sprite.texture
	texture.normal_texture = Crypt.art("wall-normals")
	sprite.texture = texture
	game.torch.height = 24
	game.window.height = 12
	return texture


func _tile_set() -> TileSet:
	var result := TileSet.new()
	var source := TileSetAtlasSource.new()
	var shape := OccluderPolygon2D.new()
	shape.polygon = [Vector2(-8, -8), Vector2(6, -8), Vector2(-8, 2)]
	shape.cull_mode = OccluderPolygon2D.CULL_COUNTER_CLOCKWISE
	source.texture = Crypt.art("wall")
	result.add_occlusion_layer()
	result.add_source(source, 0)
	for x in 2:
		source.create_tile(Vector2i(x, 0))
	source.get_tile_data(Vector2i.ZERO, 0).set_occluder_polygons_count(0, 1)
	source.get_tile_data(Vector2i.ZERO, 0).set_occluder_polygon(0, 0, shape)
	source.get_tile_data(Vector2i(1, 0), 0).z_index = 3
	return result


func _stretch(mode: Window.ContentScaleMode) -> void:
	settings.assign(viewport, {"content_scale_mode": mode, "content_scale_size": Vector2i(110, 80)})
	_bump(game.slab)


func correct() -> void:
	pass


func transformed() -> void:
	game.camera.ignore_rotation = false
	game.camera.rotation = 0.2
	game.camera.zoom = Vector2(1.3, 1.3)
	game.window.transform = Transform2D(0.4, Vector2(-1.2, 0.8), 0.3, game.window.position)
	game.torch.offset = Vector2(9, -5)
	game.torch.shadow_filter = Light2D.SHADOW_FILTER_PCF13
	game.torch.shadow_filter_smooth = 2
	game.torch.shadow_color = Color(0, 0, 0, 0.4)


func stretched_items() -> void:
	_stretch(Window.CONTENT_SCALE_MODE_CANVAS_ITEMS)


func stretched_viewport() -> void:
	_stretch(Window.CONTENT_SCALE_MODE_VIEWPORT)


func pixel_art() -> void:
	settings.assign(viewport, {"snap_2d_transforms_to_pixel": true})
	game.camera.position += Vector2(0.4, -0.4)
	game.slab.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	game.window.texture_scale = 2.5
	game.window.energy = 1.5


func in_a_viewport() -> void:
	var container := SubViewportContainer.new()
	var inner := SubViewport.new()
	inner.size = Vector2i(150, 90)
	container.add_child(inner)
	viewport.add_child(container)
	game.reparent(inner)
	viewport = inner


func hdr() -> void:
	settings.assign(viewport, {"use_hdr_2d": true})
	_bump(game.slab)
	layers()


func layers() -> void:
	game.slab.light_mask = 2
	game.torch.range_item_cull_mask = 3  # and the slab receives no shadow
	game.slab.position.x = 92
	game.sprite("High", Vector2(30, 30), Vector2(0.4, 0.4)).z_index = 5
	game.torch.range_z_max = 4
	game.sprite("Sign", Vector2(50, 75), Vector2(0.3, 0.3)).material = _material(
			CanvasItemMaterial.BLEND_MODE_MIX, CanvasItemMaterial.LIGHT_MODE_UNSHADED)
	_panel(1, Rect2(10, 40, 100, 10), Color(0.2, 0.6, 0.3, 0.5))
	_panel(2, Rect2(100, 10, 40, 25), Color(0.3, 0.2, 0.3, 0.7))
	game.window.range_layer_max = 2


func parallax() -> void:
	var panel := _panel(1, Rect2(30, 30, 50, 40), Color(0.3, 0.4, 0.5))
	var canvas: CanvasLayer = panel.get_parent()
	canvas.follow_viewport_enabled = true
	canvas.follow_viewport_scale = 1.2
	game.camera.position.x += 9
	game.window.reparent(canvas, false)
	game.window.position = Vector2(70, 40)
	game.window.range_layer_max = 1


func suns() -> void:
	game.pillar.occluder.cull_mode = OccluderPolygon2D.CULL_CLOCKWISE
	game.torch.shadow_enabled = false
	var sun := _sun(Light2D.BLEND_MODE_MIX, 0.6)
	sun.shadow_filter = Light2D.SHADOW_FILTER_PCF5
	sun.shadow_color = Color(0, 0, 0, 0.4)
	sun.height = 0.4
	_sun(Light2D.BLEND_MODE_SUB, 0.2).rotation = -1
	_bump(game.slab)


func sun_and_torch() -> void:
	game.pillar.occluder.cull_mode = OccluderPolygon2D.CULL_CLOCKWISE
	_sun(Light2D.BLEND_MODE_ADD, 0.4)


# The torch enters the canvas again, so the order of the tree is not Godot's.
func mixed_in_order() -> void:
	game.window.position.x = 60
	game.window.blend_mode = Light2D.BLEND_MODE_MIX
	game.lamp("Gloom", Vector2(70, 60), 1).energy = -0.4
	game.remove_child(game.torch)
	game.add_child(game.torch)
	game.move_child(game.torch, 0)


# More lights mix than one item takes, on tiles that each take only a few.
func many_mixed() -> void:
	game.ground.hide()
	game.slab.hide()
	for index in 18:
		var place := Vector2(12 + index % 6 * 27, 16 + floori(index / 6.0) * 32)
		var lamp := game.lamp("Candle%d" % index, place, 0.7)
		lamp.blend_mode = Light2D.BLEND_MODE_MIX
		lamp.color = Color.from_hsv(index * 0.37, 0.8, 1)
		game.move_child(lamp, 0)
		game.sprite("Tile%d" % index, place, Vector2(0.42, 0.5))


func two_ambients() -> void:
	var later := CanvasModulate.new()
	later.color = Color.RED
	game.add_child(later)
	game.move_child(later, 0)


func tiles() -> void:
	var map := TileMapLayer.new()
	map.tile_set = _tile_set()
	map.set_cell(Vector2i(1, 2), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_H)
	map.set_cell(Vector2i(3, 4), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_V)
	map.set_cell(Vector2i(2, 1), 0, Vector2i(1, 0))
	game.add(map, "Tiles", Vector2(3, 2))
	game.torch.range_z_max = 2
	var old := TileMap.new()
	old.tile_set = map.tile_set
	old.light_mask = 2
	old.set_cell(0, Vector2i(0, 0), 0, Vector2i.ZERO)
	game.add(old, "OldTiles", Vector2(22, 62))
	game.window.range_item_cull_mask = 3


func mirrored() -> void:
	game.pillar.occluder.cull_mode = OccluderPolygon2D.CULL_CLOCKWISE
	game.torch.scale.x = -1
	var other := game.occluder("Mirrored", Vector2(30, 28))
	other.occluder.cull_mode = OccluderPolygon2D.CULL_CLOCKWISE
	other.scale.x = -1


func normals() -> void:
	_bump(game.ground)
	_bump(game.slab)
	game.slab.flip_h = true
	game.slab.rotation = 0.5


func fog_over_normals() -> void:
	_bump(game.ground)
	game.slab.modulate.a = 0.5


func specular() -> void:
	var texture := _bump(game.ground)
	texture.specular_shininess = 0.3
	texture.specular_color = Color(1, 0.7, 0.4)
	var gloss := _bump(game.slab)
	gloss.specular_texture = Crypt.glow(64)
	gloss.specular_shininess = 0.5


func light_only() -> void:
	var material := _material(CanvasItemMaterial.BLEND_MODE_MIX, CanvasItemMaterial.LIGHT_MODE_LIGHT_ONLY)
	game.ground.material = material
	game.slab.material = material
	game.slab.position.x = 80
	game.slab.modulate.a = 0.6
	_panel(1, Rect2(20, 20, 50, 10), Color.RED)


func veiled() -> void:
	light_only()
	_panel(1, Rect2(0, 0, 160, 60), Color(0, 0, 0, 0.3))


func added_and_shaded() -> void:
	var flame := game.sprite("Flame", game.torch.position, Vector2(0.5, 0.5))
	flame.texture = Crypt.glow(64)
	flame.modulate = Color(0.4, 0.3, 0.1)
	flame.material = _material(CanvasItemMaterial.BLEND_MODE_ADD, CanvasItemMaterial.LIGHT_MODE_NORMAL)
	game.ground.material = _shader("""uniform sampler2D unused : hint_screen_texture;
		// void light() { LIGHT = vec4(1.0); }
		void fragment() { COLOR.rgb *= 0.8 + 0.2 * sin(UV.x * 30.0 + TIME * 90.0); }""")


func overbright() -> void:
	game.ground.modulate = Color(3, 1.6, 1)
	game.torch.color.a = 0.3


func grouped() -> void:
	var group := CanvasGroup.new()
	group.self_modulate.a = 0.6
	game.add(group, "Group", Vector2.ZERO)
	game.slab.reparent(group)
	var frame := game.sprite("Frame", Vector2(40, 40), Vector2(0.4, 0.4))
	frame.clip_children = CanvasItem.CLIP_CHILDREN_AND_DRAW
	game.sprite("Clipped", Vector2(50, 50), Vector2(0.4, 0.4)).reparent(frame)


func normals_in_another_canvas() -> void:
	parallax()
	_bump(game.ground)


func rain() -> void:
	var drops := GPUParticles2D.new()
	var motion := ParticleProcessMaterial.new()
	motion.initial_velocity_min = 400
	motion.initial_velocity_max = 500
	drops.process_material = motion
	drops.texture = Crypt.art("wall")
	drops.scale = Vector2(0.2, 0.2)
	drops.preprocess = 0.5
	game.add(drops, "Rain", Vector2(10, 50))


func interpolated() -> void:
	settings.assign(game.get_tree(), {"physics_interpolation": true})
	settings.assign(Engine, {"physics_ticks_per_second": 23})
	game.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(game.window, "position:x", 0, 0.5)


func stale_lights() -> void:
	for light: Light2D in [game.torch, game.window]:
		light.force_update_transform()
		light.set_notify_transform(false)
		light.position += Vector2(5, 3)
	game.torch.shadow_enabled = false


func green_down() -> void:
	_bump(game.ground)
	options.green_down = true


func over_the_cap() -> void:
	game.slab.hide()
	for index in 16:
		game.lamp("Candle%d" % index, Vector2(10 + index * 9, 12 + index % 2 * 70), 0.3)


func stale_occluder() -> void:
	game.pillar.force_update_transform()
	game.pillar.set_notify_transform(false)
	game.pillar.position += Vector2(0, 6)


func post_effects() -> void:
	_panel(1, Rect2(0, 0, 160, 96), Color.WHITE).material = _shader("""uniform sampler2D screen : hint_screen_texture;
		void fragment() { COLOR = texture(screen, SCREEN_UV + 0.1).gbra; }""")
	var effects := WorldEnvironment.new()
	effects.environment = Environment.new()
	effects.environment.background_mode = Environment.BG_CANVAS
	effects.environment.tonemap_exposure = 2
	game.add_child(effects)


func odd_lights() -> void:
	game.lamp("Negative", Vector2(60, 30), 0.5).color = Color(1, -1, 0)
	game.torch.shadow_color = Color(0.5, 0, 0, 0.5)
	game.pillar.occluder.closed = false
	game.pillar.occluder.cull_mode = OccluderPolygon2D.CULL_CLOCKWISE
	game.window.shadow_enabled = true
	game.window.shadow_item_cull_mask = 2
	game.window.position.x = 90
	game.lamp("Idle", Vector2(60, 30), 0.5).range_item_cull_mask = 8


func viewport_as_light() -> void:
	var inner := SubViewport.new()
	inner.size = Vector2i(32, 32)
	game.add_child(inner)
	game.lamp("Beam", Vector2(50, 50), 1, inner.get_texture())


func cut_texture() -> void:
	game.torch.free()
	game.window.free()
	game.torch = game.lamp("Torch", Vector2(70, 40), 0.4, Crypt.glow(254))


func own_lighting() -> void:
	game.slab.material = _shader("void light() { LIGHT = vec4(step(0.3, LIGHT_COLOR.a) * COLOR.gbr, 1.0); }")


func no_light() -> void:
	game.torch.hide()
	game.window.enabled = false


func never_cleared() -> void:
	in_a_viewport()
	viewport.set("render_target_clear_mode", SubViewport.CLEAR_MODE_NEVER)
