#include "corridor/walk/script.h"

/* Empty if the word is neither the name of a move nor a run of moves. */
static gf_span moves_in(gf_span word)
{
    const char *named = gf_name_is(word, "front|forward|on")     ? "F"
                        : gf_name_is(word, "back|backward|turn") ? "B"
                        : gf_name_is(word, "reset|caught")       ? "R"
                                                                 : NULL;
    if (named && gf_is_letter(word.data[0]) && gf_is_letter(word.data[word.size - 1]))
        return gf_span_of(named);
    for (size_t i = 0; i < word.size; i++)
        if (!gf_span_has(gf_span_of("FBRfbr+-!"), word.data[i]))
            return gf_span_of("");
    return word;
}

bool gf_corridor_read_script(gf_span script, gf_place start, gf_buffer *moves, gf_error *error)
{
    for (gf_span rest = script, word; gf_span_token(&rest, ",", &word);) {
        const gf_span made = moves_in(word);
        const gf_span before = {script.data, (size_t)(word.data - script.data)};
        if (made.size == 0)
            return gf_fail_at(error, start.line > 0 ? gf_place_after(start, before) : start,
                              "'%.*s' is no move; use F (front), B (back), R (reset), and + - ! "
                              "for single steps",
                              GF_QUOTE(word));
        for (size_t i = 0; i < made.size; i++)
            gf_buffer_put(moves, made.data[i]);
    }
    if (moves->failed)
        return gf_fail_memory(error);
    return moves->size > 0 || gf_fail_at(error, start, "it is empty; try FFB");
}

bool gf_corridor_is_script(gf_span head)
{
    for (size_t i = 0; i < head.size; i++)
        if (gf_is_digit(head.data[i]))
            return false;
    gf_span first;
    return gf_span_token(&head, ",", &first) && moves_in(first).size > 0;
}
