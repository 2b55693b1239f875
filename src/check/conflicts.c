// Directives that may contradict each other, and directives that name a file which is gone.
//
// Two directives conflict if they pick different tools for one job, or if one forbids something
// and another file's asks for something in three of the same words. All of this matches words and
// not meaning, and is often wrong, so only `loadout instructions` runs these checks.
#include "check/conflicts.h"

#include "check/advice.h"
#include "check/checker.h"

enum {
    SHARED_TERMS = 3,
    SHORTEST_TERM = 4,
    MOST_FINDINGS = 1000, // Of each check
    MOST_COMPARISONS = 20000000,
    COST_OF_A_MATCH = 100, // In comparisons
};

typedef VEC(const Directive *) DirectiveList;

static DirectiveList all_directives(Checker *c)
{
    DirectiveList all = {0};
    if (!c->settings->measured)
        return all;
    FOR_EACH (document, c->settings->measured->instructions)
        for (size_t i = 0; i < document->directives.len; i++)
            PUSH(c->arena, all, &document->directives.at[i]);
    return all;
}

static void cite_directive(Checker *c, Finding *f, const Directive *directive)
{
    const Asset *asset = directive->document->asset;
    finding_add_skill(c, f, asset);
    finding_cite(c, f, asset->path, directive->line, directive_excerpt(c->arena, directive));
}

static void report_too_many(Checker *c, const char *what)
{
    Finding *f = finding_report(c, "there are too many {} to list them all", what);
    f->kind = FOUND_TOO_MANY;
    fingerprint_parts(c, f, STRS(c->arena, S("too many")));
}

static void report_conflict(Checker *c, Conflict conflict, Str message)
{
    Finding *f = finding_new(c, message);
    Conflict *detail = NEW(c->arena, Conflict);
    *detail = conflict;
    f->kind = FOUND_CONFLICT;
    f->detail = detail;
    cite_directive(c, f, conflict.a);
    cite_directive(c, f, conflict.b);
    finding_add_advice(c, f, "If the two disagree, change or remove one of them");
    Strs texts =
        STRS(c->arena, instruction_fingerprint_path(c, conflict.a->document->asset),
             instruction_fingerprint_path(c, conflict.b->document->asset),
             directive_excerpt(c->arena, conflict.a), directive_excerpt(c->arena, conflict.b));
    fingerprint_texts(c, f, texts, message);
}

// Different tools for one job

typedef struct {
    const char *category;
    const char *tools; // In alphabetical order
} ToolChoice;

static const ToolChoice CHOICES[] = {
    {.category = "JavaScript package manager", .tools = "bun npm pnpm yarn"},
    {.category = "Python environment/package manager", .tools = "conda pipenv poetry uv"},
    {.category = "JavaScript test runner", .tools = "jest vitest"},
    {.category = "E2E browser test runner", .tools = "cypress playwright"},
    {.category = "Python test runner", .tools = "pytest unittest"},
    {.category = "Indentation style", .tools = "spaces tabs"},
};

// Whether the text before a tool's name ends like "never use ".
static bool is_ruled_out(Str before)
{
    FOR_EACH_FIELD (verb, S(" use ; using ; run ; "), ';') {
        Str ending = str_skip(before, before.len - MIN(before.len, verb.len));
        if (str_eq(ending, verb)) {
            before.len -= verb.len;
            break;
        }
    }
    return str_ends(before, "never") || str_ends(before, "not") || str_ends(before, "n't") ||
           str_ends(before, "avoid") || str_ends(before, "instead of");
}

static bool picks(Str key, Str tool)
{
    size_t at = find_whole_word(key, tool, 0);
    while (at != NOT_FOUND && is_ruled_out(str_take(key, at)))
        at = find_whole_word(key, tool, at + 1);
    return at != NOT_FOUND;
}

// Empty unless it picks exactly one.
static Str picked_tool(Str key, const char *tools)
{
    Str picked = {0};
    FOR_EACH_FIELD (tool, str(tools), ' ') {
        if (!picks(key, tool))
            continue;
        if (picked.len)
            return (Str){0};
        picked = tool;
    }
    return picked;
}

static void find_rival_tools(Checker *c, DirectiveList orders, const ToolChoice *choice)
{
    Map first_to_pick = {0}; // Directive, by tool
    FOR_EACH (directive, orders) {
        void **first =
            map_slot(c->arena, &first_to_pick, picked_tool(directive->key, choice->tools));
        if (!*first)
            *first = (void *)directive;
    }
    Strs picked = {0};
    FOR_EACH_FIELD (tool, str(choice->tools), ' ')
        if (map_get(&first_to_pick, tool))
            PUSH(c->arena, picked, tool);
    if (picked.len < 2)
        return;
    Conflict conflict = {.category = choice->category,
                         .a = map_get(&first_to_pick, picked.at[0]),
                         .b = map_get(&first_to_pick, picked.at[1])};
    report_conflict(
        c, conflict,
        fmt(c->arena, "one directive picks {} and another {}", picked.at[0], picked.at[1]));
}

// One forbids what another asks for

// The terms that one directive shares with the prohibition that is being compared.
typedef struct {
    const Directive *prohibition;
    size_t count;
    Str terms[SHARED_TERMS];
} SharedTerms;

typedef struct {
    DirectiveList requests; // The directives that forbid nothing
    Map by_term;            // Indexes into `requests`
    SharedTerms *shared;    // One for each of `requests`
    Map reported;           // A set of two files and three terms
    size_t comparisons;
} TermIndex;

static Strs terms_of(Arena *arena, Str key)
{
    Strs terms = {0};
    while (key.len) {
        Str term = str_take(key, str_span(key, LOWER DIGITS));
        if (term.len >= SHORTEST_TERM &&
            !str_in(term, "always never prefer before should must avoid"))
            PUSH(arena, terms, term);
        key = str_skip(key, term.len + 1);
    }
    return strs_unique(arena, terms);
}

static bool is_exhausted(const TermIndex *index)
{
    return index->reported.items.len >= MOST_FINDINGS || index->comparisons > MOST_COMPARISONS;
}

static void report_opposites(Checker *c, TermIndex *index, SharedTerms *shared,
                             const Directive *request)
{
    index->comparisons += COST_OF_A_MATCH;
    Str terms = strs_join(c->arena, (Strs){.at = shared->terms, .len = SHARED_TERMS}, ", ");
    Strs files = STRS(c->arena, shared->prohibition->document->path, request->document->path);
    SORT(files, str_compare);
    Str key = fmt(c->arena, "{}\n{}\n{}", files.at[0], files.at[1], terms);
    if (!map_add(c->arena, &index->reported, key))
        return;
    report_conflict(
        c,
        (Conflict){.category = "contradictory-directive", .a = shared->prohibition, .b = request},
        fmt(c->arena, "one forbids and one asks for something about: {}", terms));
}

static void compare_prohibition(Checker *c, TermIndex *index, const Directive *prohibition)
{
    Strs terms = terms_of(c->arena, prohibition->key);
    FOR_EACH (term, terms) {
        const Indexes *holders = map_get(&index->by_term, term);
        for (size_t i = 0; holders && i < holders->len && !is_exhausted(index); i++) {
            index->comparisons++;
            const Directive *request = index->requests.at[holders->at[i]];
            SharedTerms *shared = &index->shared[holders->at[i]];
            if (shared->prohibition != prohibition)
                *shared = (SharedTerms){.prohibition = prohibition};
            if (request->document == prohibition->document || shared->count == SHARED_TERMS)
                continue;
            shared->terms[shared->count++] = term;
            if (shared->count == SHARED_TERMS)
                report_opposites(c, index, shared, request);
        }
    }
}

static void find_opposites(Checker *c, DirectiveList directives)
{
    TermIndex index = {0};
    DirectiveList prohibitions = {0};
    FOR_EACH (directive, directives) {
        if (directive_has_word(
                directive, "never;do not;don't;don’t;forbid;forbidden;avoid;instead of;not use")) {
            PUSH(c->arena, prohibitions, directive);
            continue;
        }
        Strs terms = terms_of(c->arena, directive->key);
        FOR_EACH (term, terms)
            GROUP(c->arena, &index.by_term, term, Indexes, index.requests.len);
        PUSH(c->arena, index.requests, directive);
    }
    if (!index.requests.len)
        return;
    index.shared = NEW_ARRAY(c->arena, SharedTerms, index.requests.len);
    FOR_EACH (prohibition, prohibitions)
        compare_prohibition(c, &index, prohibition);
    if (is_exhausted(&index))
        report_too_many(c, "conflicts");
}

static void instruction_conflict(Checker *c)
{
    DirectiveList directives = all_directives(c);
    DirectiveList orders = {0};
    FOR_EACH (directive, directives)
        if (directive_has_word(directive, "always;must;prefer;use;run;standardize on"))
            PUSH(c->arena, orders, directive);
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++)
        find_rival_tools(c, orders, &CHOICES[i]);
    find_opposites(c, directives);
}

// Paths that are gone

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

Strs directive_source_paths(Arena *arena, const Directive *directive)
{
    Strs paths = {0};
    Str rest = directive->text;
    str_cut(&rest, '`');
    while (str_has(rest, "`")) {
        Str quoted = str_cut(&rest, '`');
        if (is_source_path(quoted))
            PUSH(arena, paths, quoted);
        str_cut(&rest, '`');
    }
    return paths;
}

static void report_outdated(Checker *c, const Directive *directive, Str path)
{
    const Asset *asset = directive->document->asset;
    Finding *f = finding_report(c, "{} does not exist in the project", path);
    OutdatedPath *detail = NEW(c->arena, OutdatedPath);
    *detail = (OutdatedPath){.directive = directive, .path = path};
    f->kind = FOUND_OUTDATED_PATH;
    f->detail = detail;
    cite_directive(c, f, directive);
    finding_add_advice(c, f, "Correct or remove {q} in {}", path,
                       shell_path(c->loadout, asset->path));
    fingerprint_texts(c, f, STRS(c->arena, path), instruction_fingerprint_path(c, asset));
}

static void outdated_path(Checker *c)
{
    DirectiveList directives = all_directives(c);
    Map reported = {0};
    FOR_EACH (directive, directives) {
        Strs paths = directive_source_paths(c->arena, directive);
        FOR_EACH (path, paths) {
            if (!map_get(&c->settings->measured->missing_paths, path) ||
                !map_add(c->arena, &reported,
                         fmt(c->arena, "{}\n{}", directive->document->path, path)))
                continue;
            if (reported.items.len > MOST_FINDINGS) {
                report_too_many(c, "outdated references");
                return;
            }
            report_outdated(c, directive, path);
        }
    }
}

const Check CONFLICT_CHECKS[] = {
    {.id = "instruction-conflict",
     .severity = SEVERITY_WARNING,
     .summary = "Two instructions may contradict each other",
     .cause = "They pick different tools for one job, or one forbids what the other asks for in "
              "three of the same words. This is often wrong, so only 'loadout instructions' looks "
              "for it.",
     .cure = "Change one of them, or ack the finding if they agree.",
     .run = instruction_conflict,
     .view_only = true},
    {.id = "instruction-outdated-path",
     .severity = SEVERITY_WARNING,
     .summary = "An instruction names a file that does not exist",
     .cause = "A source path in backticks leads nowhere from the project's root. It may be an "
              "example, or relative to a package, so only 'loadout instructions' looks for this.",
     .cure = "Correct the path, or ack the finding if it is an example.",
     .run = outdated_path,
     .view_only = true},
    {0},
};
