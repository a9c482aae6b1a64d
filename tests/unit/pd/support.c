/* Configs, logs and a naive game loop for the PD tests. */
#include "unit/pd/support.h"
#include "input/json/json.h"

#include <stdio.h>

gf_pd_config robot(void)
{
    gf_pd_config config = gf_pd_default_config();
    config.units = GF_PD_CENTIMETRES;
    config.gravity = 980;
    config.step = 100;
    config.kp = 100;
    config.kd = 25;
    config.force_limit = 4900;
    return config;
}

gf_pd_config random_loop(gf_random *random)
{
    gf_pd_config config = gf_pd_default_config();
    const int engine = gf_random_below(random, GF_PD_UNITY2D);
    config.engine = engine == GF_PD_GENERIC ? GF_PD_GENERIC : (gf_pd_engine)(engine + 1);
    config.units = GF_PD_METRES;
    config.mass = exp(gf_random_between(random, -2, 3));
    config.frequency = exp(gf_random_between(random, -1, 1.8));
    config.damping_ratio = exp(gf_random_between(random, -2.3, 1));
    config.fps = gf_random_between(random, 12, 144);
    config.step = gf_random_between(random, 0.1, 5) * (gf_random_chance(random, 0.5) ? 1 : -1);
    config.substeps = gf_random_chance(random, 0.3) ? 2 + gf_random_below(random, 4) : 1;
    config.delay_frames = gf_random_chance(random, 0.3) ? 1 + gf_random_below(random, 3) : 0;
    config.damping = gf_random_chance(random, 0.5) ? gf_random_unit(random) : GF_AUTO;
    config.force_limit =
        gf_random_chance(random, 0.6) ? config.mass * gf_random_between(random, 15, 100) : GF_NONE;
    config.ki = gf_random_chance(random, 0.25) ? config.mass * pow(2 * M_PI * config.frequency, 3) *
                                                     gf_random_between(random, 0.02, 0.2)
                                               : 0;
    config.derivative = gf_random_chance(random, 0.2) ? GF_PD_ON_ERROR : GF_PD_ON_MEASUREMENT;
    config.gravity_feedforward = gf_random_chance(random, 0.3);
    return config;
}

gf_pd_config config_from(const char *path)
{
    static const gf_field *const tables[] = {gf_pd_body_fields,     gf_pd_position_fields,
                                             gf_pd_rotation_fields, gf_pd_timing_fields,
                                             gf_pd_duration_fields, gf_pd_path_fields};
    gf_pd_config config = gf_pd_default_config();
    gf_json json = {0};
    gf_arena arena = {0};
    gf_error error;
    ASSERT_OK(gf_json_load(&(gf_source){path}, &json, &error));
    for (const cJSON *node = json.root->child; node; node = node->next) {
        const gf_field *field = NULL;
        for (size_t i = 0; i < GF_COUNT(tables) && !field; i++)
            field = gf_fields_find(tables[i], gf_span_of(node->string));
        ASSERT(field, "%s: no parameter %s", path, node->string);
        ASSERT_OK(gf_json_field(&json, node, field, &config, &arena, &error));
    }
    gf_json_free(&json);
    gf_arena_free(&arena);
    return config;
}

resolved_loop resolve_loop(const gf_pd_config *config)
{
    resolved_loop resolved;
    gf_error error;
    ASSERT_OK(gf_pd_loop_from_config(config, 1, &resolved.model, &resolved.loop, &resolved.gains,
                                     &error));
    return resolved;
}

gf_pd_step_result step_of(gf_pd_config config)
{
    const gf_run run = gf_default_run();
    gf_pd_step_result result;
    gf_error error;
    ASSERT_OK(gf_pd_step(&config, &run, &result, &error));
    return result;
}

gf_pd_stability_result stability_of(gf_pd_config config)
{
    const gf_run run = gf_default_run();
    gf_pd_stability_result result;
    gf_error error;
    ASSERT_OK(gf_pd_stability(&config, &run, &result, &error));
    return result;
}

gf_pd_log log_from(gf_source source, const gf_pd_config *config)
{
    gf_pd_log log;
    gf_error error;
    ASSERT_OK(gf_pd_log_read(&source, NULL, config, NULL, &log, &error));
    return log;
}

void naive_step(const gf_pd_config *config, double *positions, int count)
{
    const double weight = config->mass * config->gravity, dt = 1 / config->fps;
    const int delay = config->delay_frames == GF_AUTO_INT ? 0 : config->delay_frames;
    double sum = config->ki > 0 ? weight : 0, x = (sum - weight) / config->kp, v = 0,
           forces[GF_PD_MAX_DELAY + 1];
    for (int i = 0; i <= delay; i++)
        forces[i] = weight;
    for (int frame = 0; frame < count; frame++) {
        positions[frame] = x;
        memmove(forces, forces + 1, (size_t)delay * sizeof *forces);
        const double error = config->step - x, added = config->ki * error * dt;
        const double wanted = config->kp * error - config->kd * v + sum + added;
        forces[delay] = fmax(-config->force_limit, fmin(config->force_limit, wanted));
        sum += forces[delay] == wanted || wanted * error <= 0 ? added : 0;
        v += (forces[0] - weight) / config->mass * dt;
        x += v * dt;
    }
}

file_name recording_of(const char *config)
{
    file_name name;
    snprintf(name.path, sizeof name.path, "%.*s.csv.gz", (int)strlen(config) - 5, config);
    return name;
}

gf_pd_config random_robot(gf_random *random)
{
    gf_pd_config config = robot();
    config.mass = exp(gf_random_between(random, -1, 3));
    config.kp = config.mass * gf_random_between(random, 30, 200);
    config.kd = 2 * sqrt(config.kp * config.mass) * gf_random_between(random, 0.5, 1.1);
    config.force_limit = config.mass * gf_random_between(random, 2000, 4000);
    config.step = gf_random_between(random, 170, 300) * (gf_random_chance(random, 0.5) ? 1 : -1);
    config.fps = gf_random_chance(random, 0.5) ? 60 : 90;
    return config;
}

gf_pd_log log_of(const gf_pd_config *config, int frames, double noise, gf_random *random)
{
    double positions[FRAMES] = {0};
    naive_step(config, positions, frames);
    const double start = gf_random_between(random, 0, 5000),
                 offset = gf_random_between(random, -1e3, 1e3);
    gf_buffer text = {0};
    gf_buffer_add(&text, "t,position,target\n");
    for (int i = -30; i < frames; i++)
        gf_buffer_printf(&text, "%.6f,%.6f,%.6f\n", start + i / config->fps,
                         offset + positions[i < 0 ? 0 : i] + gf_random_normal(random, noise),
                         offset + (i < 0 ? 0 : config->step));
    gf_pd_log log = log_from(text_source(text.data), config);
    gf_buffer_free(&text);
    return log;
}

void check_close(const char *what, double ours, double truth, double tolerance)
{
    ASSERT(isnan(truth) ? isnan(ours) : fabs(ours - truth) <= tolerance * fabs(truth),
           "%s is %.10g, not %.10g", what, ours, truth);
}
