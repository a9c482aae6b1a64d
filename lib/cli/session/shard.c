/* --shard I/N. Each shard takes a stretch of consecutive runs, so that the shards' rows, one after
 * another, are the whole run's rows in their order. */
#include "cli/session/session.h"

enum { MOST_SHARDS = 1000000 };

static bool parse(const char *typed, gf_shard *shard, gf_error *error)
{
    gf_span rest = gf_span_of(typed), first;
    return (gf_span_split(&rest, '/', &first) && rest.data &&
            gf_parse_integer(first, &shard->index) && gf_parse_integer(rest, &shard->count) &&
            shard->index >= 1 && shard->index <= shard->count && shard->count <= MOST_SHARDS) ||
           gf_fail(error,
                   "--shard cannot be '%.60s'; it takes I/N with I from 1 to N, and N up to %d",
                   typed, MOST_SHARDS);
}

/* Where the runs do not divide evenly, the first shards take one more. */
static int64_t runs_before(int64_t shard, int64_t shards, int64_t runs)
{
    return shard * (runs / shards) + (shard < runs % shards ? shard : runs % shards);
}

static gf_share share_of(gf_shard shard, int64_t runs)
{
    return (gf_share){runs_before(shard.index - 1, shard.count, runs),
                      runs_before(shard.index, shard.count, runs)};
}

bool gf_session_take_share(gf_session *session, gf_error *error)
{
    const gf_command *command = session->command;
    const char *typed = session->settings.query.shard;
    const gf_shard whole = {1, 1};
    gf_shard shard = whole;
    if (typed && !parse(typed, &shard, error))
        return false;
    const bool has_runs = session->grid.axis_count > 0 ||
                          (command->files == GF_EACH_FILE && session->options.files.count > 0) ||
                          gf_session_splits_files(session);
    if (shard.count > 1 && !has_runs && !command->takes_share)
        return gf_fail(error,
                       "--shard splits a --vary grid, or files that are run one by one; "
                       "here %s is a single run",
                       command->name);

    session->inner_shard = has_runs ? whole : shard;
    session->share = share_of(has_runs ? shard : whole,
                              (int64_t)gf_session_part_count(session) * session->grid.count);
    return true;
}

void gf_session_sit_out(gf_session *session)
{
    session->share = (gf_share){0, 0};
    gf_report_verdict(&session->report, "Shard %s has nothing to run.",
                      session->settings.query.shard);
}

gf_share gf_call_share(gf_call *call, int64_t count)
{
    const gf_share share = share_of(call->session->inner_shard, count);
    if (share.first == share.end && count > 0)
        gf_session_sit_out(call->session);
    return share;
}

gf_share gf_session_share_of(const gf_session *session, size_t file)
{
    const int64_t each = session->grid.count, start = (int64_t)file * each;
    const gf_share all = session->share;
    return (gf_share){all.first > start ? all.first - start : 0,
                      all.end < start + each ? all.end - start : each};
}
