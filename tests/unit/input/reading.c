#include "unit/input/reading.h"
#include "core/text/number.h"
#include "input/records/records.h"

#include <stdio.h>

void repeat(gf_buffer *out, const char *text, size_t times)
{
    while (times-- > 0)
        gf_buffer_add(out, text);
}

static bool put_record(const gf_records *records, const char *columns, gf_buffer *out,
                       gf_error *error)
{
    gf_span rest = gf_span_of(columns), word;
    for (int i = 0; gf_span_word(&rest, &word); i++) {
        const bool is_text = word.data[0] == '$';
        char name[64];
        snprintf(name, sizeof name, "%.*s", GF_QUOTE(gf_span_from(word, is_text)));
        int column;
        double number = 0;
        if (!gf_records_require(records, name, NULL, "--column", &column, error) ||
            !(is_text || (i == 0 ? gf_records_seconds(records, column, 1, &number, error)
                                 : gf_records_number(records, column, &number, error))))
            return false;
        const gf_digits digits = gf_format_exact(number);
        const gf_span cell = is_text ? gf_records_text(records, column) : gf_span_of(digits.text);
        gf_buffer_printf(out, "%s%.*s", i ? " " : "", GF_QUOTE(cell));
    }
    gf_buffer_put(out, ';');
    return true;
}

static void put_findings(const gf_records *records, gf_buffer *out)
{
    gf_findings *findings = gf_findings_new();
    gf_records_findings(records, findings);
    for (size_t i = 0; i < gf_findings_size(findings); i++) {
        const gf_finding *finding = gf_findings_at(findings, i);
        gf_buffer_printf(out, "%s%.*s %g", i ? " " : "", (int)strcspn(finding->code, "-"),
                         finding->code, finding->evidence[0].number);
    }
    gf_findings_free(findings);
}

const char *reading_of(const char *text, const char *columns)
{
    static gf_buffer out;
    gf_buffer_clear(&out);
    gf_error error;
    const gf_source source = text_source(text);
    gf_records *records = gf_records_open(&source, GF_RECORDS_DETECT, &error);
    gf_read read = GF_READ_FAILED;
    while (records && (read = gf_records_next(records, &error)) == GF_READ_OK &&
           put_record(records, columns, &out, &error))
        continue;
    if (read == GF_READ_END) {
        put_findings(records, &out);
    } else {
        gf_buffer_clear(&out);
        gf_buffer_add(&out, error.message);
    }
    gf_records_close(records);
    return gf_buffer_text(&out);
}
