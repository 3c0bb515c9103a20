# Times each light of a Godot 4 frame on llvmpipe, to hold `sconce lights` against. bench/light-costs runs it.
extends SceneTree

const ROUNDS := 5


func _initialize() -> void:
	await process_frame  # for the window to get its size
	var words := OS.get_cmdline_user_args()
	var level: Node = _seeded_level(int(words[1])) if words[1].is_valid_int() else (load(words[1]) as PackedScene).instantiate()
	root.add_child(level)
	for frame in 10:
		await process_frame
	paused = true
	(load(words[0] + "/sconce.gd") as GDScript).call("save", root, words[0] + "/frame")
	var printed: Array[String] = []
	OS.execute("sconce", ["lights", words[0] + "/frame", "--json"], printed)
	var listed: Array = JSON.parse_string(printed[0]).lights
	var estimates: Array[float] = []
	var timings: Array[float] = []
	for light: Dictionary in listed:
		estimates.append(light.cost_percent)
		timings.append(_time_saved_without(root.get_node(str(light.name)) as Light2D))
		print("%7.2f ms %5.1f%% %8d pixels %5d edges %s" % [timings[-1], light.cost_percent, light.covered, light.edges if light.casts_shadows else -1, light.name])
	print("rank correlation: %.2f" % _rank_correlation(estimates, timings))
	quit()


# With LP_NUM_THREADS=0 this thread does all the drawing, so the machine's load does not count.
func _cpu_milliseconds() -> float:
	return FileAccess.open("/proc/self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_float() / 1e6


func _time_of_a_draw() -> float:
	var start := _cpu_milliseconds()
	RenderingServer.force_draw(true, 0.0)
	RenderingServer.force_sync()
	OS.delay_usec(1)  # since the kernel brings the count up to date when a thread sleeps
	return _cpu_milliseconds() - start


func _time_saved_without(light: Light2D) -> float:
	var savings: Array[float] = []
	for turn in ROUNDS:
		light.enabled = false
		var without := _time_of_a_draw()
		light.enabled = true
		savings.append(_time_of_a_draw() - without)
	savings.sort()
	return savings[ROUNDS >> 1]


func _rank_of(value: float, all: Array[float]) -> float:
	return all.filter(func(other: float) -> bool: return other < value).size() + (all.count(value) - all.size()) / 2.0


# Spearman's.
func _rank_correlation(a: Array[float], b: Array[float]) -> float:
	var sums := Vector3.ZERO
	for i in a.size():
		var ranks := Vector2(_rank_of(a[i], a), _rank_of(b[i], b))
		sums += Vector3(ranks.x * ranks.y, ranks.x * ranks.x, ranks.y * ranks.y)
	return sums.x / sqrt(sums.y * sums.z)


# A floor of tiles, 60 pillars, and 14 lights of many sizes, of which half cast shadows.
func _seeded_level(number: int) -> Node:
	seed(number)
	var level := Node2D.new()
	level.name = "Level"
	var size := Vector2(root.size)
	for y in range(0, root.size.y, 32):
		for x in range(0, root.size.x, 32):
			var tile := ColorRect.new()
			tile.color = Color.DIM_GRAY
			tile.position = Vector2(x, y)
			tile.size = Vector2(32, 32)
			level.add_child(tile)
	for i in 60:
		var pillar := LightOccluder2D.new()
		pillar.occluder = OccluderPolygon2D.new()
		pillar.occluder.polygon = [Vector2(0, 0), Vector2(8, 0), Vector2(8, 8), Vector2(0, 8)]
		pillar.position = size * Vector2(randf(), randf())
		level.add_child(pillar)
	var glow := GradientTexture2D.new()
	glow.fill = GradientTexture2D.FILL_RADIAL
	glow.fill_from = Vector2(0.5, 0.5)
	glow.fill_to = Vector2(0.5, 0)
	glow.gradient = Gradient.new()
	glow.gradient.reverse()
	for i in 14:
		var light := PointLight2D.new()
		light.name = "Light%d" % i
		light.texture = glow
		light.texture_scale = randf_range(1, 9)
		light.energy = 0.3
		light.shadow_enabled = i % 2 == 0
		light.position = size * Vector2(randf(), randf())
		level.add_child(light)
	return level
