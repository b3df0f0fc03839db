# Makes a GDScript pathfinder a Hullwalk subject, in Godot 3. Start it with `godot-subject SCRIPT`.
# Lengths are in cells; x runs right and y down. Each scene gets a new instance of the script:
#
#   const NAME = "mine"
#   const TRAITS = "moves=8 edits"
#   var world  # Set before begin(), and kept up to date with every edit.
#
#   func begin(): ...  # Optional.
#   func edited(keyword, cells): ...  # Optional. It hears of each edit once it is made.
#   func find_path(query):
#       return world.reached(world.centres(my_search(query.start_cell, query.goal_cell)))

extends SceneTree


class Query:
	# A Vector2 holds about seven digits, so a subject with the trait `anywhere` needs a tolerance.
	var start: Vector2
	var goal: Vector2
	var start_cell: Vector2
	var goal_cell: Vector2
	var radius := 0.0
	# By kind of terrain. A kind that is missing or costs 0 is shut to the unit.
	var costs := {0: 1, 2: 1}
	# Every option as it was written, such as {"range": "1.5"}.
	var options := {}

	func _init(words: Array) -> void:
		start = Vector2(float(words[0]), float(words[1]))
		goal = Vector2(float(words[2]), float(words[3]))
		start_cell = start.floor()
		goal_cell = goal.floor()
		for i in range(4, words.size()):
			options[words[i].split("=")[0]] = words[i].split("=")[1]
		radius = float(options.get("radius", 0))
		for pair in options.get("costs", "").split(",", false):
			costs[int(pair.split(":")[0])] = int(pair.split(":")[1])


class SceneWorld:
	# The answers if the start is no place for the unit, and if there is no path.
	const BLOCKED := "blocked"
	const NONE := "none"

	var width: int
	var height: int
	# By cell. Those that are missing are open, and of kind 0.
	var blocked := {}
	var kinds := {}
	# Each as an array of its corners; a rectangle has its least and its greatest.
	var rects := []
	var polygons := []
	var lines_to_say := []

	# The answer with a path from the start to the goal.
	func reached(points) -> String:
		return "reached" + _text_of(points)

	# The answer with a path that stops short, for the traits `nearest` and `partial`.
	func nearest(points) -> String:
		return "nearest" + _text_of(points)

	func centres(cells) -> Array:
		var points := []
		for cell in cells:
			points.append(cell + Vector2(0.5, 0.5))
		return points

	func is_open(cell: Vector2) -> bool:
		return Rect2(0, 0, width, height).has_point(cell) and not blocked.has(cell)

	# 0 if the query's unit may not enter the cell.
	func cost(query: Query, cell: Vector2) -> int:
		return query.costs.get(kinds.get(cell, 0), 0) if is_open(cell) else 0

	# Reports, with the next answer, that an invariant of your own does not hold.
	func broken(check: String, text := "") -> void:
		lines_to_say.append("broken %s %s" % [check.replace(" ", "-"), text.replace("\n", " ")])

	func _text_of(points) -> String:
		var text := ""
		for point in points:
			text += " %.6f %.6f" % [point.x, point.y]
		return text

	# Returns the cells that it is about.
	func _edit(keyword: String, words: Array) -> Array:
		var points := []
		for i in range(0, words.size() - 1, 2):
			points.append(Vector2(float(words[i]), float(words[i + 1])))
		var shapes := rects if keyword.ends_with("rect") else polygons
		if keyword in ["rect", "poly"]:
			shapes.append(points)
			return []
		if keyword in ["unrect", "unpoly"]:
			shapes.erase(points)
			return []
		var cells := []
		for y in range(int(points[0].y), int(points[1].y)):
			for x in range(int(points[0].x), int(points[1].x)):
				cells.append(Vector2(x, y))
		for cell in cells:
			if keyword == "terrain":
				kinds[cell] = int(words[4])
			elif keyword == "block":
				blocked[cell] = true
			else:
				blocked.erase(cell)
		return cells


var _script: GDScript
var _subject
var _world: SceneWorld


func _init() -> void:
	_script = load(OS.get_cmdline_args()[-1].trim_prefix("--subject="))
	if _script == null or not _script.can_instance():
		quit(2)
		return
	_say("subject %s %s" % [_script.NAME, _script.TRAITS])
	var unfinished := ""
	while true:
		# Godot 3.2 cannot read a pipe, but a child of it can.
		var output := []
		OS.execute("dd", ["bs=1M", "count=1", "status=none"], true, output)
		if output[0].empty():
			break
		var lines := Array((unfinished + output[0]).split("\n"))
		unfinished = lines.pop_back()
		for line in lines:
			_obey(Array(line.split(" ")))
	quit()


func _obey(words: Array) -> void:
	var keyword: String = words.pop_front()
	if keyword == "world":
		_world = SceneWorld.new()
		_world.width = int(words[0])
		_world.height = int(words[1])
		_subject = _script.new()
		_subject.world = _world
		if _subject.has_method("begin"):
			_subject.begin()
	elif keyword == "path":
		# An error in a script ends only its function, which then returns null.
		var answer = _subject.find_path(Query.new(words))
		_world.lines_to_say.append(answer if answer is String else "error find_path gave no answer")
		for line in _world.lines_to_say:
			_say(line)
		_world.lines_to_say = []
	elif keyword != "scene":
		var cells := _world._edit(keyword, words)
		if _subject.has_method("edited"):
			_subject.edited(keyword, cells)


# godot-subject keeps the lines with this mark, and so drops Godot's banner and whatever is printed.
func _say(line: String) -> void:
	print("@hullwalk ", line)
