// --help, from the operations table.
#include "base/utf8.h"
#include "render/table.h"
#include "render/view.h"

static const Column TERM_AND_MEANING[] = {{.title = ""}, {.title = "", .is_prose = true}};

static void write_section(Page *page, const char *title, const Table *table)
{
    page_end_line(page);
    PARAGRAPH(page, BOLD, 0, title);
    table_write(page, table, 2);
}

static void write_examples(Page *page, const char *examples)
{
    Table table = TABLE(TERM_AND_MEANING);
    FOR_EACH_FIELD (line, str(examples), '\n') {
        table_add(page, &table, CYAN, utf8_trim(str_cut(&line, '#')));
        table_add(page, &table, DIM, line.len ? fmt(page->out.arena, "#{}", line) : line);
    }
    write_section(page, "Examples:", &table);
}

static void write_commands(Page *page, Purpose purpose)
{
    enum { SUMMARY_COLUMN = 16 };
    page_end_line(page);
    PARAGRAPH(page, BOLD, 0, "{}:", purpose_title(purpose));
    for (const Operation *const *operation = OPERATIONS; *operation; operation++) {
        if ((*operation)->purpose != purpose)
            continue;
        WRITE(page, CYAN, "  {}", (*operation)->name);
        PARAGRAPH(page, PLAIN, SUMMARY_COLUMN, (*operation)->summary);
    }
}

static void write_program_help(Page *page)
{
    PARAGRAPH(page, PLAIN, 0, PROGRAM_SUMMARY);
    page_end_line(page);
    page_write(page, BOLD, S("Usage: "));
    PARAGRAPH(page, PLAIN, 0, "loadout COMMAND [OPTIONS]");
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++)
        write_commands(page, purpose);
    write_examples(page, "loadout scan  # check this project and your home folder\n"
                         "loadout why pdf-tools  # why does this skill not load?\n"
                         "loadout list --tokens  # what does each skill cost?");
    page_end_line(page);
    PARAGRAPH(
        page, PLAIN, 0,
        "'loadout COMMAND --help' explains a command. 'loadout --version' prints the version.");
}

static void add_option(Page *page, Table *table, const Option *option)
{
    Arena *arena = page->out.arena;
    Strs choices = strs_split(arena, str(option->value), '|');
    Str usage = fmt(arena, "--{}", option->name);
    Str help = str(option->help);
    if (choices.len > 1) {
        usage = fmt(arena, "{} NAME", usage);
        help = fmt(arena, "{}: {}", help, strs_join(arena, choices, ", "));
    } else if (option->value) {
        usage = fmt(arena, "{} {}", usage, option->value);
    }
    table_add(page, table, CYAN, usage);
    table_add(page, table, PLAIN, help);
}

static void write_operation_help(Page *page, const Operation *operation)
{
    page_write(page, BOLD, S("Usage: "));
    PARAGRAPH(page, PLAIN, 0, "loadout {} [OPTIONS] {}", operation->name, operation->arguments);
    page_end_line(page);
    PARAGRAPH(page, PLAIN, 0, "{}. {}", operation->summary, operation->description);
    Table options = TABLE(TERM_AND_MEANING);
    FOR_ROWS (option, operation->options, name)
        add_option(page, &options, option);
    table_add(page, &options, CYAN, S("--help"));
    table_add(page, &options, PLAIN, S(HELP_OPTION_TEXT));
    write_section(page, "Options:", &options);
    write_examples(page, operation->examples);
    if (operation->exit_codes) {
        page_end_line(page);
        page_write(page, BOLD, S("Exit codes: "));
        PARAGRAPH(page, PLAIN, 2, "{}.", operation->exit_codes);
    }
}

Str render_help(Arena *arena, const Operation *operation, Look look)
{
    look.width = look.width ? MIN(look.width, 100) : 80;
    look.wraps = true;
    Page page = page_new(arena, look);
    if (operation)
        write_operation_help(&page, operation);
    else
        write_program_help(&page);
    return buf_str(&page.out);
}
