/* Single JSON values: whether they agree, and how to say that they do not. */
#include "report/baseline/compare.h"
#include "core/text/number.h"
#include "report/escape.h"

#define ROUNDING_NOISE 1e-12 /* what is left of a difference that should be 0 */
enum { DIGITS = 6, LONGEST_QUOTED = 60 };

static bool is_null(const cJSON *node)
{
    return !node || cJSON_IsNull(node);
}

bool gf_json_agrees(const cJSON *old, const cJSON *is, double fraction, double least_scale)
{
    if (is_null(old) || is_null(is))
        return is_null(old) && is_null(is);
    if (old->type != is->type)
        return false;
    if (old->type == cJSON_Number) {
        const double moved = fabs(is->valuedouble - old->valuedouble);
        return moved <= fraction * fmax(fabs(old->valuedouble), least_scale) ||
               (fraction > 0 && moved <= ROUNDING_NOISE);
    }
    if (old->type == cJSON_String)
        return strcmp(old->valuestring, is->valuestring) == 0;

    /* The numbers of a vector share a scale, so that a component near 0 is not held to more. */
    for (const cJSON *item = old->child; item && cJSON_IsArray(old); item = item->next)
        least_scale = fmax(least_scale, cJSON_IsNumber(item) ? fabs(item->valuedouble) / 10 : 0);
    const cJSON *theirs = old->child, *ours = is->child;
    for (; theirs && ours; theirs = theirs->next, ours = ours->next)
        if (!gf_json_agrees(ours->string ? gf_member_named(old, ours->string) : theirs, ours,
                            fraction, least_scale))
            return false;
    return !theirs && !ours;
}

/* As JSON. cJSON's own printer does not keep every double exact. */
static void put_node(gf_buffer *out, const cJSON *node, int digits)
{
    if (cJSON_IsNumber(node)) {
        gf_value number = gf_real_value(node->valuedouble);
        number.real = digits && number.real != rint(number.real) ? gf_round_to(number.real, digits)
                                                                 : number.real;
        gf_put_json_value(out, number);
    } else if (cJSON_IsString(node)) {
        gf_put_json_string(out, node->valuestring);
    } else if (is_null(node) || cJSON_IsBool(node)) {
        gf_buffer_add(out, is_null(node) ? "null" : cJSON_IsTrue(node) ? "true" : "false");
    } else {
        gf_buffer_put(out, cJSON_IsArray(node) ? '[' : '{');
        for (const cJSON *item = node->child; item; item = item->next) {
            if (item->string) {
                gf_put_json_string(out, item->string);
                gf_buffer_put(out, ':');
            }
            put_node(out, item, digits);
            gf_buffer_add(out, item->next ? "," : "");
        }
        gf_buffer_put(out, cJSON_IsArray(node) ? ']' : '}');
    }
}

void gf_put_json_briefly(gf_buffer *out, const cJSON *node, int digits)
{
    gf_buffer text = {0};
    if (cJSON_IsString(node))
        gf_buffer_add(&text, node->valuestring);
    else
        put_node(&text, node, digits);
    const size_t size = gf_min_size(strcspn(gf_buffer_text(&text), "\n"), LONGEST_QUOTED);
    gf_buffer_printf(out, "%.*s%s", (int)size, gf_buffer_text(&text),
                     size < text.size ? "..." : "");
    gf_buffer_free(&text);
}

/* For a board or a piece of code, the first line that differs. */
static void put_line_move(gf_buffer *out, const char *old, const char *is)
{
    size_t line = 1, start = 0;
    for (size_t i = 0; old[i] && old[i] == is[i]; i++) {
        line += old[i] == '\n';
        start = old[i] == '\n' ? i + 1 : start;
    }
    const gf_span before = {old + start, strcspn(old + start, "\n")};
    const gf_span after = {is + start, strcspn(is + start, "\n")};
    gf_buffer_printf(out, "at line %zu, '%.*s' -> '%.*s'", line, GF_QUOTE(before), GF_QUOTE(after));
}

void gf_put_json_move(gf_buffer *out, const cJSON *old, const cJSON *is)
{
    if (cJSON_IsString(old) && cJSON_IsString(is) && strchr(old->valuestring, '\n')) {
        put_line_move(out, old->valuestring, is->valuestring);
        return;
    }
    const int digits = gf_json_agrees(old, is, pow(10, 1 - DIGITS), 0) ? 0 : DIGITS;
    gf_put_json_briefly(out, old, digits);
    gf_buffer_add(out, " -> ");
    gf_put_json_briefly(out, is, digits);
    if (!cJSON_IsNumber(old) || !cJSON_IsNumber(is))
        return;
    const double percent = 100 * (is->valuedouble - old->valuedouble) / fabs(old->valuedouble);
    if (isfinite(percent))
        gf_buffer_printf(out, " (%s%s %%)", percent > 0 ? "+" : "",
                         gf_format_rounded(percent, 3).text);
}

bool gf_comparison_count(gf_comparison *comparison, gf_change_kind kind)
{
    return ++comparison->baseline->counts[kind] <= GF_CHANGES_KEPT;
}

static const char *kept_json(const cJSON *node, gf_arena *arena)
{
    if (!node)
        return NULL;
    gf_buffer text = {0};
    put_node(&text, node, 0);
    const char *kept = gf_arena_text(arena, gf_buffer_text(&text));
    arena->failed |= text.failed;
    gf_buffer_free(&text);
    return kept;
}

void gf_comparison_keep(gf_comparison *comparison, gf_change change, const cJSON *old,
                        const cJSON *is, gf_buffer *message)
{
    gf_arena *arena = &comparison->baseline->arena;
    change.table = gf_arena_text(arena, change.table);
    change.name = gf_arena_text(arena, change.name);
    change.old = kept_json(old, arena);
    change.is = kept_json(is, arena);
    change.message = gf_arena_text(arena, gf_buffer_text(message));
    if (message->failed || !GF_PUSH(&comparison->baseline->changes, change))
        arena->failed = true;
    gf_buffer_free(message);
}

void gf_comparison_skip(gf_comparison *comparison, const char *name)
{
    gf_buffer_printf(&comparison->skipped, "%s%s", comparison->skipped.size ? ", " : "", name);
}
