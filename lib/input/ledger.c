#include "input/ledger.h"

#include <string.h>

const char *const gf_provenance_names[] = {"given", "named", "guessed", NULL};

gf_ledger_entry *gf_ledger_enter(gf_ledger *ledger, const char *file, const char *label)
{
    if (ledger->last && strcmp(ledger->last->label, label) == 0)
        return ledger->last;
    for (gf_ledger_entry *entry = ledger->first; entry; entry = entry->next)
        if (strcmp(entry->label, label) == 0)
            return entry;

    gf_arena *arena = &ledger->arena;
    const gf_ledger_entry blank = {gf_arena_text(arena, file), gf_arena_text(arena, label),
                                   .rows = GF_NULL_INT64, .skipped_rows = GF_NULL_INT64,
                                   .arena = arena};
    gf_ledger_entry *entry = gf_arena_alloc(arena, sizeof *entry);
    if (!entry || arena->failed)
        return NULL;
    *entry = blank;
    *(ledger->last ? &ledger->last->next : &ledger->first) = entry;
    return ledger->last = entry;
}

static void copy_account(gf_ledger_entry *copy, const gf_ledger_entry *entry)
{
    gf_arena *arena = copy->arena;
    copy->format = gf_arena_text(arena, entry->format);
    copy->rows = entry->rows;
    copy->skipped_rows = entry->skipped_rows;
    copy->columns = gf_arena_alloc(arena, entry->column_count * sizeof *copy->columns);
    copy->unused_columns =
        gf_arena_alloc(arena, entry->unused_count * sizeof *copy->unused_columns);
    copy->column_count = copy->columns ? entry->column_count : 0;
    copy->unused_count = copy->unused_columns ? entry->unused_count : 0;
    for (size_t i = 0; i < copy->column_count; i++) {
        copy->columns[i] = entry->columns[i];
        copy->columns[i].name = gf_arena_text(arena, entry->columns[i].name);
        copy->columns[i].unit = gf_arena_text(arena, entry->columns[i].unit);
    }
    for (size_t i = 0; i < copy->unused_count; i++)
        copy->unused_columns[i] = gf_arena_text(arena, entry->unused_columns[i]);
}

void gf_ledger_merge(gf_ledger *into, const gf_ledger *from)
{
    into->arena.failed |= from->arena.failed;
    for (const gf_ledger_entry *entry = from->first; entry; entry = entry->next) {
        gf_ledger_entry *copy = gf_ledger_enter(into, entry->file, entry->label);
        if (!copy)
            return;
        if (!copy->format && entry->format)
            copy_account(copy, entry);
        copy->latin1 |= entry->latin1;
        copy->characters_are_data |= entry->characters_are_data;
        copy->needs_survey |= entry->needs_survey;
        copy->is_setting = entry->is_setting;
    }
}

bool gf_ledger_needs_survey(const gf_ledger *ledger)
{
    for (const gf_ledger_entry *entry = ledger->first; entry; entry = entry->next)
        if (entry->needs_survey)
            return true;
    return false;
}

bool gf_ledger_entry_guesses(const gf_ledger_entry *entry)
{
    for (size_t i = 0; i < entry->column_count; i++)
        if (entry->columns[i].how == GF_GUESSED || entry->columns[i].unit_guessed)
            return true;
    return false;
}
