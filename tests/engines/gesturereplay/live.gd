# Touches the exported node on Godot's own clock, in a stretched window, and pauses the game in
# mid-touch. It waits for signals rather than for times, so a slow machine changes nothing.
extends SceneTree

var controller = load("res://gesture_controller.gd").new()
var heard = FileAccess.open("res://heard.csv", FileAccess.WRITE)


func _initialize():
	root.content_scale_size = Vector2i(400, 400)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	controller.record = true
	controller.record_folder = "res://"
	for kind in ["tap", "long_press", "swipe", "flick", "drag_by"]:
		controller.connect(kind, func(g): heard.store_line(preload("res://play.gd").row(g, kind)))
	root.add_child(controller)
	await process_frame
	root.size = Vector2i(800, 800)

	touch(1, true, 300)
	await process_frame
	paused = true
	touch(1, false, 300)
	await process_frame
	paused = false

	touch(0, true, 100)
	await controller.long_press
	for x in [150, 200]:
		var drag = InputEventScreenDrag.new()
		drag.position = Vector2(x, 100)
		Input.parse_input_event(drag)
		await controller.drag_by
	touch(0, false, 200)
	await controller.swipe

	touch(0, true, 600)
	touch(0, false, 600)
	await controller.tap
	heard.close()
	quit()


# Godot repeats each touch as a mouse click, which the node must pass over.
func touch(index, pressed, x):
	var event = InputEventScreenTouch.new()
	event.index = index
	event.pressed = pressed
	event.position = Vector2(x, 100)
	Input.parse_input_event(event)
	Input.flush_buffered_events()
