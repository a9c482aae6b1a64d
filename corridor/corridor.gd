extends Node3D
## The endless corridor, with corridorgen's safe machine. Each run writes trace.csv and spawns.csv
## in res://logs, or in user://logs in an exported game. To check them, in the project's folder:
##
##     corridorgen walk logs/trace.csv --spawn-log logs/spawns.csv --layout layout.json --engine godot --player-speed 4 --player-radius 0.35 --load-time 0.5

const GREY_BOX: String = "res://grey_box.gltf"
## A new segment stays hidden for this many seconds, as if it were loading.
const LOAD_TIME: float = 0.5
const ANOMALY_RATE: float = 0.5
const TRIGGER_LAYER: int = 2


## Main k has the place 2k, and the sub after it 2k + 1.
class Segment:
	var place: int
	var heading: int  ## 1, or -1 if it is turned 180 degrees
	var node: Node3D


var behind: Segment
var main: Segment
var ahead: Segment
var pending_main: Segment
var pending_sub: Segment
var judged: bool = false

var has_anomaly: bool = false  ## in the stage that was drawn last
var right_answers: int = 0

var grey_box: Node3D
var main_stride: Vector3
var period: Vector3
var time: float = 0.0
var trace: FileAccess
var spawn_log: FileAccess

@onready var player: CharacterBody3D = $Player
@onready var sensor: Area3D = $Player/Sensor
@onready var count_sign: Label = $Sign


func _ready() -> void:
	trace = open_log("trace.csv", "t,x,y,z")
	spawn_log = open_log("spawns.csv", "t,event,segment,x,y,z,yaw_deg")
	load_grey_box()
	behind = spawn(-1, 1)
	main = spawn(0, 1)
	ahead = spawn(1, 1)
	show_count()

	var start: Node3D = part(main.node, "Trigger_Start")
	player.position = start.global_position * Vector3(1.0, 0.0, 1.0)
	player.basis = Basis.looking_at(start.global_basis.x)
	sensor.area_entered.connect(on_trigger, CONNECT_DEFERRED)


func _physics_process(delta: float) -> void:
	var at: Vector3 = player.position
	trace.store_line("%.4f,%.4f,%.4f,%.4f" % [time, at.x, at.y, at.z])
	trace.flush()
	time += delta


func _exit_tree() -> void:
	grey_box.free()


# ---- The safe machine


func on_trigger(area: Area3D) -> void:
	var place: int = area.get_meta(&"place")
	var side: int = area.get_meta(&"side")
	if side != 0:
		if place == main.place and not pending_main:
			leave(side)
	elif pending_main and place == pending_main.place:
		commit()
	elif pending_main and place == main.place:
		withdraw()


## By Front if `side` is 1, and by Back if it is -1.
func leave(side: int) -> void:
	if not judged:
		judged = true
		right_answers = right_answers + 1 if has_anomaly == (side < 0) else 0
		has_anomaly = randf() < ANOMALY_RATE
	var heading: int = main.heading * side
	pending_main = spawn(main.place + 2 * heading, heading)
	pending_sub = spawn(main.place + 3 * heading, heading)


func commit() -> void:
	var by_front: bool = pending_main.heading == main.heading
	remove(main)
	remove(behind if by_front else ahead)
	behind = ahead if by_front else behind
	main = pending_main
	ahead = pending_sub
	pending_main = null
	pending_sub = null
	judged = false
	show_count()


func withdraw() -> void:
	remove(pending_main)
	remove(pending_sub)
	pending_main = null
	pending_sub = null


# ---- Segments


func part(segment: Node, part_name: String) -> Node3D:
	return segment.find_child(part_name, true, false) as Node3D


func load_grey_box() -> void:
	if ResourceLoader.exists(GREY_BOX):
		grey_box = (load(GREY_BOX) as PackedScene).instantiate()
	else:  # the editor has not imported it yet
		var document: GLTFDocument = GLTFDocument.new()
		var state: GLTFState = GLTFState.new()
		document.append_from_file(GREY_BOX, state)
		grey_box = document.generate_scene(state)
	for solid: String in ["Main_Floor", "Main_Walls", "Sub_Floor", "Sub_Walls"]:
		(part(grey_box, solid) as MeshInstance3D).create_trimesh_collision()
	main_stride = part(grey_box, "Main_Exit").position
	period = main_stride + part(grey_box, "Sub_Exit").position


## Where the segment at `place` meets the one before it: a multiple of the period, so it never drifts.
func seam(place: int) -> Vector3:
	return period * (place >> 1) + main_stride * (place & 1)


func spawn(place: int, heading: int) -> Segment:
	var is_main: bool = place % 2 == 0
	var segment: Segment = Segment.new()
	segment.place = place
	segment.heading = heading
	segment.node = part(grey_box, "Main" if is_main else "Sub").duplicate()
	segment.node.position = seam(place if heading > 0 else place + 1)
	segment.node.basis = Basis.from_scale(Vector3(heading, 1.0, heading))
	if is_main:
		add_trigger(segment, "Trigger_Back", -1)
		add_trigger(segment, "Trigger_Start", 0)
		add_trigger(segment, "Trigger_Front", 1)
		dress(segment)
	add_child(segment.node)
	if time > 0.0:
		segment.node.hide()
		segment.node.create_tween().tween_callback(segment.node.show).set_delay(LOAD_TIME)
	log_segment("spawn", segment)
	return segment


func remove(segment: Segment) -> void:
	log_segment("remove", segment)
	segment.node.queue_free()


func add_trigger(segment: Segment, part_name: String, side: int) -> void:
	var marker: MeshInstance3D = part(segment.node, part_name)
	var box: BoxShape3D = BoxShape3D.new()
	box.size = marker.get_aabb().size
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = box
	var area: Area3D = Area3D.new()
	area.collision_layer = TRIGGER_LAYER
	area.set_meta(&"place", segment.place)
	area.set_meta(&"side", side)
	area.add_child(shape)
	marker.add_child(area)


## The stand-in for your anomalies: the zone's floor turns red.
func dress(segment: Segment) -> void:
	var zone: MeshInstance3D = part(segment.node, "Stage_Zone")
	if not zone:
		has_anomaly = false
	elif has_anomaly:
		var red: StandardMaterial3D = StandardMaterial3D.new()
		red.albedo_color = Color.DARK_RED
		zone.material_override = red


func show_count() -> void:
	count_sign.text = "Exit %d\nTurn back if the floor is red." % right_answers


# ---- Logs


func open_log(file_name: String, header: String) -> FileAccess:
	var folder: String = "user://logs/" if OS.has_feature("template") else "res://logs/"
	DirAccess.make_dir_absolute(folder)
	FileAccess.open(folder + ".gdignore", FileAccess.WRITE)  # or the editor imports them as translations
	var file: FileAccess = FileAccess.open(folder + file_name, FileAccess.WRITE)
	file.store_line(header)
	return file


func log_segment(event: String, segment: Segment) -> void:
	var title: String = "%s%d" % ["M" if segment.place % 2 == 0 else "S", segment.place >> 1]
	var at: Vector3 = segment.node.global_position
	var yaw: float = segment.node.global_rotation_degrees.y
	spawn_log.store_line("%.4f,%s,%s,%.4f,%.4f,%.4f,%.1f" % [time, event, title, at.x, at.y, at.z, yaw])
	spawn_log.flush()
