extends SceneTree
# Plays an exported corridor through its own walker: aims it at each "x,y" of the plan that follows
# `--` in turn, and holds the key for forward.

var route := []
var player
var frames := 0


func _initialize():
	for point in OS.get_cmdline_user_args():
		route.append(Vector3(float(point.get_slice(",", 0)), 0, -float(point.get_slice(",", 1))))
	var corridor = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(corridor)
	player = corridor.get_node("Player")


func _physics_process(_delta):
	frames += 1
	if frames > 30000 or player.position.y < -0.1:
		printerr("stuck or falling at ", player.position)
		quit(1)
		return
	var way = (route[0] - player.position) * Vector3(1, 0, 1)
	if way.length() < 0.1:
		route.pop_front()
		return route.is_empty()
	player.basis = Basis.looking_at(way)
	Input.action_press("forward")
