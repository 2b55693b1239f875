// The short text views of `catalog`, `detect`, `matrix`, `insights`, `preview`, `instructions` and
// `suggest`.
#include "base/utf8.h"
#include "render/document.h"

static void write_sentences(Page *page, const Result *result, const char *title, Values sentences)
{
    if (sentences.len)
        write_heading(page, str(title));
    for (size_t i = 0; i < rows_shown(result, sentences.len); i++)
        page_paragraph(page, PLAIN, 2, sentences.at[i]->text);
    write_rest(page, result, sentences.len);
}

void write_catalog(Page *page, const Result *result)
{
    const Value *document = result->document;
    Values findings = list_at(document, "findings");
    PARAGRAPH(page, BOLD, 0, "{n} skill{s} in {}, with {n} byte{s} of descriptions",
              count_at(document, "skills"), joined_at(page, document, "roots"),
              count_at(document, "catalogue_bytes"));
    write_heading(page, findings.len ? fmt(page->out.arena, "{n} finding{s}", findings.len)
                                     : S("No findings"));
    for (size_t i = 0; i < rows_shown(result, findings.len); i++) {
        Str severity = value_get_text(findings.at[i], "severity");
        Strs skills = value_texts(page->out.arena, value_get(findings.at[i], "skills"));
        WRITE(page,
              str_is(severity, "high")  ? RED
              : str_is(severity, "low") ? BLUE
                                        : YELLOW,
              "  {} {}: ", severity, value_get_text(findings.at[i], "kind"));
        page_prose(page, PLAIN, 4,
                   fmt(page->out.arena, skills.len ? "{} ({})" : "{}",
                       value_get_text(findings.at[i], "detail"),
                       strs_sentence(page->out.arena, skills, rows_shown(result, skills.len))));
        page_end_line(page);
    }
    write_rest(page, result, findings.len);
    if (list_at(document, "omissions").len)
        write_heading(page, S("Not counted"));
    FOR_EACH (omission, list_at(document, "omissions")) {
        Str what = escaped(page->out.arena, value_get_text(omission, "what"));
        PARAGRAPH(page, PLAIN, 2, "{}: {n} file{s}, {n} byte{s}",
                  value_get_text(omission, "subject"), count_at(omission, "count"),
                  count_at(omission, "size"));
        page_paragraph(page, DIM, 4,
                       result->is_verbose ? what : shortened(page->out.arena, what, 200));
    }
}

void write_detect(Page *page, const Result *result)
{
    static const Column columns[] = {{"harness"}, {"name"}, {"signs", .is_prose = true}};
    Table table = TABLE(columns);
    FOR_EACH (row, list_at(result->document, "detected")) {
        table_add(page, &table, CYAN, value_get_text(row, "harness"));
        table_add(page, &table, PLAIN, value_get_text(row, "display_name"));
        table_add(page, &table, PLAIN, joined_at(page, row, "reasons"));
    }
    if (table.cells.len)
        table_write(page, &table, 0);
    else
        PARAGRAPH(page, PLAIN, 0,
                  "No agent shows signs of use on PATH, in your home folder or in {}.",
                  value_get_text(result->document, "root"));
}

void write_matrix(Page *page, const Result *result)
{
    static const Column columns[] = {
        {"harness"}, {"known from"}, {"skill folders", .is_prose = true}};
    Table table = TABLE(columns);
    size_t others = 0;
    FOR_EACH (row, list_at(result->document, "harnesses")) {
        Str level = value_get_text(row, "verification_level");
        Str in_project = joined_at(page, row, "project_paths");
        Str in_home = result->is_verbose ? joined_at(page, row, "user_paths") : S("");
        if (!result->is_verbose && !value_get_text(row, "docs").len &&
            str_is(level, "UNVERIFIED")) {
            others++;
            continue;
        }
        table_add(page, &table, CYAN, value_get_text(row, "id"));
        table_add(page, &table, PLAIN,
                  str(str_starts(level, "RUN")   ? "running it"
                      : str_starts(level, "DOC") ? "its docs"
                                                 : "unverified"));
        table_add(page, &table, PLAIN,
                  fmt(page->out.arena, "{}{}{}", in_project,
                      in_project.len && in_home.len ? ", " : "", in_home));
    }
    table_write(page, &table, 0);
    if (others)
        PARAGRAPH(page, DIM, 0, "--verbose adds {n} more, and the folders in your home.", others);
}

static int by_size(const void *a, const void *b)
{
    return ORDER(count_at(*(const Value *const *)b, "estimated_tokens"),
                 count_at(*(const Value *const *)a, "estimated_tokens"));
}

void write_insights(Page *page, const Result *result)
{
    static const Column columns[] = {
        {"skill", .narrowest = 20}, {"at start", true}, {"on use", true}, {"uses", true}};
    const Value *document = result->document;
    Arena *arena = page->out.arena;
    Values skills = {0};
    FOR_EACH (member, value_members(value_get(document, "skills")))
        PUSH(arena, skills, member.value);
    SORT(skills, by_size);
    PARAGRAPH(page, PLAIN, 0,
              "{n} skill{s}: about {n} tokens in all, {n} of them in names and descriptions",
              skills.len, count_at(document, "total_estimated_skill_tokens"),
              count_at(document, "always_loaded_skill_index_tokens"));
    PARAGRAPH(page, PLAIN, 0, "{n} instruction file{s}: about {n} tokens, {}% overlap",
              list_at(document, "instruction_files").len,
              count_at(document, "total_instruction_tokens"),
              value_get(document, "instruction_overlap_percentage")->text);
    Table table = TABLE(columns);
    for (size_t i = 0; i < rows_shown(result, skills.len); i++) {
        table_add(page, &table, PLAIN, value_get_text(skills.at[i], "name"));
        table_add(page, &table, PLAIN, fmt(arena, "{n}", count_at(skills.at[i], "index_tokens")));
        table_add(page, &table, PLAIN, fmt(arena, "{n}", count_at(skills.at[i], "body_tokens")));
        table_add(page, &table, PLAIN,
                  value_is_absent(value_get(skills.at[i], "usage_count"))
                      ? S("")
                      : fmt(arena, "{n}", count_at(skills.at[i], "usage_count")));
    }
    if (skills.len) {
        write_heading(page, S("Largest skills, in estimated tokens"));
        table_write(page, &table, 2);
    }
    write_rest(page, result, skills.len);
    write_sentences(page, result, "Worth changing",
                    list_at(document, "optimization_opportunities"));
    if (!list_at(document, "optimization_opportunities").len)
        write_heading(page, S("Nothing stands out"));
}

static void write_file(Page *page, const Result *result, Str text)
{
    Strs lines = strs_split(page->out.arena, text, '\n');
    for (size_t i = 0; i < rows_shown(result, lines.len); i++) {
        WRITE(page, CYAN, "  {}", str_swap(page->out.arena, lines.at[i], "\t", ' '));
        page_end_line(page);
    }
    write_rest(page, result, lines.len);
}

void write_preview(Page *page, const Result *result)
{
    const Value *document = result->document;
    const Value *adapted = value_get(document, "adapted_preview");
    Str path = value_get_text(document, "native_target_path");
    PARAGRAPH(page, BOLD, 0, "{} for {}", value_get_text(document, "skill"),
              value_get_text(document, "display_name"));
    if (path.len)
        PARAGRAPH(page, PLAIN, 2, "It would go, unchanged, to {}. Its body is about {n} token{s}.",
                  path, count_at(document, "estimated_body_tokens"));
    if (result->is_verbose)
        write_file(page, result, value_get_text(document, "native_content"));
    write_sentences(page, result, "Lost", list_at(document, "information_lost"));
    write_sentences(page, result, "Note", list_at(document, "limitations"));
    if (value_is_absent(adapted))
        return;
    write_heading(page,
                  fmt(page->out.arena, "As a rule file, {}", value_get_text(adapted, "path")));
    write_file(page, result, value_get_text(adapted, "content"));
    write_sentences(page, result, "Lost in a rule file", list_at(adapted, "limitations"));
}

static void write_directive(Page *page, Str file, Str text)
{
    PARAGRAPH(page, DIM, 4, "{}: {}", file,
              shortened(page->out.arena,
                        escaped(page->out.arena, utf8_one_line(page->out.arena, text)), 200));
}

static void write_instruction_faults(Page *page, const Result *result)
{
    Values conflicts = list_at(result->document, "conflicts");
    Values outdated = list_at(result->document, "outdated_instructions");
    write_heading(page, conflicts.len
                            ? fmt(page->out.arena, "{n} possible conflict{s}", conflicts.len)
                            : S("No conflicts"));
    for (size_t i = 0; i < rows_shown(result, conflicts.len); i++) {
        PARAGRAPH(page, YELLOW, 2, "{}: {}", value_get_text(conflicts.at[i], "category"),
                  value_get_text(conflicts.at[i], "summary"));
        write_directive(page, value_get_text(conflicts.at[i], "file_a"),
                        value_get_text(conflicts.at[i], "directive_a"));
        write_directive(page, value_get_text(conflicts.at[i], "file_b"),
                        value_get_text(conflicts.at[i], "directive_b"));
    }
    write_rest(page, result, conflicts.len);
    if (outdated.len)
        write_heading(page, fmt(page->out.arena, "{n} outdated reference{s}", outdated.len));
    for (size_t i = 0; i < rows_shown(result, outdated.len); i++)
        PARAGRAPH(page, YELLOW, 2, "{}: {}", value_get_text(outdated.at[i], "file"),
                  value_get_text(outdated.at[i], "reason"));
    write_rest(page, result, outdated.len);
}

void write_instructions(Page *page, const Result *result)
{
    static const Column columns[] = {
        {"file", .narrowest = 20}, {"tokens", true}, {"read by", .is_prose = true}};
    Values files = list_at(result->document, "discovered_files");
    if (!files.len) {
        PARAGRAPH(page, PLAIN, 0, "There are no instruction files in {}.",
                  value_get_text(result->document, "root"));
        return;
    }
    PARAGRAPH(page, BOLD, 0,
              "{n} instruction file{s}; {}% of the directives are repeats. Tokens are estimates.",
              files.len, value_get(result->document, "overlap_percentage")->text);
    Table table = TABLE(columns);
    for (size_t i = 0; i < rows_shown(result, files.len); i++) {
        table_add(page, &table, PLAIN, value_get_text(files.at[i], "path"));
        table_add(page, &table, PLAIN,
                  fmt(page->out.arena, "{n}", count_at(files.at[i], "estimated_tokens")));
        table_add(page, &table, PLAIN,
                  fmt(page->out.arena, "{}{}", joined_at(page, files.at[i], "harnesses"),
                      value_is_true(value_get(files.at[i], "is_path_scoped")) ? " (for some paths)"
                                                                              : ""));
    }
    table_write(page, &table, 2);
    write_rest(page, result, files.len);
    write_instruction_faults(page, result);
    if (result->is_verbose)
        write_sentences(page, result, "Directives that every agent could share",
                        list_at(result->document, "shared_instructions"));
}

void write_suggest(Page *page, const Result *result)
{
    Strs labels = {0};
    Values suggestions = list_at(result->document, "recommendations");
    FOR_EACH (signal, list_at(result->document, "detected_stack"))
        PUSH(page->out.arena, labels, value_get_text(signal, "label"));
    PARAGRAPH(page, PLAIN, 0, "Found: {}.",
              labels.len ? strs_join(page->out.arena, labels, ", ")
                         : S("no stack that loadout knows"));
    FOR_EACH (suggestion, suggestions) {
        write_heading(page, value_get_text(suggestion, "id"));
        PARAGRAPH(page, PLAIN, 2, "{} ({}).", value_get_text(suggestion, "problem_solved"),
                  value_get_text(suggestion, "why_relevant"));
        WRITE(page, CYAN, "  {}", value_get_text(suggestion, "install_command"));
        page_end_line(page);
    }
    page_end_line(page);
    PARAGRAPH(
        page, DIM, 0,
        suggestions.len
            ? "These are no endorsements, and are not pinned. Each is scanned only when you add it."
            : "There is nothing to suggest.");
}
