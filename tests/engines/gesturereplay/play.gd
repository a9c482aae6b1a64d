# Plays events.txt to the exported node as Godot's own input events, and writes what its signals say.
extends SceneTree

const KINDS = ["tap", "double_tap", "long_press", "swipe", "flick", "two_finger_tap", "two_finger_swipe",
	"pinch", "rotate", "multi_finger_swipe", "drag_by"]


class Scripted extends "res://gesture_controller.gd":
	var time = 0.0

	func _frame_time() -> float:
		return time


var controller = Scripted.new()
var events = FileAccess.get_file_as_string("res://events.txt").split("\n", false)
var heard = FileAccess.open("res://heard.csv", FileAccess.WRITE)
var next = 0
var buttons = 0


func _initialize():
	controller.units_per_dp = float(OS.get_cmdline_user_args()[0])
	controller.record = true
	controller.record_folder = "res://"
	for kind in KINDS:
		controller.connect(kind, hear.bind(kind))
	root.add_child(controller)


func hear(g, kind):
	heard.store_line(row(g, kind))


static func row(g, kind):
	return ("%.9f,%s,%s,%s,%d,%f,%f,%f,%f,%f,%f,%f,%f" % [g.t, kind, g.region, g.direction, g.fingers,
		g.position.x, g.position.y, g.travel.x, g.travel.y, g.velocity.x, g.velocity.y, g.scale, g.angle_deg])


# Each frame has the events up to the next tick.
func _process(_delta):
	if next == events.size():
		heard.close()
		return true
	while true:
		var cells = events[next].split(" ")
		next += 1
		controller.time = float(cells[1])
		if cells[0] == "tick":
			return false
		var event = event_for(cells[0], int(cells[2]))
		event.position = Vector2(float(cells[3]), float(cells[4]))
		Input.parse_input_event(event)
		Input.flush_buffered_events()


func event_for(phase, id):
	var event
	if phase == "wheel":
		event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_WHEEL_UP if id > 0 else MOUSE_BUTTON_WHEEL_DOWN
		event.pressed = true
		event.button_mask = buttons
	elif phase == "mouse":
		event = InputEventMouseMotion.new() if id == buttons else InputEventMouseButton.new()
		if id != buttons:
			event.button_index = id ^ buttons
			event.pressed = id > buttons
		buttons = id
		event.button_mask = buttons
	else:
		event = InputEventScreenDrag.new() if phase == "move" else InputEventScreenTouch.new()
		event.index = id
		if phase != "move":
			event.pressed = phase == "down"
			event.canceled = phase == "cancel"
	return event
