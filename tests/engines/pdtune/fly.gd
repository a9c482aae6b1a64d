# Flies res://exported.gd, which prints its own path. flight.json has the shape, start and target, as
# `pdtune simulate` or `pdtune hover` resolved them.
extends SceneTree

var flight: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://flight.json"))
var ticks: int = 0


func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func quaternion(values: Array) -> Quaternion:
	return Quaternion(values[0], values[1], values[2], values[3])


func collider(box_size: Variant, radius: Variant = null) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	if box_size is Array:
		node.shape = BoxShape3D.new()
		node.shape.size = vector(box_size)
	else:
		node.shape = SphereShape3D.new()
		node.shape.radius = radius if radius is float else 0.1
	return node


# A slab whose top is at `height`, from `x` on.
func add_ground(x: float, height: float) -> void:
	var ground := StaticBody3D.new()
	ground.position = Vector3(x + 50, height - 1, 0)
	ground.add_child(collider([100, 2, 20]))
	root.add_child(ground)


func _initialize() -> void:
	if flight.has("kerb"):
		add_ground(-20, 0)
		add_ground(flight.kerb[0], flight.kerb[1])
	var body := RigidBody3D.new()
	body.set_script(load("res://exported.gd"))
	body.add_child(collider(flight.box_size, flight.sphere_radius))
	body.transform = Transform3D(Basis(quaternion(flight.start_rotation)), vector(flight.start))
	body.linear_velocity = vector(flight.start_velocity)
	body.set("target", vector(flight.target))
	body.set("target_rotation", quaternion(flight.target_rotation))
	body.set("logging", true)
	root.add_child(body)


func _physics_process(_delta: float) -> bool:
	ticks += 1
	return ticks > flight.duration * 60 + 5
