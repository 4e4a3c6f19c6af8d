#include "tui/commands/help.h"

#include "tui/commands/commands.h"
#include "tui/print/output.h"
#include "tui/publish/dotnet.h"

static void write_command(const struct command *command, struct text *text)
{
    size_t start = text->size;
    text_format(text, "  whybig %s%s%s", command->name, *command->name ? " " : "",
                command->operands);
    text_format(text, "%*s%s\n", (int)(37 - (text->size - start)), "", command->summary);
}

static void write_usage(struct text *text)
{
    text_add_string(text, "whybig shows what is in a .NET binary, what grew between two builds, "
                          "and why.\n\nUsage:\n");
    write_command(&browsing, text);
    for (const struct command *command = commands; command->name; command++)
        write_command(command, text);
    text_add_string(
        text, "\nA BUILD is an .mstat, a project folder, a dependency graph, a bloaty report, a\n"
              "binary, an assembly, a folder or archive of any of these, or - for a pipe.\n"
              "With --since or --try, give [PROJECT] [-- ARGUMENTS for dotnet publish] "
              "instead.\n\nOptions:\n");
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        text_format(text, "  --%s %-*s%s\n", spec->name, (int)(20 - strlen(spec->name)),
                    spec->placeholder ? spec->placeholder : "", spec->summary);
        if (spec->choice) {
            text_repeat(text, " ", 6);
            options_write_choices(spec, ", ", text);
            text_add_char(text, '\n');
        }
    }
    text_add_string(
        text, "\nExamples:\n"
              "  whybig --since main App/            browse what changed; press ? for the keys\n"
              "  whybig advise App/ --try            settings that make it smaller, measured\n"
              "  whybig causes old/ new/             which call brought in what\n"
              "  whybig why Regex.IsMatch new/       the chain that keeps a method\n"
              "  whybig list new/ --output new.csv   every row, for a spreadsheet\n"
              "  whybig report --since origin/main App/ --budget +1% --format md\n"
              "\nExit status: 0; 1 if over budget; 2 if anything is wrong. See 'man whybig'.\n");
}

static void write_bash(struct text *text)
{
    text_add_string(text, "_whybig() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case "
                          "${COMP_WORDS[COMP_CWORD-1]} in\n");
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (!spec->placeholder)
            continue;
        text_format(text, "    --%s) words='", spec->name);
        if (spec->choice)
            options_write_choices(spec, " ", text);
        text_add_string(text, "' ;;\n");
    }
    text_add_string(text, "    *) case $word in\n        -*) words='");
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        text_format(text, "--%s ", spec->name);
    text_add_string(text, "' ;;\n        *) [ \"$COMP_CWORD\" = 1 ] && words='");
    for (const struct command *command = commands; command->name; command++)
        text_format(text, "%s ", command->name);
    text_add_string(text, "' ;;\n        esac ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" "
                          "-- \"$word\"))\n}\n"
                          "complete -o default -F _whybig whybig\n");
}

static void write_zsh(struct text *text)
{
    text_add_string(text, "#compdef whybig\n_arguments \\\n");
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        text_format(text, "    \"*--%s%s[%s]", spec->name, spec->placeholder ? "=" : "",
                    spec->summary);
        if (spec->placeholder)
            text_format(text, ":%s:%s", spec->name,
                        spec->is_path  ? "_files"
                        : spec->choice ? "("
                                       : " ");
        if (spec->choice)
            options_write_choices(spec, " ", text);
        text_add_string(text, spec->choice ? ")\" \\\n" : "\" \\\n");
    }
    text_add_string(text, "    \"1:command or build:{_alternative 'commands:command:(");
    for (const struct command *command = commands; command->name; command++)
        text_format(text, "%s ", command->name);
    text_add_string(text, ")' 'files:build:_files'}\" \\\n    '*:build:_files'\n");
}

static void write_fish(struct text *text)
{
    for (const struct command *command = commands; command->name; command++)
        text_format(text, "complete -c whybig -n __fish_use_subcommand -a %s -d \"%s\"\n",
                    command->name, command->summary);
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        text_format(text, "complete -c whybig -l %s -d \"%s\"%s", spec->name, spec->summary,
                    !spec->placeholder ? ""
                    : spec->is_path    ? " -r"
                                       : " -x");
        if (spec->choice) {
            text_add_string(text, " -a '");
            options_write_choices(spec, " ", text);
            text_add_char(text, '\'');
        }
        text_add_char(text, '\n');
    }
}

bool help_print(const struct options *options, struct error *error)
{
    struct output output;
    if (!output_open(&output, NULL, error))
        return false;
    if (options->about == ABOUT_USAGE)
        write_usage(&output.text);
    else if (options->about == ABOUT_VERSION)
        text_add_string(&output.text, "whybig " WHYBIG_VERSION "\n");
    else if (options->about == ABOUT_TARGETS)
        dotnet_write_targets(&output.text);
    else if (strcmp(options->shell, "bash") == 0)
        write_bash(&output.text);
    else if (strcmp(options->shell, "zsh") == 0)
        write_zsh(&output.text);
    else
        write_fish(&output.text);
    return output_close(&output, true, error);
}
