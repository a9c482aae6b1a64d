# One log of a random game, written without the library. Give `seed` and `file`, and optionally
# `seconds`. It prints the true kp, kd and ki, what the game has in it, and the flags for `fit`.
function random() { return (state = state * 48271 % 2147483647) / 2147483647 }
function between(low, high) { return low + (high - low) * random() }
function chance(p) { return random() < p }
function pick(words, list) { return list[1 + int(split(words, list) * random())] }
function normal() { return sqrt(-2 * log(random())) * cos(TAU * random()) }

function choose_game(pace) {
    engine = pick("generic unity godot jolt box2d bullet unreal")
    metre = engine == "unreal" ? 100 : 1
    gravity = (engine == "unity" ? 9.81 : 9.8) * metre
    h = 1 / (engine == "unity" ? 50 : engine == "godot" ? 60 : pick("60 60 90 120"))
    drag = engine == "godot" ? 0.1 : engine == "jolt" ? 0.05 : engine == "unreal" ? 0.01 : 0
    axes = pick("1 1 3")
    up = axes == 1 ? 1 : engine == "generic" || engine == "unreal" ? 3 : 2
    mass = pick("0.5 1 2 10 70")
    pace = between(3, 12)
    kp = mass * pace * pace
    kd = 2 * mass * pace * between(0.4, 1.1)
    ki = chance(0.3) ? kp * pace * between(0.05, 0.2) : 0
    delay = chance(0.35) ? 1 + int(3 * random()) : 0
    lag = chance(0.1) ? between(0.1, 0.3) / pace : 0
    while (delay > 0 && ((delay + 0.5) * h + lag) * (kd / mass + pace) > 0.9)
        delay--
    limit = chance(0.4) ? mass * (1.3 * gravity + between(0.1, 0.5) * pace * pace * metre) : 0
    pushes = chance(0.1)
    path = pick("steps steps play")
    contact = pick("none none floor wall knock teleport")
    noise = pick("exact exact rounded rounded noisy")
    deviation = noise == "noisy" ? between(0.0005, 0.004) * metre : 0
    cut = chance(0.3) ? between(0.2, 2) : 0
    seconds = seconds ? seconds : between(6, 14)
    for (a = 1; a <= axes; a++)
        for (k = 1; k <= 3; k++) {
            rate[a, k] = between(0.3, 1.2) * k * k
            phase[a, k] = between(0, TAU)
        }
}

function aim(t) {
    if (path == "steps" && t < next_step)
        return
    next_step = t + between(1.5, 3)
    for (a = 1; a <= axes; a++) {
        target[a] = (2 + (target[a] > 2 * metre ? -1 : 1) * between(0.3, 1)) * metre
        if (path == "play")
            for (target[a] = 2 * (k = metre); k <= 3 * metre; k += metre)
                target[a] += 0.7 * metre * metre / k * sin(rate[a, k / metre] * t + phase[a, k / metre])
    }
}

function control(frame, size, into) {
    for (a = 1; a <= axes; a++) {
        error[a] = target[a] - x[a]
        wanted[a] = force[a] = kp * error[a] - kd * v[a] + sum[a] + ki * error[a] * h
        if (pushes && a == up && force[a] < 0)
            force[a] = 0
        size += force[a] ^ 2
    }
    for (a = 1; a <= axes; a++) {
        force[a] *= limit && sqrt(size) > limit ? limit / sqrt(size) : 1
        into += (wanted[a] - force[a]) * error[a]
        queue[frame + delay, a] = force[a]
    }
    for (a = 1; a <= axes; a++) {
        sum[a] += into > 0 ? 0 : ki * error[a] * h
        acting[a] += (queue[frame, a] - acting[a]) * (lag ? 1 - exp(-h / lag) : 1)
    }
}

function move(push) {
    for (a = 1; a <= axes; a++) {
        push = (acting[a] / mass - (a == up) * gravity) * h
        v[a] = engine == "godot" ? v[a] * (1 - drag * h) + push : (v[a] + push) * (1 - drag * h)
        x[a] += v[a] * h
    }
}

function disturb(t) {
    if (contact == "floor" && x[up] < floor) {
        x[up] = floor
        v[up] *= -bounce
    }
    if (contact == "wall" && x[1] > 2.4 * metre) {
        x[1] = 2.4 * metre
        v[1] *= -bounce
    }
    if (t < next_blow)
        return
    next_blow = t + between(2, 5)
    v[1] += (contact == "knock") * between(-5, 5) * metre
    x[1] += (contact == "teleport") * between(-1, 1) * metre
}

function write(t, format, line) {
    format = noise == "rounded" ? ",%.2f" : ",%.6f"
    line = sprintf("%.4f", t)
    for (a = 1; a <= axes; a++)
        line = line sprintf(format, x[a] + deviation * normal())
    for (a = 1; a <= axes; a++)
        line = line sprintf(format, target[a])
    print line >file
}

BEGIN {
    TAU = 8 * atan2(1, 1)
    state = 1 + seed * 7919
    for (k = 0; k < 5; k++)
        random()
    choose_game()
    floor = (1.6 - (ki ? 0 : gravity * mass / kp / metre)) * metre
    bounce = pick("0 0 0.4")
    next_blow = between(1, 3)
    for (a = 1; a <= axes; a++)
        x[a] = contact == "floor" && a == up ? floor : 1.5 * metre
    print axes == 1 ? "t,position,target" : "t,x,y,z,target_x,target_y,target_z" >file
    for (frame = 0; frame * h < seconds + cut; frame++) {
        aim(frame * h)
        if (frame * h >= cut)
            write(frame * h)
        control(frame)
        move()
        disturb(frame * h)
    }
    printf "%.8g %.8g %.8g %s,%s,%s,%dd,delay%d%s%s%s%s%s --engine %s --mass %g\n", kp, kd, ki,
        noise, contact, path, axes, delay, ki ? ",ki" : "", limit ? ",limit" : "", lag ? ",lag" : "",
        pushes ? ",pushes" : "", cut ? ",cut" : "", engine, mass
}
