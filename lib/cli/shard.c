/* --shard I/N. Each shard takes a stretch of consecutive runs, so that the shards' rows, one after
 * another, are the whole run's rows in their order. */
#include "cli/session.h"

enum { MOST_SHARDS = 1000000 };

static bool parse(const char *typed, int64_t *index, int64_t *count, gf_error *error)
{
    gf_span rest = gf_span_of(typed), first;
    return (gf_span_split(&rest, '/', &first) && rest.data && gf_parse_integer(first, index) &&
            gf_parse_integer(rest, count) && *index >= 1 && *index <= *count &&
            *count <= MOST_SHARDS) ||
           gf_fail(error,
                   "--shard cannot be '%.60s'; it takes I/N with I from 1 to N, and N up to %d",
                   typed, MOST_SHARDS);
}

/* Where the runs do not divide evenly, the first shards take one more. */
static int64_t runs_before(int64_t shard, int64_t shards, int64_t runs)
{
    return shard * (runs / shards) + (shard < runs % shards ? shard : runs % shards);
}

bool gf_session_take_share(gf_session *session, gf_error *error)
{
    const char *typed = session->settings.query.shard;
    int64_t index = 1, count = 1;
    if (typed && !parse(typed, &index, &count, error))
        return false;
    const bool has_list =
        session->command->files == GF_EACH_FILE && session->options.files.count > 0;
    if (count > 1 && session->grid.axis_count == 0 && !has_list)
        return gf_fail(error,
                       "--shard splits a --vary grid, or files that are run one by one; "
                       "here %s is a single run",
                       session->command->name);

    const int64_t runs = (int64_t)gf_session_part_count(session) * session->grid.count;
    session->share =
        (gf_share){runs_before(index - 1, count, runs), runs_before(index, count, runs)};
    return true;
}

gf_share gf_session_share_of(const gf_session *session, size_t file)
{
    const int64_t each = session->grid.count, start = (int64_t)file * each;
    const gf_share all = session->share;
    return (gf_share){all.first > start ? all.first - start : 0,
                      all.end < start + each ? all.end - start : each};
}
