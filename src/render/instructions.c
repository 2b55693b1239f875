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

static void write_directive(Page *page, const Directive *directive)
{
    Arena *arena = page->out.arena;
    Str text = utf8_one_line(arena, directive_excerpt(arena, directive));
    PARAGRAPH(page, DIM, 4, "{}:{}: {}", directive->document->path, directive->line,
              excerpt(arena, text, MOST_COLUMNS_OF_DIRECTIVE));
}

static void write_conflicts(Page *page, Findings conflicts)
{
    if (!conflicts.len) {
        rows_write_heading(page, S("No conflicts"));
        return;
    }
    rows_write_heading(page, fmt(page->out.arena, "{n} possible conflict{s}", conflicts.len));
    for (size_t i = 0; i < rows_shown(page, conflicts.len); i++) {
        const Finding *finding = conflicts.at[i];
        const Conflict *conflict = finding->detail;
        PARAGRAPH(page, YELLOW, 2, "{} {}: {}", finding->id, conflict->category, finding->message);
        write_directive(page, conflict->a);
        write_directive(page, conflict->b);
    }
    rows_write_rest(page, conflicts.len);
}

static void write_outdated(Page *page, Findings references)
{
    if (references.len)
        rows_write_heading(page, fmt(page->out.arena, "{n} outdated reference{s}", references.len));
    for (size_t i = 0; i < rows_shown(page, references.len); i++) {
        const Finding *finding = references.at[i];
        const Directive *directive = ((const OutdatedPath *)finding->detail)->directive;
        PARAGRAPH(page, YELLOW, 2, "{} {}:{}: {}", finding->id, directive->document->path,
                  directive->line, finding->message);
    }
    rows_write_rest(page, references.len);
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
        write_conflicts(page, instructions->conflicts);
        write_outdated(page, instructions->outdated);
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

    bool has_guesses = instructions->conflicts.len || instructions->outdated.len;
    if (has_guesses || instructions->report->acked.len)
        page_end_line(page);
    if (instructions->report->acked.len)
        PARAGRAPH(page, DIM, 0, "{n} acknowledged", instructions->report->acked.len);
    if (has_guesses)
        PARAGRAPH(page, DIM, 0, "To accept one as it is: loadout ack{} ID",
                  root_option(instructions->report->loadout));
}

const View INSTRUCTIONS_VIEW = {.write = instructions_text, .json = skillporter_instructions};
