/* The time in a logger's prefix. */
#include "core/text/number.h"
#include "input/records/log_lines.h"

#include <time.h>

/* Takes `digits` digits, and then one of the characters in `ends`, if that is not empty. */
static bool take_number(gf_span *text, size_t digits, const char *ends, int *number)
{
    const size_t size = digits + (*ends != '\0');
    if (text->size < size || (*ends && !gf_span_has(gf_span_of(ends), text->data[digits])))
        return false;
    *number = 0;
    for (size_t i = 0; i < digits; i++) {
        if (!gf_is_digit(text->data[i]))
            return false;
        *number = *number * 10 + text->data[i] - '0';
    }
    *text = gf_span_from(*text, size);
    return true;
}

/* "2026.01.31-", "2026-01-31T" or logcat's "01-31 ", as seconds since 2000, which keeps
 * microseconds exact. */
static bool take_date(gf_span *text, double *seconds)
{
    gf_span rest = *text;
    int year, month, day;
    if (!take_number(&rest, 4, "-./", &year))
        year = 2000;
    if (!take_number(&rest, 2, "-./", &month) || !take_number(&rest, 2, "-T _", &day))
        return false;
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    struct tm epoch = {.tm_year = 100, .tm_mday = 1};
    *seconds = difftime(timegm(&date), timegm(&epoch));
    *text = rest;
    return true;
}

/* Takes "Z", "+01:00" or "-0500" off the end, as seconds ahead of UTC. */
static double take_zone(gf_span *text)
{
    size_t end = 0;
    while (end < text->size && !strchr("Z+-", text->data[end]))
        end++;
    gf_span zone = gf_span_from(*text, gf_min_size(end + 1, text->size));
    const int sign = end < text->size && text->data[end] == '-' ? -1 : 1;
    text->size = end;
    int hours, minutes;
    if (!take_number(&zone, 2, ":", &hours) && !take_number(&zone, 2, "", &hours))
        return 0;
    return sign * (3600.0 * hours + (take_number(&zone, 2, "", &minutes) ? 60.0 * minutes : 0));
}

bool gf_parse_clock(gf_span text, double *seconds)
{
    double midnight = 0;
    if (take_date(&text, &midnight))
        midnight -= take_zone(&text);
    int parts = 0;
    double clock = 0, value;
    for (gf_span part; gf_span_split(&text, ':', &part); parts++) {
        if (!gf_parse_real(part, &value) || value < 0 || value > 1e6)
            return false;
        clock = clock * 60 + value;
    }
    *seconds = midnight + clock;
    return parts == 2 || parts == 3;
}

/* Unreal's "][ 42]". */
static int frame_after(gf_span text)
{
    gf_span digits;
    int64_t frame;
    if (!gf_span_starts(text, "]["))
        return -1;
    text = gf_span_from(text, 2);
    return gf_span_split(&text, ']', &digits) && gf_parse_integer(digits, &frame) && frame >= 0 &&
                   frame < GF_STAMP_FRAMES
               ? (int)frame
               : -1;
}

bool gf_log_stamp_of(gf_span line, gf_log_stamp *stamp)
{
    line = gf_span_from(line, gf_span_starts(line, "["));
    double midnight = 0;
    int hours, minutes, seconds, digit;
    take_date(&line, &midnight);
    if (!take_number(&line, 2, ":.", &hours) || !take_number(&line, 2, ":.", &minutes) ||
        !take_number(&line, 2, ":.,", &seconds))
        return false;
    double fraction = 0, scale = 1;
    for (; scale < 1e9 && take_number(&line, 1, "", &digit); scale *= 10)
        fraction = fraction * 10 + digit;
    *stamp = (gf_log_stamp){midnight + hours * 3600.0 + minutes * 60.0 + seconds, fraction / scale,
                            frame_after(line)};
    return scale > 1;
}
