/* Completions for bash, zsh and fish. */
#include "cli/help/help.h"
#include "report/escape.h"

/* One flag of one command. */
typedef struct {
    const char *tool, *command;
    const char *name; /* without its dashes */
    char letter;
    const char *help;
    const char *argument; /* NULL if it takes none */
    gf_buffer words;      /* that its argument may be or start with, each after a space */
} flag;

typedef struct {
    const char *name;
    void (*begin)(gf_buffer *out, const gf_tool *tool);
    void (*begin_command)(gf_buffer *out, const gf_tool *tool, const gf_command *command);
    void (*put_flag)(gf_buffer *out, const flag *offered);
    const char *end_command, *end;
} dialect;

static bool takes_file(const flag *offered)
{
    return offered->argument && strcmp(offered->argument, "FILE") == 0;
}

static const char *words_of(const flag *offered)
{
    return offered->words.size ? offered->words.data + 1 : "";
}

/* ---- bash */

static void begin_bash(gf_buffer *out, const gf_tool *tool)
{
    gf_buffer_printf(out, "# shellcheck shell=bash\ncomplete -o default -F _%s %s\n_%s() {\n",
                     tool->name, tool->name, tool->name);
    gf_buffer_add(out,
                  "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
                  "    local command=${COMP_WORDS[1]} words=''\n"
                  "    local -A flags=()\n"
                  "    if [[ $word == = ]]; then word=''; fi\n"
                  "    if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
                  "    if ((COMP_CWORD == 1)); then command=help; fi\n"
                  "    case $command in\n"
                  "    --completion) words='bash zsh fish' ;;\n"
                  "    help) words='--help --version --man --completion");
    const gf_command *command;
    for (size_t i = 0; (command = gf_tool_command(tool, i)); i++)
        gf_buffer_printf(out, " %s", command->name);
    gf_buffer_add(out, "' ;;\n");
}

static void begin_bash_command(gf_buffer *out, const gf_tool *tool, const gf_command *command)
{
    (void)tool;
    gf_buffer_printf(out, "    %s) flags=(\n", command->name);
}

/* A flag maps to its words, to "." if it takes no argument, or to "/" if it takes a file. */
static void put_bash_flag(gf_buffer *out, const flag *offered)
{
    const char *words = !offered->argument ? "." : takes_file(offered) ? "/" : words_of(offered);
    gf_buffer_printf(out, "        [--%s]='%s'\n", offered->name, words);
    if (offered->letter)
        gf_buffer_printf(out, "        [-%c]='%s'\n", offered->letter, words);
}

static const char end_bash[] =
    "    esac\n"
    "    case ${flags[${before:-.}]-.} in\n"
    "    .) if [[ $word == -* ]]; then words+=\" ${!flags[*]}\"; fi ;;\n"
    "    /) ;;\n"
    "    *)\n"
    "        words=${flags[$before]}\n"
    "        compopt +o default 2>/dev/null\n"
    "        if [[ $before == --vary ]]; then compopt -o nospace 2>/dev/null; fi\n"
    "        ;;\n"
    "    esac\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
    "}\n";

/* ---- zsh and fish */

/* The first sentence of `help`, with a backslash before each of `special`. */
static void put_brief(gf_buffer *out, const char *help, const char *special)
{
    for (const char *c = help; *c && !(*c == '.' && (c[1] == ' ' || !c[1])); c++) {
        if (strchr(special, *c))
            gf_buffer_put(out, '\\');
        gf_buffer_put(out, (char)(*c == '\n' ? ' ' : *c));
    }
}

/* Writes `text` as a word on a line that goes on, and frees it. */
static void put_zsh_word(gf_buffer *out, gf_buffer *text)
{
    gf_buffer_add(out, " \\\n    ");
    gf_put_shell_word(out, gf_buffer_text(text));
    out->failed |= text->failed;
    gf_buffer_free(text);
}

static void begin_zsh(gf_buffer *out, const gf_tool *tool)
{
    gf_buffer_printf(out, "#compdef %s\n\nlocal -a commands\ncommands=(", tool->name);
    const gf_command *command;
    for (size_t i = 0; (command = gf_tool_command(tool, i)); i++) {
        gf_buffer entry = {0};
        gf_buffer_printf(&entry, "%s:", command->name);
        put_brief(&entry, command->summary, "\\");
        put_zsh_word(out, &entry);
    }
    gf_buffer_add(out, ")\nif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
                       "    _describe command commands\n    return\nfi\n"
                       "shift words\n((CURRENT--))\ncase $words[1] in\n");
}

static void begin_zsh_command(gf_buffer *out, const gf_tool *tool, const gf_command *command)
{
    (void)tool;
    gf_buffer_printf(out, "%s) _arguments", command->name);
    if (command->files != GF_NO_FILE)
        gf_buffer_printf(out, " '*:%s:_files'", command->file_word);
}

static void put_zsh_spelling(gf_buffer *out, const flag *offered, const char *spelling)
{
    gf_buffer spec = {0};
    gf_buffer_printf(&spec, "*%s[", spelling);
    put_brief(&spec, offered->help, "[]\\:");
    gf_buffer_put(&spec, ']');
    if (offered->argument)
        gf_buffer_printf(&spec, ":%s:", offered->argument);
    if (takes_file(offered))
        gf_buffer_add(&spec, "_files");
    else if (strchr(words_of(offered), '='))
        gf_buffer_printf(&spec, "{compadd -Q -S '' %s}", words_of(offered));
    else if (offered->words.size > 0)
        gf_buffer_printf(&spec, "(%s)", words_of(offered));
    put_zsh_word(out, &spec);
}

static void put_zsh_flag(gf_buffer *out, const flag *offered)
{
    put_zsh_spelling(out, offered, gf_format_short("--%s", offered->name).text);
    if (offered->letter)
        put_zsh_spelling(out, offered, gf_format_short("-%c", offered->letter).text);
}

static void begin_fish(gf_buffer *out, const gf_tool *tool)
{
    gf_buffer_printf(out,
                     "function __%s_runs\n    set -l words (commandline -opc)\n"
                     "    test \"$words[2]\" = $argv[1]\nend\n",
                     tool->name);
}

static void begin_fish_command(gf_buffer *out, const gf_tool *tool, const gf_command *command)
{
    gf_buffer_printf(out, "\ncomplete -c %s -n __fish_use_subcommand -f -a %s -d '", tool->name,
                     command->name);
    put_brief(out, command->summary, "'\\");
    gf_buffer_add(out, "'\n");
}

static void put_fish_flag(gf_buffer *out, const flag *offered)
{
    gf_buffer_printf(out, "complete -c %s -n '__%s_runs %s' -l %s", offered->tool, offered->tool,
                     offered->command, offered->name);
    if (offered->letter)
        gf_buffer_printf(out, " -s %c", offered->letter);
    if (offered->argument)
        gf_buffer_add(out, takes_file(offered) ? " -r" : " -x");
    if (offered->argument && offered->words.size > 0)
        gf_buffer_printf(out, " -a '%s'", words_of(offered));
    gf_buffer_add(out, " -d '");
    put_brief(out, offered->help, "'\\");
    gf_buffer_add(out, "'\n");
}

/* ---- What there is to complete */

static void add_names(gf_buffer *words, const gf_field *fields, const gf_field *except)
{
    for (const gf_field *field = fields; field && field->name; field++)
        if (!gf_fields_find(except, gf_span_of(field->name)))
            gf_buffer_printf(words, " %s", field->name);
}

static void add_option_words(flag *option, const gf_settings *settings, const gf_command *command)
{
    const gf_span name = gf_span_of(option->name);
    if (gf_name_is(name, "format")) {
        for (const char *const *format = gf_format_names; *format; format++)
            gf_buffer_printf(&option->words, " %s", *format);
    } else if (gf_name_is(name, "preset")) {
        for (const gf_source *preset = NULL;
             (preset = gf_next_preset(settings->tool->name, preset));)
            gf_buffer_printf(&option->words, " %.*s", GF_QUOTE(gf_preset_name(preset)));
    } else if (gf_name_is(name, "vary")) {
        gf_buffer_add(&option->words, " preset=");
        for (const gf_field *field = settings->fields; field->name; field++)
            if (gf_settings_affects(settings, field, command))
                gf_buffer_printf(&option->words, " %s%s=", field->name,
                                 field->type == GF_VECTOR ? ".x" : "");
    } else if (gf_name_is(name, "check|where|sort|plot-result")) {
        add_names(&option->words, command->results, NULL);
        add_names(&option->words, gf_name_is(name, "plot-result") ? NULL : command->columns,
                  command->results);
    }
}

static void offer(gf_buffer *out, const dialect *shell, flag *offered)
{
    shell->put_flag(out, offered);
    out->failed |= offered->words.failed;
    gf_buffer_free(&offered->words);
}

static void offer_parameter(gf_buffer *out, const dialect *shell, flag offered,
                            const gf_field *field)
{
    const gf_short_text name = gf_flag_name(field->name),
                        negation = gf_format_short("no-%s", name.text + 2);
    offered.name = name.text + 2;
    offered.help = field->help;
    if (gf_field_is_boolean(field)) {
        offer(out, shell, &offered);
        offered.name = negation.text;
    } else {
        offered.argument = gf_argument_word(field);
        for (size_t i = 0; field->choices && field->choices[i]; i++)
            gf_buffer_printf(&offered.words, " %s", field->choices[i]);
    }
    offer(out, shell, &offered);
}

static void offer_command(gf_buffer *out, const dialect *shell, const gf_settings *settings,
                          const gf_command *command)
{
    const char *tool = settings->tool->name;
    shell->begin_command(out, settings->tool, command);
    for (const gf_field *field = settings->fields; field->name; field++)
        if (gf_settings_affects(settings, field, command))
            offer_parameter(out, shell, (flag){tool, command->name}, field);
    for (const gf_global_option *option = gf_global_options; option->name; option++) {
        if (!gf_option_serves(option, command))
            continue;
        flag offered = {tool,           command->name, option->name,
                        option->letter, option->help,  option->argument};
        add_option_words(&offered, settings, command);
        offer(out, shell, &offered);
    }
    gf_buffer_add(out, shell->end_command);
}

bool gf_put_completion(gf_buffer *out, const gf_settings *settings, const char *shell,
                       gf_error *error)
{
    static const dialect dialects[] = {
        {"bash", begin_bash, begin_bash_command, put_bash_flag, "    ) ;;\n", end_bash},
        {"zsh", begin_zsh, begin_zsh_command, put_zsh_flag, " ;;\n", "esac\n"},
        {"fish", begin_fish, begin_fish_command, put_fish_flag, "", ""},
    };
    for (const dialect *chosen = dialects; chosen < dialects + GF_COUNT(dialects); chosen++) {
        if (strcmp(chosen->name, shell) != 0)
            continue;
        chosen->begin(out, settings->tool);
        const gf_command *command;
        for (size_t i = 0; (command = gf_tool_command(settings->tool, i)); i++)
            offer_command(out, chosen, settings, command);
        gf_buffer_add(out, chosen->end);
        return true;
    }
    return gf_fail(error, "--completion cannot be '%.60s'; it takes bash, zsh or fish", shell);
}
