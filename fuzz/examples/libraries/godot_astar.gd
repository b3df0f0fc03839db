# Godot's AStar2D as a Hullwalk subject:
#   hullwalk farm --command '$HULLWALK_LANGUAGES/godot-subject godot_astar.gd'

const NAME := "godot-astar"
const TRAITS := "moves=8 corners=always price=entered edits terrain optimal=1 size=48"

var world
var _astar := AStar2D.new()
var _costs := {0: 1, 2: 1}


func begin() -> void:
	for y in world.height:
		for x in world.width:
			var cell := Vector2(x, y)
			_astar.add_point(_id_of(cell), cell)
			for step in [Vector2(-1, 0), Vector2(-1, -1), Vector2(0, -1), Vector2(1, -1)]:
				if world.is_open(cell + step):
					_astar.connect_points(_id_of(cell), _id_of(cell + step))


func edited(_keyword: String, cells: Array) -> void:
	for cell in cells:
		var cost: int = _costs.get(world.kinds.get(cell, 0), 0) if world.is_open(cell) else 0
		_astar.set_point_disabled(_id_of(cell), cost == 0)
		_astar.set_point_weight_scale(_id_of(cell), max(cost, 1))


func find_path(query) -> String:
	if query.costs.hash() != _costs.hash():
		_costs = query.costs
		var cells := []
		for id in _astar.get_points():
			cells.append(_astar.get_point_position(id))
		edited("terrain", cells)
	if world.cost(query, query.start_cell) == 0:
		return world.BLOCKED
	var path := _astar.get_point_path(_id_of(query.start_cell), _id_of(query.goal_cell))
	return world.NONE if path.empty() else world.reached(world.centres(path))


func _id_of(cell: Vector2) -> int:
	return int(cell.y) * world.width + int(cell.x)
