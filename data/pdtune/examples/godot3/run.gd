# Flies the pd_controller.gd in this folder on a ball, with no window:
#   godot3-server --path . --fixed-fps 60 -s run.gd > flight.log
extends SceneTree

const TICKS = 360

var body := RigidBody.new()
var tick := 0


func _initialize() -> void:
	var ball := CollisionShape.new()
	ball.shape = SphereShape.new()
	ball.shape.radius = 0.5
	body.add_child(ball)
	body.set_script(load("res://pd_controller.gd"))
	root.add_child(body)


func _iteration(_delta: float) -> bool:
	tick += 1
	if tick == 30:
		body.set("target_rotation", Quat(Vector3.UP, PI / 2))
	if tick == TICKS / 2:
		body.set("target", Vector3(1, 3, -1))
	if tick == TICKS:
		quit()
	return false
