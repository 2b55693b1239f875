// Skillporter's shape for `instructions`, and how it ranks instruction files. The ranks are labels
// that it gives to paths, and say nothing of the order in which an agent reads the files.
#include "base/sha256.h"
#include "compat/skillporter/documents.h"

enum { HASH_DIGITS = 16 };

static bool is_outside_project(Str path)
{
    return is_one_of(str_at(path, 0), "~/");
}

size_t skillporter_precedence(Str path)
{
    if (is_outside_project(path))
        return 5;
    if (str_in(path, "CLAUDE.md AGENTS.md .github/copilot-instructions.md"))
        return 10;
    if (str_in(path, ".claude/CLAUDE.md .gemini/GEMINI.md .windsurfrules .continuerules"))
        return 20;
    if (str_is(path, ".cursorrules"))
        return 30;
    return 15;
}

static Str scope_kind(Str path)
{
    if (is_outside_project(path))
        return S("user");
    if (str_has(path, "rules/") || str_has(path, "/instructions/"))
        return S("scoped-rule");
    if (str_is(path, "AGENTS.md"))
        return S("cross-agent-root");
    if (str_is(path, ".cursorrules"))
        return S("legacy-root");
    if (str_has(path, "/"))
        return S("project-dir");
    return S("project-root");
}

void skillporter_put_rank(Object o, Str path)
{
    put_text(o, "scope_kind", scope_kind(path));
    put_count(o, "precedence", skillporter_precedence(path));
}

Value *skillporter_instruction_files(Arena *arena, InstructionDocuments documents)
{
    Value *list = value_list(arena);
    FOR_EACH (document, documents) {
        Object o = add_object(arena, list);
        put_text(o, "path", document->path);
        put_texts(o, "harnesses", document->harnesses);
        skillporter_put_rank(o, document->path);
        put_flag(o, "is_path_scoped", document->is_path_scoped);
        put_text(o, "sha256",
                 str_take(sha256(arena, document->asset->document.normalized), HASH_DIGITS));
        put_count(o, "estimated_tokens", document->tokens);
        put_count(o, "directive_count", document->directives.len);
        put_count(o, "unclassified_count", document->unclassified.len);
    }
    return list;
}

static void put_files(Object o, InstructionDocuments documents)
{
    Strs scoped = {0};
    Strs agents = {0};
    FOR_EACH (document, documents) {
        FOR_EACH (harness, document->harnesses)
            PUSH(o.arena, agents, harness);
        if (document->is_path_scoped)
            PUSH(o.arena, scoped, document->path);
    }
    put_value(o, "discovered_files", skillporter_instruction_files(o.arena, documents));
    put_texts(o, "preserved_scoped_files", scoped);
    put_texts(o, "agents_covered", strs_unique(o.arena, agents));
}

static void put_shared(Object o, DirectiveGroups groups)
{
    Value *all = put_list(o, "shared_instructions");
    Value *sections = put_list(o, "shared_sections");
    FOR_EACH (group, groups) {
        FOR_EACH (directive, group->directives)
            add_text(o.arena, all, directive);
        Object section = add_object(o.arena, sections);
        put_text(section, "heading", group->name);
        put_texts(section, "directives", group->directives);
    }
}

static void put_other_lines(Object o, InstructionDocuments documents)
{
    Value *blocks = put_list(o, "preserved_blocks");
    Value *sections = put_list(o, "unclassified_sections");
    Value *lines = put_list(o, "unclassified_lines");
    Map seen = {0};
    FOR_EACH (document, documents) {
        if (document->is_path_scoped)
            continue;
        FOR_EACH (block, document->blocks)
            if (map_add(o.arena, &seen, block))
                add_text(o.arena, blocks, block);
        FOR_EACH (line, document->unclassified) {
            Object section = add_object(o.arena, sections);
            put_text(section, "file", document->path);
            put_text(section, "text", line);
            if (map_add(o.arena, &seen, line))
                add_text(o.arena, lines, line);
        }
    }
}

static void put_findings(Object top, const InstructionsResult *result)
{
    Value *conflicts = put_list(top, "conflicts");
    FOR_EACH (row, result->conflicts) {
        Object o = add_object(top.arena, conflicts);
        put_text(o, "category", str(row.category));
        put_text(o, "summary", row.finding->message);
        put_text(o, "file_a", row.a.path);
        put_text(o, "directive_a", row.a.text);
        put_text(o, "file_b", row.b.path);
        put_text(o, "directive_b", row.b.text);
        put_text(o, "id", row.finding->id);
    }
    Value *references = put_list(top, "outdated_instructions");
    FOR_EACH (row, result->outdated) {
        Object o = add_object(top.arena, references);
        put_text(o, "file", row.directive.path);
        put_text(o, "reference", row.reference);
        put_text(o, "directive", row.directive.text);
        put_text(o, "reason", row.reason);
        put_text(o, "id", row.finding->id);
    }
    Value *unread = put_list(top, "not_read");
    FOR_EACH (finding, result->unread)
        add_text(top.arena, unread, finding->message);
}

const Value *skillporter_instructions(Arena *arena, const Result *result)
{
    const InstructionsResult *instructions = result->instructions;
    Object o = skillporter_document(arena, "loadout_consolidate_preview");
    put_text(o, "root", instructions->report->loadout->root);
    put_files(o, instructions->documents);
    put_value(o, "overlap_percentage",
              value_new(arena, VALUE_FLOAT, tenths_text(arena, instructions->overlap_tenths)));
    put_shared(o, instructions->shared);
    put_other_lines(o, instructions->documents);
    Object specific = put_object(o, "agent_specific_instructions");
    FOR_EACH (group, instructions->agent_specific)
        put_texts(specific, str_c(arena, group->name), group->directives);
    put_findings(o, instructions);
    return o.map;
}
