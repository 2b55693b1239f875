// `instructions` as text: the files and who reads them, then what was found in them.
#include "base/utf8.h"
#include "compat/skillporter/documents.h"
#include "render/rows.h"
#include "render/view.h"

enum { MOST_COLUMNS_OF_DIRECTIVE = 200 };

static void write_files(Page *page, const InstructionsResult *instructions)
{
    static const Column columns[] = {{.title = "file", .narrowest = 20},
                                     {.title = "tokens", .right_aligned = true},
                                     {.title = "read by", .is_prose = true}};
    Arena *arena = page->out.arena;
    InstructionDocuments documents = instructions->documents;
    PARAGRAPH(page, BOLD, 0,
              "{n} instruction file{s}; {}% of the directives are repeats. Tokens are estimates.",
              documents.len, tenths_text(arena, instructions->overlap_tenths));
    Table table = TABLE(columns);
    for (size_t i = 0; i < rows_shown(page, documents.len); i++) {
        const InstructionDocument *document = documents.at[i];
        table_add(page, &table, PLAIN, document->path);
        table_add(page, &table, PLAIN, fmt(arena, "{n}", document->tokens));
        table_add(page, &table, PLAIN,
                  fmt(arena, "{}{}", strs_join(arena, document->harnesses, ", "),
                      document->is_path_scoped ? " (for some paths)" : ""));
    }
    table_write(page, &table, 2);
    rows_write_rest(page, documents.len);
}

static void write_directive(Page *page, CitedDirective directive)
{
    Arena *arena = page->out.arena;
    PARAGRAPH(page, DIM, 4, "{}:{}: {}", directive.path, directive.line,
              excerpt(arena, utf8_one_line(arena, directive.text), MOST_COLUMNS_OF_DIRECTIVE));
}

static void write_conflicts(Page *page, const InstructionsResult *instructions)
{
    size_t count = instructions->conflicts.len;
    if (!count) {
        rows_write_heading(page, S("No conflicts"));
        return;
    }
    rows_write_heading(page, fmt(page->out.arena, "{n} conflict{s}", count));
    for (size_t i = 0; i < rows_shown(page, count); i++) {
        ConflictRow row = instructions->conflicts.at[i];
        PARAGRAPH(page, YELLOW, 2, "{} {}", row.finding->id, row.finding->message);
        write_directive(page, row.a);
        write_directive(page, row.b);
    }
    rows_write_rest(page, count);
}

static void write_outdated(Page *page, const InstructionsResult *instructions)
{
    size_t count = instructions->outdated.len;
    if (count)
        rows_write_heading(page, fmt(page->out.arena, "{n} outdated reference{s}", count));
    for (size_t i = 0; i < rows_shown(page, count); i++) {
        OutdatedRow row = instructions->outdated.at[i];
        PARAGRAPH(page, row.finding->severity == SEVERITY_NOTE ? PLAIN : YELLOW, 2, "{} {}:{}: {}",
                  row.finding->id, row.directive.path, row.directive.line, row.reason);
    }
    rows_write_rest(page, count);
}

static void write_shared(Page *page, DirectiveGroups groups)
{
    Strs shared = {0};
    FOR_EACH (group, groups)
        FOR_EACH (directive, group->directives)
            PUSH(page->out.arena, shared, directive);
    rows_write_sentences(page, S("Directives that every agent could share"), shared);
}

static void instructions_text(Page *page, const Result *result)
{
    const InstructionsResult *instructions = result->instructions;
    if (instructions->documents.len) {
        write_files(page, instructions);
        write_conflicts(page, instructions);
        write_outdated(page, instructions);
    } else {
        PARAGRAPH(page, PLAIN, 0, "There are no {}instruction files in {}.",
                  instructions->unread.len ? "readable " : "", instructions->report->loadout->root);
    }
    if (page->is_verbose)
        write_shared(page, instructions->shared);
    Strs unread = {0};
    FOR_EACH (finding, instructions->unread)
        PUSH(page->out.arena, unread, fmt(page->out.arena, "{} {}", finding->id, finding->message));
    rows_write_sentences(page, S("Not read"), unread);

    bool has_findings = instructions->conflicts.len || instructions->outdated.len;
    if (has_findings || instructions->report->acked.len)
        page_end_line(page);
    if (instructions->report->acked.len)
        PARAGRAPH(page, DIM, 0, "{n} acknowledged", instructions->report->acked.len);
    if (has_findings)
        PARAGRAPH(page, DIM, 0, "To accept one as it is: loadout ack{} ID",
                  root_option(instructions->report->loadout));
}

const View INSTRUCTIONS_VIEW = {.write = instructions_text, .json = skillporter_instructions};
