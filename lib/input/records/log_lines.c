#include "input/records/log_lines.h"
#include "core/math/random.h"

static gf_span without_marker(gf_span line)
{
    size_t end = 0;
    while (end < line.size && (gf_is_letter(line.data[end]) || line.data[end] == '_'))
        end++;
    if (end < 2 || end + 1 >= line.size || !strchr(" :", line.data[end]) ||
        strchr("([", line.data[end + 1])) /* as in the header "time (s)" */
        return line;
    return gf_span_from(line, end + 1);
}

static gf_span without_brackets(gf_span line)
{
    while (gf_span_starts(line, "[") && gf_span_has(line, ']')) {
        gf_span label;
        gf_span_split(&line, ']', &label);
        while (gf_span_starts(line, " "))
            line = gf_span_from(line, 1);
    }
    return line;
}

gf_span gf_log_message(gf_span line, bool marker)
{
    line = without_brackets(line);
    for (size_t i = line.size; i >= 2; i--) {
        if (line.data[i - 2] == ':' && line.data[i - 1] == ' ') {
            line = without_brackets(gf_span_from(line, i));
            break;
        }
    }
    return marker ? without_marker(line) : line;
}

uint64_t gf_hash_letters(uint64_t hash, gf_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (gf_is_letter(text.data[i]))
            hash = gf_mix(hash + (unsigned char)text.data[i]);
    return hash;
}

/* The kinds are dealt into many small ballots, and each runs Boyer and Moore's majority vote. */
gf_line_poll gf_poll_lines(gf_span text, gf_line_signature (*kind_of)(gf_span line))
{
    gf_line_poll ballots[512] = {{0}};
    for (gf_span line; gf_span_split(&text, '\n', &line);) {
        const gf_line_signature kind = kind_of(line);
        gf_line_poll *ballot = &ballots[gf_mix(kind.signature) % GF_COUNT(ballots)];
        if (kind.weight > 0 && ballot->votes <= 0)
            *ballot = (gf_line_poll){kind.signature, 0, line};
        ballot->votes += kind.signature == ballot->signature ? kind.weight : -kind.weight;
    }
    gf_line_poll winner = {.example = gf_span_of("")};
    for (size_t i = 0; i < GF_COUNT(ballots); i++) {
        const bool later = winner.votes > 0 && ballots[i].votes == winner.votes &&
                           ballots[i].example.data > winner.example.data;
        if (ballots[i].votes > winner.votes || later)
            winner = ballots[i];
    }
    return winner;
}
