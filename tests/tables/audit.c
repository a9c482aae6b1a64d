/* The rules that every tool's tables obey. Linked with a tool's own objects, this gf_main takes the
 * place of the library's. */
#include "cli/help/help.h"
#include "core/common_findings.h"
#include "unit/harness.h"

static const gf_tool *audited;
static gf_settings settings;

static bool is_numeric(const gf_field *field)
{
    return field->type != GF_TEXT && field->type != GF_BOOLEAN && !field->choices;
}

/* For the tests that scrape the help, to check what they found. */
static int list_commands_and_numeric_flags(void)
{
    for (const gf_command *const *command = audited->commands; *command; command++)
        puts((*command)->name);
    for (const gf_field *field = settings.fields; field->name; field++)
        if (is_numeric(field))
            puts(gf_flag_name(field->name).text);
    return 0;
}

int gf_main(const gf_tool *tool, int argc, char **argv)
{
    gf_error error;
    audited = tool;
    int status = 1;
    if (gf_settings_init(&settings, tool, &error))
        status = argc > 1 ? list_commands_and_numeric_flags() : harness_run(argv[0]);
    gf_settings_free(&settings);
    return status;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names being declared */
#define EACH(field, table) for (const gf_field *field = (table); field && field->name; field++)
#define EACH_COMMAND(command) \
    for (const gf_command *const *at_ = audited->commands, *command; (command = *at_); at_++)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool is_sentence(const char *text)
{
    return text && *text && strchr(".?", text[strlen(text) - 1]);
}

static void check_names(const char *owner, const gf_field *table)
{
    EACH (field, table) {
        ASSERT(strspn(field->name, "abcdefghijklmnopqrstuvwxyz0123456789_") == strlen(field->name),
               "%s: %s is not in snake_case", owner, field->name);
        ASSERT(gf_fields_find(table, gf_span_of(field->name)) == field, "%s: %s is declared twice",
               owner, field->name);
        const bool degrees = field->unit && strcmp(field->unit, "deg") == 0;
        const bool percent = field->unit && strcmp(field->unit, "%") == 0;
        ASSERT(!degrees || strstr(field->name, "_deg"), "%s: %s lacks _deg", owner, field->name);
        ASSERT(!percent || strstr(field->name, "percent"), "%s: %s lacks _percent", owner,
               field->name);
    }
}

TEST(names_are_well_formed_and_distinct)
{
    check_names(audited->name, settings.fields);
    EACH_COMMAND (command) {
        check_names(command->name, command->results);
        check_names(command->name, command->columns);
        check_names(command->name, command->batch ? command->batch->summary : NULL);
        ASSERT(!gf_fields_find(command->results, gf_span_of("rows")) &&
                   !gf_fields_find(command->results, gf_span_of("per_file")),
               "%s: rows and per_file are the report's own names", command->name);
    }
}

TEST(no_parameter_takes_a_name_of_the_suite)
{
    EACH (field, settings.fields) {
        const gf_span name = gf_span_of(field->name);
        for (const gf_global_option *option = gf_global_options; option->name; option++)
            ASSERT(!gf_name_is(name, option->name), "%s is a global option", field->name);
        ASSERT(!gf_name_is(name, "schema|description|settings|tool|file|version|man|completion"),
               "%s is reserved", field->name);
        const gf_field *negated = gf_span_starts(name, "no_")
                                      ? gf_fields_find(settings.fields, gf_span_from(name, 3))
                                      : NULL;
        ASSERT(!negated, "%s looks like the negation of another flag", field->name);
    }
}

/* Under --vary, a parameter's column takes the place of a result with its name. */
TEST(a_result_with_the_name_of_a_parameter_is_the_same_quantity)
{
    EACH_COMMAND (command) {
        EACH (result, command->results) {
            const gf_field *field = gf_fields_find(settings.fields, gf_span_of(result->name));
            if (!field || !gf_settings_used_by(&settings, field, command))
                continue;
            const bool words = (field->type == GF_TEXT || field->choices) &&
                               (result->type == GF_TEXT || result->choices);
            ASSERT(words || field->type == result->type, "%s: %s has two types", command->name,
                   field->name);
            ASSERT(!field->unit || !result->unit || strcmp(field->unit, result->unit) == 0,
                   "%s: %s has two units", command->name, field->name);
        }
    }
}

/* The text report puts the help beside "yes" or "no", where a bare statement would seem true. */
TEST(the_help_of_a_boolean_result_says_whether)
{
    EACH_COMMAND (command) {
        EACH (result, command->results)
            ASSERT(!gf_field_is_boolean(result) || !result->help ||
                       gf_span_starts(gf_span_of(result->help), "whether "),
                   "%s: the help of %s", command->name, result->name);
    }
}

TEST(every_parameter_has_help_a_finite_range_and_a_valid_default)
{
    gf_error error;
    EACH (field, settings.fields) {
        ASSERT(is_sentence(field->help), "%s has no sentence of help", field->name);
        ASSERT(!is_numeric(field) || (field->min < field->max && isfinite(field->max - field->min)),
               "%s has no finite range", field->name);
        ASSERT(field->initial, "%s has no default", field->name);
        ASSERT_OK(gf_settings_set(&settings, field, field->initial, &error));
    }
}

TEST(whatever_a_parameter_replaces_can_give_way)
{
    EACH (field, settings.fields) {
        gf_span rest = field->replaces ? gf_span_of(field->replaces) : (gf_span){0}, name;
        while (gf_span_split(&rest, '|', &name)) {
            const gf_field *other = gf_fields_find(settings.fields, name);
            ASSERT(other, "%s replaces something unknown", field->name);
            ASSERT((gf_field_takes_auto(other) || gf_field_takes_none(other)) &&
                       (gf_field_takes_auto(field) || gf_field_takes_none(field)),
                   "%s and %s must both take auto or none", field->name, other->name);
        }
    }
}

TEST(every_parameter_serves_a_command)
{
    EACH (field, settings.fields) {
        bool used = false;
        EACH_COMMAND (command)
            used |= gf_settings_used_by(&settings, field, command);
        ASSERT(used, "no command reads %s", field->name);
    }
}

static int count_code(const gf_finding_type *types, const char *code)
{
    int count = 0;
    for (; types->code; types++)
        count += strcmp(types->code, code) == 0;
    return count;
}

TEST(every_finding_is_declared_once_with_its_meaning)
{
    for (const gf_finding_type *type = audited->findings; type->code; type++) {
        ASSERT(count_code(audited->findings, type->code) == 1 &&
                   count_code(gf_common_findings, type->code) == 0,
               "%s is declared twice", type->code);
        ASSERT(is_sentence(type->meaning), "%s has no sentence of meaning", type->code);
    }
}

static void check_listed(const gf_command *command, const char *names)
{
    gf_span rest = names ? gf_span_of(names) : (gf_span){0}, name;
    while (gf_span_split(&rest, '|', &name))
        ASSERT(gf_fields_find(command->results, name), "%s: %.*s is not a result", command->name,
               GF_QUOTE(name));
}

static size_t count_parameters(const gf_command *command, const char *names)
{
    size_t count = 0;
    for (gf_span rest = names ? gf_span_of(names) : (gf_span){0}, name;
         gf_span_split(&rest, '|', &name); count++) {
        const gf_field *field = gf_fields_find(settings.fields, name);
        ASSERT(field && gf_settings_used_by(&settings, field, command), "%s has no parameter %.*s",
               command->name, GF_QUOTE(name));
        ASSERT((names == command->essentials) == gf_settings_affects(&settings, field, command),
               "%s both needs and ignores %s", command->name, field->name);
    }
    return count;
}

TEST(the_short_help_has_at_most_a_dozen_parameters_that_have_an_effect)
{
    EACH_COMMAND (command) {
        ASSERT(count_parameters(command, command->essentials) <= 12, "%s has too many",
               command->name);
        count_parameters(command, command->ignores);
    }
}

TEST(every_command_is_complete)
{
    EACH_COMMAND (command) {
        ASSERT(is_sentence(command->summary) && command->description && command->example,
               "%s lacks a summary, a description or an example", command->name);
        ASSERT((command->files == GF_NO_FILE) == !command->file_word, "%s: what are its files?",
               command->name);
        ASSERT(!command->default_grid || command->batch, "%s has a grid but no batch",
               command->name);
        check_listed(command, command->plotted);
        check_listed(command, command->tabulated);
    }
}
