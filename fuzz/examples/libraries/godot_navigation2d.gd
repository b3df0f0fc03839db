# Godot's Navigation2D as a Hullwalk subject, with a square polygon for each open cell:
#   hullwalk farm --command '$HULLWALK_LANGUAGES/godot-subject godot_navigation2d.gd'

const NAME := "godot-navigation2d"
const TRAITS := "edits anywhere tolerance=0.01 size=32"
# Navigation2D joins corners that fall in the same pixel.
const PIXELS_TO_A_CELL := 64.0
# It moves each end to the closest point of the mesh. One that moves further than this was not on it.
const SNAP := 0.005 * PIXELS_TO_A_CELL

var world
var _navigation := Navigation2D.new()
var _mesh_id := -1
var _is_stale := true


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_navigation.free()


func edited(_keyword: String, _cells: Array) -> void:
	_is_stale = true


func find_path(query) -> String:
	if _is_stale:
		_rebuild()
	var start: Vector2 = query.start * PIXELS_TO_A_CELL
	var goal: Vector2 = query.goal * PIXELS_TO_A_CELL
	if not _is_on_mesh(start):
		return world.BLOCKED
	var points := []
	if _is_on_mesh(goal):
		for point in _navigation.get_simple_path(start, goal):
			points.append(point / PIXELS_TO_A_CELL)
	return world.NONE if points.empty() else world.reached(points)


func _is_on_mesh(point: Vector2) -> bool:
	var is_empty: bool = world.blocked.size() == world.width * world.height
	return not is_empty and _navigation.get_closest_point(point).distance_to(point) <= SNAP


func _rebuild() -> void:
	var mesh := NavigationPolygon.new()
	var corners := PoolVector2Array()
	var row: int = world.width + 1
	for y in world.height + 1:
		for x in row:
			corners.append(Vector2(x, y) * PIXELS_TO_A_CELL)
			if world.is_open(Vector2(x, y)):
				var first: int = y * row + x
				mesh.add_polygon(PoolIntArray([first, first + 1, first + row + 1, first + row]))
	mesh.vertices = corners
	if _mesh_id >= 0:
		_navigation.navpoly_remove(_mesh_id)
	_mesh_id = _navigation.navpoly_add(mesh, Transform2D())
	_is_stale = false
