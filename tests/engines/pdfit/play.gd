# A ball in a room, under a PID controller, printed as a game would print it.
# Arguments: kp kd ki limit mass decimals, and "steps" or "play".
extends SceneTree

var given: PackedStringArray = OS.get_cmdline_user_args()
var ball: RigidBody3D = RigidBody3D.new()
var sum: Vector3 = Vector3.ZERO
var frame: int = 0


func add_shape(body: PhysicsBody3D, shape: Shape3D, at: Vector3) -> void:
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	root.add_child(body)


func _initialize() -> void:
	var slab: BoxShape3D = BoxShape3D.new()
	slab.size = Vector3(10, 10, 10)
	add_shape(StaticBody3D.new(), slab, Vector3(0, -5, 0))
	add_shape(StaticBody3D.new(), slab, Vector3(6.3, 5, 0))
	ball.mass = float(given[4])
	ball.can_sleep = false
	add_shape(ball, SphereShape3D.new(), Vector3(0, 0.5, 0))


func target_at(t: float) -> Vector3:
	if given[6] == "steps":
		t = 1.7 * floorf(t / 1.5)
	return Vector3(sin(0.9 * t) + 0.2 * sin(5 * t), 2 + sin(2.3 * t), 0.7 * cos(3.1 * t))


func _physics_process(delta: float) -> bool:
	var target: Vector3 = target_at(frame * delta)
	var digit: Vector3 = Vector3.ONE * pow(0.1, int(given[5]))
	print("t: %.4f position: " % (frame * delta), ball.position.snapped(digit), " target: ", target.snapped(digit))
	var error: Vector3 = target - ball.position
	sum += error * delta
	var force: Vector3 = float(given[0]) * error - float(given[1]) * ball.linear_velocity + float(given[2]) * sum
	ball.apply_central_force(force.limit_length(float(given[3])))
	if frame % 400 == 399:
		ball.apply_central_impulse(Vector3(-2, 1, 3) * ball.mass)
	frame += 1
	return frame > 1200
