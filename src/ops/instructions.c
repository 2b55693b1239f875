#include "insight/instructions.h"

#include "base/file.h"
#include "base/path.h"
#include "ops/insight.h"
#include "resolve/profile.h"

static const char *harness_named_in(Str key)
{
    FOR_ROWS (profile, PROFILES, id)
        FOR_EACH_FIELD (keyword, str(profile->keywords), ';')
            if (find_whole_word(key, keyword, 0) != NOT_FOUND)
                return profile->id;
    return NULL;
}

typedef struct {
    Map by_heading, by_harness; // Strs
    Strs flat;
} Sorting;

static Sorting sort_directives(Arena *arena, Directives directives)
{
    Sorting sorting = {0};
    Map seen = {0};
    OBTAIN(arena, &sorting.by_heading, S(""), Strs);
    FOR_EACH (directive, directives) {
        if (directive.file->is_path_scoped || !map_add(arena, &seen, directive.key))
            continue;
        const char *harness = harness_named_in(directive.key);
        GROUP(arena, harness ? &sorting.by_harness : &sorting.by_heading,
              harness ? str(harness) : directive.heading, Strs, directive.text);
    }
    FOR_EACH (section, sorting.by_heading.items)
        FOR_EACH (text, *(const Strs *)section.value)
            PUSH(arena, sorting.flat, text);
    return sorting;
}

static void put_shared(Object o, const Sorting *sorting)
{
    put_texts(o, "shared_instructions", sorting->flat);
    Value *sections = put_list(o, "shared_sections");
    FOR_EACH (section, sorting->by_heading.items) {
        if (!((const Strs *)section.value)->len)
            continue;
        Object one = add_object(o.arena, sections);
        put_text(one, "heading", section.key);
        put_texts(one, "directives", *(const Strs *)section.value);
    }
}

static void put_the_rest(Object o, const InstructionSet *set)
{
    Value *blocks = put_list(o, "preserved_blocks");
    Value *sections = put_list(o, "unclassified_sections");
    Value *lines = put_list(o, "unclassified_lines");
    Map seen = {0};
    FOR_EACH (file, set->files) {
        if (file->is_path_scoped)
            continue;
        FOR_EACH (block, file->blocks)
            if (map_add(o.arena, &seen, block))
                add_text(o.arena, blocks, block);
        FOR_EACH (line, file->unclassified) {
            Object section = add_object(o.arena, sections);
            put_text(section, "file", file->path);
            put_text(section, "text", line);
            if (map_add(o.arena, &seen, line))
                add_text(o.arena, lines, line);
        }
    }
}

static bool is_source_path(Str text)
{
    Str rest = text;
    Str name = path_name(text);
    size_t dot = str_find_last(name, '.');
    return str_all(text, ALNUM "_./-") && !str_has(text, "..") && dot != NOT_FOUND &&
           str_all(str_skip(name, dot + 1), ALNUM) &&
           str_in(str_cut(&rest, '/'),
                  "src app lib packages scripts tests cmd internal config backend frontend");
}

static void put_outdated(const Context *context, Object o, Str root, Directives directives)
{
    Value *list = put_list(o, "outdated_instructions");
    Map seen = {0};
    FOR_EACH (directive, directives) {
        for (Str rest = directive.text; str_cut(&rest, '`'), str_has(rest, "`");) {
            Str path = str_cut(&rest, '`');
            if (!is_source_path(path) ||
                !map_add(o.arena, &seen, fmt(o.arena, "{}\n{}", directive.file->path, path)) ||
                file_exists(context->overlay, path_join(o.arena, root, path)))
                continue;
            Object one = add_object(o.arena, list);
            put_text(one, "file", directive.file->path);
            put_text(one, "reference", path);
            put_text(one, "directive", directive.text);
            put_text(one, "reason", fmt(o.arena, "{} does not exist in the project", path));
        }
    }
}

static Directives put_files(Object o, const InstructionSet *set)
{
    Directives all = {0};
    Strs scoped = {0};
    Strs agents = {0};
    FOR_EACH (file, set->files) {
        FOR_EACH (directive, file->directives)
            PUSH(o.arena, all, directive);
        FOR_EACH (harness, file->harnesses)
            PUSH(o.arena, agents, harness);
        if (file->is_path_scoped)
            PUSH(o.arena, scoped, file->path);
    }
    put(o, "discovered_files", describe_instruction_documents(o.arena, set));
    put_texts(o, "preserved_scoped_files", scoped);
    put_texts(o, "agents_covered", strs_unique(o.arena, agents));
    return all;
}

static Result instructions(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_INSTRUCTIONS};
    Str root = {0};
    if (!find_root(context, request, &result, &root))
        return result;
    InstructionSet set = find_instruction_documents(context, root);
    result.notices = set.unreadable;
    Object o = open_document(arena, request, &result, "loadout_consolidate_preview");
    put_text(o, "root", root);
    Directives all = put_files(o, &set);
    put(o, "overlap_percentage", percentage(arena, overlap_tenths(arena, &set)));
    Sorting sorting = sort_directives(arena, all);
    put_shared(o, &sorting);
    put_the_rest(o, &set);
    Object specific = put_object(o, "agent_specific_instructions");
    FOR_EACH (entry, sorting.by_harness.items)
        put_texts(specific, str_c(arena, entry.key), *(const Strs *)entry.value);
    Value *conflicts = put_list(o, "conflicts");
    if (!add_conflicts(arena, all, conflicts))
        PUSH(arena, result.degraded, S("there are too many conflicts to list them all"));
    if (set.unreadable.len)
        PUSH(arena, result.degraded,
             S("some files could not be read, so the answer may be incomplete"));
    put_outdated(context, o, root, all);
    bool is_faulty = conflicts->items.len || value_get(o.map, "outdated_instructions")->items.len;
    result.exit_code = request->ci && is_faulty ? EXIT_FAILED : EXIT_OK;
    return result;
}

const Operation INSTRUCTIONS_OPERATION = {
    .name = "instructions",
    .summary = "Find repeats and conflicts among instruction files",
    .description =
        "Reads CLAUDE.md, AGENTS.md and the project's other instruction files together, and "
        "reports what they repeat, "
        "where they disagree, and the paths that they name which are gone. It merges nothing.",
    .options = OPTIONS(OPTION("ci", ci, NULL, "Fail on a conflict or an outdated reference"),
                       INSIGHT_OPTIONS),
    .examples = "loadout instructions\n"
                "loadout instructions --verbose  # with the directives that all agents could share",
    .exit_codes = "0 done, 1 a conflict or an outdated reference (with --ci), 2 an error",
    .error_code = EXIT_USAGE,
    .run = instructions,
};
