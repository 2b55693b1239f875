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

// What most people need. `--help --all` has the rest.
#define COMMON_COMMANDS "scan lint list why context audit show fix ack undo disable add update"

// A remark that does not fit beside its command goes above it, so that each line can be pasted.
static void write_examples(Page *page, const char *examples)
{
    Strs lines = strs_split(page->out.arena, str(examples), '\n');
    size_t widest_command = 0;
    size_t widest_remark = 0;
    FOR_EACH (line, lines) {
        Str remark = line;
        size_t width = utf8_width(utf8_trim(str_cut(&remark, '#')));
        if (remark.len)
            widest_command = MAX(widest_command, width);
        widest_remark = MAX(widest_remark, utf8_width(remark) + 1);
    }
    bool fits_beside = 2 + widest_command + 2 + widest_remark <= page->look.width;
    page_end_line(page);
    PARAGRAPH(page, BOLD, 0, "Examples:");
    FOR_EACH (line, lines) {
        Str remark = line;
        Str command = utf8_trim(str_cut(&remark, '#'));
        if (remark.len && !fits_beside)
            LINE(page, DIM, "  #{}", remark);
        WRITE(page, CYAN, "  {}", command);
        if (remark.len && fits_beside) {
            page_indent(page, 2 + widest_command + 2);
            WRITE(page, DIM, "#{}", remark);
        }
        page_end_line(page);
    }
}

static void write_commands(Page *page, Purpose purpose, bool all)
{
    enum { SUMMARY_COLUMN = 16 };
    bool has_title = false;
    for (const Operation *const *operation = OPERATIONS; *operation; operation++) {
        if ((*operation)->purpose != purpose ||
            (!all && !str_in(str((*operation)->name), COMMON_COMMANDS)))
            continue;
        if (!has_title) {
            page_end_line(page);
            PARAGRAPH(page, BOLD, 0, "{}:", purpose_title(purpose));
            has_title = true;
        }
        WRITE(page, CYAN, "  {}", (*operation)->name);
        PARAGRAPH(page, PLAIN, SUMMARY_COLUMN, (*operation)->summary);
    }
}

static void write_program_help(Page *page, bool all)
{
    PARAGRAPH(page, PLAIN, 0, PROGRAM_SUMMARY);
    page_end_line(page);
    page_write(page, BOLD, S("Usage: "));
    PARAGRAPH(page, PLAIN, 0, "loadout COMMAND [OPTIONS]");
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++)
        write_commands(page, purpose, all);
    write_examples(page, "loadout scan  # start here: check this project and your home folder\n"
                         "loadout why pdf-tools  # why does this skill not load?\n"
                         "loadout fix --help  # what a command does, and its options\n"
                         "loadout --help --all  # every command\n"
                         "loadout --version");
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

Str render_help(Arena *arena, const Operation *operation, bool all, Look look)
{
    look.width = look.width ? MIN(look.width, 100) : 80;
    look.wraps = true;
    Page page = page_new(arena, look);
    if (operation)
        write_operation_help(&page, operation);
    else
        write_program_help(&page, all);
    return buf_str(&page.out);
}
