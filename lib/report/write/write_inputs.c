/* What was read, in a sentence for each file. */
#include "report/write/writers.h"

#include <inttypes.h>

enum { FILES_SHOWN = 3, GUESSES_SHOWN = 10, UNUSED_SHOWN = 8 };

static void put_column(gf_buffer *out, const gf_ledger_column *column)
{
    const bool numbered = gf_is_digit(column->name[0]);
    const bool says_unit =
        !column->unit ||
        (gf_span_contains(gf_span_of(column->name), column->unit) && strpbrk(column->name, "([_"));
    gf_buffer_add(out, column->role);
    if (strcmp(column->name, column->role) != 0)
        gf_buffer_printf(out, " from %s%s",
                         !numbered                   ? ""
                         : strchr(column->name, ',') ? "columns "
                                                     : "column ",
                         column->name);
    if (column->how == GF_GUESSED)
        gf_buffer_add(out, " (guessed)");
    if (!says_unit)
        gf_buffer_printf(out, " in %s%s", column->unit, column->unit_guessed ? " (guessed)" : "");
}

static void put_entry(gf_buffer *out, const gf_ledger_entry *entry)
{
    gf_buffer_printf(out, "Read %s as %s", entry->label, entry->format);
    if (entry->rows != GF_NULL_INT64)
        gf_buffer_printf(out, ", %" PRId64 " row%s", entry->rows, gf_plural(entry->rows));
    if (entry->skipped_rows > 0)
        gf_buffer_printf(out, " (and %" PRId64 " left out)", entry->skipped_rows);
    for (size_t i = 0; i < entry->column_count; i++) {
        gf_buffer_add(out, i == 0 ? ": " : "; ");
        put_column(out, &entry->columns[i]);
    }
    for (size_t i = 0; i < entry->unused_count && i < UNUSED_SHOWN; i++)
        gf_buffer_printf(out, "%s%s", i == 0 ? ". Not used: " : ", ", entry->unused_columns[i]);
    if (entry->unused_count > UNUSED_SHOWN)
        gf_buffer_printf(out, " and %zu more", entry->unused_count - UNUSED_SHOWN);
    gf_buffer_put(out, '.');
}

bool gf_input_is_listed(const gf_ledger_entry *entry)
{
    return !entry->is_setting && entry->format;
}

void gf_list_inputs(const gf_ledger *ledger, gf_input_choice choice,
                    void (*visit)(void *context, const char *sentence), void *context)
{
    gf_buffer sentence = {0};
    int shown = 0, left = 0;
    for (const gf_ledger_entry *entry = ledger->first; entry; entry = entry->next) {
        const bool guesses = gf_ledger_entry_guesses(entry);
        if (!gf_input_is_listed(entry) || (choice == GF_INPUTS_WITH_GUESSES && !guesses))
            continue;
        if (shown >= (guesses ? GUESSES_SHOWN : FILES_SHOWN)) {
            left++;
            continue;
        }
        gf_buffer_clear(&sentence);
        put_entry(&sentence, entry);
        visit(context, gf_buffer_text(&sentence));
        shown++;
    }
    if (left > 0)
        visit(context, gf_format_short("Read %d more; --json lists them under inputs.", left).text);
    gf_buffer_free(&sentence);
}
