# As fly.gd, for Godot 3, and only for a ball.
extends SceneTree

var flight: Dictionary
var ticks: int = 0


func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func quaternion(values: Array) -> Quat:
	return Quat(values[0], values[1], values[2], values[3])


func add_body(body: PhysicsBody, shape: Shape) -> void:
	var collider := CollisionShape.new()
	collider.shape = shape
	body.add_child(collider)
	root.add_child(body)


func _initialize() -> void:
	var file := File.new()
	file.open("res://flight.json", File.READ)
	flight = parse_json(file.get_as_text())
	if flight.has("kerb"):
		var ground := StaticBody.new()
		ground.translation.y = -1
		add_body(ground, BoxShape.new())
	var ball := SphereShape.new()
	ball.radius = flight.sphere_radius
	var body := RigidBody.new()
	body.set_script(load("res://exported.gd"))
	body.transform = Transform(Basis(quaternion(flight.start_rotation)), vector(flight.start))
	body.set("target", vector(flight.target))
	body.set("target_rotation", quaternion(flight.target_rotation))
	body.set("logging", true)
	add_body(body, ball)


func _iteration(_delta: float) -> bool:
	ticks += 1
	if ticks > flight.duration * 60 + 5:
		quit()
	return false
