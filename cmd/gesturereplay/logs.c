#include "logs.h"

gf_gesture_log_config log_config_of(const gf_call *call)
{
    const settings *given = call->settings;
    gf_gesture_log_config config = given->log;
    config.time_unit = GF_TIME_AUTO; /* these two come with the source */
    config.sample_rate = GF_AUTO;
    config.format = given->common.input_format;
    return config;
}

void report_resolved(gf_call *call, double units_per_dp)
{
    settings resolved = *(const settings *)call->settings;
    resolved.rules = gf_gesture_resolve(&resolved.rules);
    resolved.log.units_per_dp = units_per_dp;
    gf_call_resolved(call, &resolved);
}

bool load_corpus(gf_call *call, gf_gesture_corpus *corpus, gf_error *error)
{
    const settings *given = call->settings;
    const gf_gesture_log_config config = log_config_of(call);
    const gf_source labels = gf_source_via(call->reading, given->score.labels);
    const gf_gesture_corpus_request request = {
        call->files,  call->file_count,       labels.name ? &labels : NULL,
        &config,      given->score.tolerance, given->score.label_all,
        &given->rules};
    if (!gf_gesture_corpus_load(corpus, &request, call->run.findings, error))
        return false;
    report_resolved(call, corpus->units_per_dp);
    return true;
}
