#include "cli/settings/options.h"
#include "report/escape.h"

#include <getopt.h>
#include <stdlib.h>

typedef enum {
    PRESET,
    CONFIG,
    JSON,
    FORMAT,
    OUTPUT,
    SAVE,
    PLOT,
    PLOT_RESULT,
    REPORT,
    CHECK,
    CHECK_EACH,
    STRICT,
    BASELINE,
    TOLERANCE,
    JUNIT,
    VARY,
    SHARD,
    WHERE,
    SORT,
    TOP,
    THREADS,
    HELP,
    GLOBAL_COUNT
} global;

const gf_global_option gf_global_options[] = {
    [PRESET] = {"preset", 0, "NAME",
                "Start from a built-in config; the command presets lists them. Repeatable."},
    [CONFIG] = {"config", 'c', "FILE",
                "Read parameters from a JSON file. Repeatable; later ones win."},
    [JSON] = {"json", 0, NULL, "Write the whole report as JSON."},
    [FORMAT] = {"format", 0, "FORMAT",
                "text, json or markdown, or the main table alone as csv or jsonl."},
    [OUTPUT] = {"output", 'o', "FILE", "Write the report there instead of to standard output.",
                .incidental = true},
    [SAVE] = {"save", 0, "FILE", "Write what the command made, as the next command reads it.",
              .incidental = true},
    [PLOT] = {"plot", 0, "FILE",
              "Draw the plot as .svg, .png or .pdf, as .gif where it can move, or in the terminal "
              "with term.",
              .incidental = true},
    [PLOT_RESULT] = {"plot-result", 0, "NAMES", "With --vary, the results to plot."},
    [REPORT] = {"report", 0, "FILE", "Also write the report and its plot as one HTML page.",
                .incidental = true},
    [CHECK] = {"check", 0, "EXPR",
               "Exit with 1 unless it holds: 'NAME<VALUE' with < <= > >= == !=, or the name of a "
               "boolean. Repeatable."},
    [CHECK_EACH] =
        {"check-each", 0, "EXPR",
         "The same for each file, run, group and level, where the results pool them. Repeatable."},
    [STRICT] = {"strict", 0, NULL, "Exit with 1 if there is a warning."},
    [BASELINE] = {"baseline", 0, "FILE",
                  "Compare with an earlier --json report; list what moved, and exit with 1."},
    [TOLERANCE] = {"baseline-tolerance-percent", 0, "N",
                   "How far a number may move from the baseline (default 0.0001)."},
    [JUNIT] = {"junit", 0, "FILE",
               "Also write the checks, the baseline and error findings as JUnit XML.",
               .incidental = true},
    [VARY] = {"vary", 0, "NAME=VALUES",
              "Run once for each of first:last:count[:log], or of a list. Repeatable; the last "
              "runs fastest."},
    [SHARD] = {"shard", 0, "I/N", "Run only part I, from 1 to N, of the --vary grid or the files."},
    [WHERE] = {"where", 0, "EXPR", "Keep only the rows for which it holds. Repeatable."},
    [SORT] = {"sort", 0, "NAME", "Order the rows by a column; -NAME descends."},
    [TOP] = {"top", 0, "N", "Keep only the first N rows."},
    [THREADS] = {"threads", 0, "N",
                 "Threads to use (default: all cores). Results do not depend on it.",
                 .incidental = true},
    [HELP] = {"help", 'h', NULL,
              "-h shows the command's main parameters, and --help all of them, with its results."},
    [GLOBAL_COUNT] = {0},
};

const char *const gf_format_names[] = {"text", "json", "csv", "jsonl", "markdown", NULL};

/* What getopt_long returns: 1 for a file, a letter, or one of these plus an index. */
enum { FILE_ARGUMENT = 1, FIRST_GLOBAL = 1 << 8, FIRST_FIELD = 1 << 9, FIRST_NEGATION = 1 << 16 };

gf_short_text gf_flag_name(const char *key)
{
    gf_short_text flag = gf_format_short("--%s", key);
    for (char *c = flag.text; *c; c++)
        *c = (char)(*c == '_' ? '-' : *c);
    return flag;
}

static struct option *long_options(const gf_settings *settings, gf_arena *arena)
{
    struct option *table =
        gf_arena_alloc(arena, (GLOBAL_COUNT + 3 * settings->count + 1) * sizeof *table);
    struct option *next = table;
    for (int i = 0; table && i < GLOBAL_COUNT; i++)
        *next++ = (struct option){gf_global_options[i].name, gf_global_options[i].argument != NULL,
                                  NULL, FIRST_GLOBAL + i};
    for (int i = 0; table && i < (int)settings->count; i++) {
        const char *key = settings->fields[i].name;
        const gf_short_text flag = gf_flag_name(key);
        const bool boolean = gf_field_is_boolean(&settings->fields[i]);
        const int argument = boolean ? optional_argument : required_argument;
        *next++ =
            (struct option){gf_arena_text(arena, flag.text + 2), argument, NULL, FIRST_FIELD + i};
        *next++ = (struct option){key, argument, NULL, FIRST_FIELD + i};
        if (boolean)
            *next++ = (struct option){gf_arena_printf(arena, "no-%s", flag.text + 2), no_argument,
                                      NULL, FIRST_NEGATION + i};
    }
    return arena->failed ? NULL : table;
}

static bool parse_as(const gf_field *field, const char *typed, void *record, gf_error *error)
{
    gf_arena scratch = {0};
    gf_value value;
    const bool parsed = gf_field_parse(field, gf_span_of(typed), &scratch, &value, error);
    if (parsed)
        gf_field_set(field, record, value);
    gf_arena_free(&scratch);
    return parsed && gf_field_check(field, record, error);
}

static bool take_global(gf_options *options, global which, const char *typed, gf_error *error)
{
    static const gf_field format = {GF_FIELD_AS("--format", gf_options, format),
                                    .choices = gf_format_names};
    static const gf_field top = {GF_FIELD_AS("--top", gf_options, query.top), GF_RANGE(0, 1e15)};
    static const gf_field threads = {GF_FIELD_AS("--threads", gf_options, threads),
                                     GF_RANGE(1, GF_MAX_THREADS)};
    static const gf_field tolerance = {
        GF_FIELD_AS("--baseline-tolerance-percent", gf_options, tolerance_percent), .unit = "%",
        GF_RANGE(0, 1e6)};
    const gf_field *const parsed[GLOBAL_COUNT] = {
        [FORMAT] = &format, [TOP] = &top, [THREADS] = &threads, [TOLERANCE] = &tolerance};
    gf_texts *const lists[GLOBAL_COUNT] = {
        [PRESET] = &options->presets,  [CONFIG] = &options->configs,
        [CHECK] = &options->checks,    [CHECK_EACH] = &options->each_checks,
        [VARY] = &options->query.vary, [WHERE] = &options->query.where};
    const char **const texts[GLOBAL_COUNT] = {
        [OUTPUT] = &options->output,     [SAVE] = &options->save,
        [PLOT] = &options->plot,         [PLOT_RESULT] = &options->plot_result,
        [REPORT] = &options->page,       [JUNIT] = &options->junit,
        [BASELINE] = &options->baseline, [SHARD] = &options->query.shard,
        [SORT] = &options->query.sort};

    if (parsed[which])
        return parse_as(parsed[which], typed, options, error);
    if (gf_global_options[which].argument && !*typed)
        return gf_fail(error, "--%s needs a value", gf_global_options[which].name);
    if (lists[which])
        return GF_PUSH(lists[which], typed) || gf_fail_memory(error);
    if (texts[which] && *texts[which] && strcmp(*texts[which], typed) != 0)
        return gf_fail(error, "--%s is given twice, and takes only one value%s",
                       gf_global_options[which].name, which == SORT ? "; write --sort a,b" : "");
    if (texts[which])
        *texts[which] = typed;
    options->format = which == JSON ? GF_FORMAT_JSON : options->format;
    options->strict |= which == STRICT;
    return true;
}

/* GLOBAL_COUNT for a code that is none of them. */
static global global_of(int code)
{
    int which = 0;
    while (which < GLOBAL_COUNT && code != FIRST_GLOBAL + which &&
           code != gf_global_options[which].letter)
        which++;
    return (global)which;
}

static bool take(gf_options *options, const gf_settings *settings, int code, gf_error *error)
{
    if (code == FILE_ARGUMENT)
        return GF_PUSH(&options->files, optarg) || gf_fail_memory(error);
    if (global_of(code) == HELP)
        options->help = code == 'h' ? GF_SHORT_HELP : GF_FULL_HELP;
    if (code >= FIRST_FIELD) {
        const bool negated = code >= FIRST_NEGATION;
        const gf_flag flag = {&settings->fields[code - (negated ? FIRST_NEGATION : FIRST_FIELD)],
                              negated  ? "false"
                              : optarg ? optarg
                                       : "true"};
        return GF_PUSH(&options->flags, flag) || gf_fail_memory(error);
    }
    return take_global(options, global_of(code), optarg ? optarg : "", error);
}

static void record_words(gf_options *options, char **words, int count)
{
    for (int i = 0; i < count; i++) {
        gf_buffer_put(&options->invocation, ' ');
        gf_put_shell_word(&options->invocation, words[i]);
    }
}

/* The name in "--name" or "--name=value"; empty for anything else. */
static gf_span long_name(const char *argument)
{
    return strncmp(argument, "--", 2) == 0 ? (gf_span){argument + 2, strcspn(argument + 2, "=")}
                                           : gf_span_of("");
}

static bool is_spelled_out(const struct option *table, gf_span name)
{
    while (table->name && !gf_span_is(name, table->name))
        table++;
    return table->name != NULL;
}

static bool is_truth(const char *word)
{
    return strcmp(word, "true") == 0 || strcmp(word, "false") == 0;
}

static bool refuse(const struct option *table, const char *argument, int code, gf_error *error)
{
    const gf_span name = long_name(argument);
    if (code == ':' && (name.size == 0 || is_spelled_out(table, name)))
        return gf_fail(error, "%.60s needs a value", argument);
    if (is_spelled_out(table, name))
        return gf_fail(error, "--%.*s takes no value", GF_QUOTE(name));

    gf_suggestion nearest = {.typed = name.size ? name : gf_span_of(argument)};
    for (const struct option *option = table; option->name; option++)
        gf_suggest(&nearest, option->name);
    const int size = (int)gf_min_size(strcspn(argument, "="), 60);
    return nearest.best
               ? gf_fail(error, "unknown flag %.*s; did you mean --%s?", size, argument,
                         nearest.best)
               : gf_fail(error, "unknown flag %.*s; --help lists the flags", size, argument);
}

bool gf_options_parse(gf_options *options, const gf_settings *settings, const gf_command *command,
                      int argc, char **argv, gf_error *error)
{
    *options = (gf_options){
        .format = (gf_format)-1, .query.top = GF_NULL_INT64, .tolerance_percent = GF_AUTO};
    gf_buffer_printf(&options->invocation, "%s %s", settings->tool->name, command->name);
    gf_arena arena = {0};
    const struct option *table = long_options(settings, &arena);
    bool ok = table || gf_fail_memory(error);

    opterr = 0;
    optind = 0;
    int at = 1;
    for (int code; ok && (code = getopt_long(argc, argv, "-:c:o:h", table, NULL)) != -1;
         at = optind) {
        /* getopt_long takes abbreviations, which a new flag could later make ambiguous. */
        const gf_span name = long_name(argv[at]);
        if (code >= FIRST_FIELD && code < FIRST_NEGATION && !optarg && optind < argc &&
            is_truth(argv[optind]))
            optarg = argv[optind++]; /* "--hold false", where getopt_long sees a file */
        ok = code == '?' || code == ':' || (name.size > 0 && !is_spelled_out(table, name))
                 ? refuse(table, argv[at], code, error)
                 : take(options, settings, code, error);
        if (!gf_global_options[global_of(code)].incidental)
            record_words(options, argv + at, optind - at);
    }
    record_words(options, argv + at, argc - at);
    for (int i = optind; ok && i < argc; i++) /* after "--" */
        ok = GF_PUSH(&options->files, argv[i]) || gf_fail_memory(error);
    if ((int)options->format < 0) /* a log that is being saved need not flood the terminal too */
        options->format =
            options->save && !options->output ? GF_FORMAT_TEXT : command->default_format;
    gf_arena_free(&arena);
    return ok;
}

void gf_options_free(gf_options *options)
{
    free(options->files.items);
    gf_buffer_free(&options->invocation);
    free(options->presets.items);
    free(options->configs.items);
    free(options->checks.items);
    free(options->each_checks.items);
    free(options->flags.items);
    free(options->query.vary.items);
    free(options->query.where.items);
}

static bool replace_texts(gf_texts *texts, const gf_texts *with, gf_error *error)
{
    if (with->count > 0)
        texts->count = 0;
    for (size_t i = 0; i < with->count; i++)
        if (!GF_PUSH(texts, with->items[i]))
            return gf_fail_memory(error);
    return true;
}

/* The flags come last, but one of them may say how the configs are encoded. */
static bool add_configs(const gf_options *options, gf_settings *settings, gf_error *error)
{
    gf_read_options read = gf_automatic_reading;
    for (size_t i = 0; i < options->flags.count; i++)
        if (strcmp(options->flags.items[i].field->name, "encoding") == 0 &&
            strcmp(options->flags.items[i].typed, "auto") != 0)
            read.encoding = options->flags.items[i].typed;
    const gf_reading reading = {&read, .ledger = &settings->configs};
    for (size_t i = 0; i < options->configs.count; i++) {
        const gf_source source = gf_source_via(&reading, options->configs.items[i]);
        gf_ledger_entry *entry = gf_source_entry(&source);
        if (entry)
            entry->is_setting = true;
        if (!gf_settings_add_config(settings, &source, error))
            return false;
    }
    return true;
}

bool gf_options_apply(const gf_options *options, gf_settings *settings, gf_error *error)
{
    for (size_t i = 0; i < options->presets.count; i++)
        if (!gf_settings_add_preset(settings, options->presets.items[i], error))
            return false;
    if (!add_configs(options, settings, error))
        return false;

    gf_settings_begin_layer(settings);
    for (size_t i = 0; i < options->flags.count; i++) {
        const gf_flag flag = options->flags.items[i];
        if (!gf_settings_set(settings, flag.field, flag.typed, error)) {
            gf_error_prefix(error, "%s", gf_flag_name(flag.field->name).text);
            return false;
        }
    }
    gf_query *query = &settings->query;
    query->shard = options->query.shard ? options->query.shard : query->shard;
    query->sort = options->query.sort ? options->query.sort : query->sort;
    query->top = options->query.top != GF_NULL_INT64 ? options->query.top : query->top;
    return replace_texts(&query->vary, &options->query.vary, error) &&
           replace_texts(&query->where, &options->query.where, error);
}
