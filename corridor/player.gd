extends CharacterBody3D
## A first-person walker. W, A, S and D walk, the mouse looks, and Escape frees the mouse.

## The top speed that the corridor was verified for, in metres a second.
const SPEED: float = 4
const RADIANS_PER_PIXEL: float = 0.003
const KEYS: Dictionary = {&"forward": KEY_W, &"left": KEY_A, &"back": KEY_S, &"right": KEY_D}

@onready var camera: Camera3D = $Camera


func _ready() -> void:
	for action: StringName in KEYS:
		if InputMap.has_action(action):
			continue
		var key: InputEventKey = InputEventKey.new()
		key.physical_keycode = KEYS[action]
		InputMap.add_action(action)
		InputMap.action_add_event(action, key)
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * RADIANS_PER_PIXEL)
		camera.rotation.x = clampf(camera.rotation.x - motion.relative.y * RADIANS_PER_PIXEL, -1.5, 1.5)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(delta: float) -> void:
	var keys: Vector2 = Input.get_vector(&"left", &"right", &"forward", &"back")
	var walk: Vector3 = basis * Vector3(keys.x, 0.0, keys.y) * SPEED
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	move_and_slide()
