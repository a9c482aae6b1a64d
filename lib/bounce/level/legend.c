#include "bounce/level/legend.h"
#include "core/text/number.h"

enum { MOST_SYMBOLS = 256 };

/* The two that cannot be typed, or seen, go by a name. */
static gf_span name_of(gf_span symbol)
{
    if (symbol.size == 0)
        return gf_span_of("blank");
    return gf_span_is(symbol, " ") ? gf_span_of("space") : symbol;
}

static bool is_same(gf_span a, gf_span b)
{
    int64_t first, second;
    return (a.size == b.size && memcmp(a.data, b.data, a.size) == 0) ||
           (gf_parse_integer(a, &first) && gf_parse_integer(b, &second) && first == second);
}

const gf_bounce_legend_entry *gf_bounce_legend_find(const gf_bounce_legend *legend, gf_span symbol)
{
    for (size_t i = 0; i < legend->count; i++)
        if (is_same(legend->items[i].symbol, name_of(symbol)))
            return &legend->items[i];
    return NULL;
}

static bool parse_meaning(gf_span meaning, int *hits)
{
    int64_t number = 1;
    if (gf_name_is(meaning, "empty|solid")) {
        *hits = gf_name_is(meaning, "solid") ? 0 : GF_BOUNCE_EMPTY_CELL;
        return true;
    }
    if (!gf_name_is(meaning, "brick") &&
        !(gf_parse_integer(meaning, &number) && number >= 1 && number <= GF_BOUNCE_MOST_HITS))
        return false;
    *hits = (int)number;
    return true;
}

/* The last '=' parts the two, since a symbol may be one too. */
static bool parse_entry(gf_span text, gf_bounce_legend *legend, gf_error *error)
{
    const char *sign = memrchr(text.data, '=', text.size);
    const size_t size = sign ? (size_t)(sign - text.data) : 0;
    gf_bounce_legend_entry entry = {
        name_of(gf_span_unquoted(gf_span_trim((gf_span){text.data, size})))};
    if (size == 0 || !parse_meaning(gf_span_trim(gf_span_from(text, size + 1)), &entry.hits))
        return gf_fail(error,
                       "`legend` cannot hold '%.*s'; each entry is SYMBOL=empty, SYMBOL=solid or "
                       "SYMBOL=HITS, with HITS from 1 to %d, and a space is written space",
                       GF_QUOTE(text), GF_BOUNCE_MOST_HITS);
    if (gf_bounce_legend_find(legend, entry.symbol))
        return gf_fail(error, "`legend` has '%.*s' twice; keep one", GF_QUOTE(entry.symbol));
    if (legend->count == MOST_SYMBOLS)
        return gf_fail(error, "`legend` has too many symbols; the most is %d", MOST_SYMBOLS);
    return GF_PUSH(legend, entry) || gf_fail_memory(error);
}

bool gf_bounce_legend_parse(gf_span text, gf_bounce_legend *legend, gf_error *error)
{
    for (gf_span entry; gf_span_split(&text, ',', &entry);)
        if (gf_span_trim(entry).size > 0 && !parse_entry(gf_span_trim(entry), legend, error))
            return false;
    return true;
}

bool gf_bounce_count_symbol(gf_bounce_symbol_list *symbols, gf_arena *arena, gf_span symbol,
                            int hits, bool given)
{
    const gf_span name = name_of(symbol), others = gf_span_of("others");
    const bool full = symbols->count >= MOST_SYMBOLS;
    for (size_t i = 0; i < symbols->count; i++) {
        gf_bounce_symbol *known = &symbols->items[i];
        if (known->hits == hits && gf_span_is(i < MOST_SYMBOLS ? name : others, known->symbol)) {
            known->count++;
            return true;
        }
    }
    const char *copy = full ? others.data : gf_arena_copy(arena, name.data, name.size);
    return copy && GF_PUSH(symbols, (gf_bounce_symbol){copy, 1, hits, given});
}
