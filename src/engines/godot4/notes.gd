# What the scene is to say besides its lights: its pictures, and what was left out.
class Notes:
	const MOST_MASKED := 0.005  # of the frame; past it, more layers are worth their cost

	var pictures := {}  # by file name
	var ignore := []  # masks' file names, and rectangles
	var unlit := ""  # the file of the scene's `meta.unlit`, if it needs one
	var left_out: Array[Dictionary] = []
	var _subjects := {}  # by what is said of them

	# Returns the picture's file name, which is numbered if the stem is taken.
	func keep(stem: String, picture: Image) -> String:
		if picture in pictures.values():
			return pictures.find_key(picture)
		var name := stem + ".png"
		var count := 1
		while pictures.has(name):
			count += 1
			name = "%s-%d.png" % [stem, count]
		pictures[name] = picture
		return name

	func warn(subject: String, remark: String) -> void:
		if not _subjects.has(remark):
			_subjects[remark] = []
		if not subject in _subjects[remark]:
			_subjects[remark].append(subject)

	# Leaves out the pixels of a mask, if it has any.
	func mask(picture: Image, subject: String, reason: String) -> void:
		if Studio.share_of(picture) > 0:
			ignore.append(keep("ignore", picture))
			warn(subject, reason + "; those pixels are ignored")

	func warnings() -> Array[String]:
		var lines: Array[String] = []
		for remark: String in _subjects:
			var subjects: Array = _subjects[remark]
			var others := " (and %d more)" % (subjects.size() - 1) if subjects.size() > 1 else ""
			lines.append("%s%s %s" % [subjects[0], others, remark])
		return lines

	# As [x, y, width, height].
	static func pixels_around(area: Rect2, whole: Rect2) -> Array[int]:
		var box := Rect2i(Rect2(area.position.floor(), area.end.ceil() - area.position.floor()).grow(1).intersection(whole))
		return [box.position.x, box.position.y, box.size.x, box.size.y]
