// Follows an instruction file's imports as its agent does, and says why one does not arrive. Most
// words that start with an @ are handles and package names, so a word counts as a failed import
// only if a file shows what was meant, or if it has the look of a path to a text.
#include "base/utf8.h"
#include "format/limits.h"
#include "resolve/imports.h"
#include "resolve/instructions.h"

// Every import is followed, but only so many of one file's failures are looked into.
enum { MAX_FAILURES_PER_FILE = 1000, MAX_WORDS_IN_PATH = 4, MAX_PATH_BYTES = 1024 };

// One import, as one agent meets it.
typedef struct {
    Resolver *r;
    const ImportRules *rules;
    Item *importer;
    Import import;
    Str folder, path; // The importer's, and the target's
} Attempt;

// It is reported unless the file comes some other way.
typedef struct {
    Str path;
    const Item *importer;
    Fault fault;
} LostImport;

typedef VEC(LostImport) LostImports;

static void *new_lost_imports(Resolver *r, const void *subject)
{
    (void)subject;
    return NEW(r->arena, LostImports);
}

static LostImports *lost_imports(Resolver *r)
{
    return cached_index(r, NULL, new_lost_imports);
}

static Str path_of(const Attempt *a, Str written)
{
    return locate_written(a->r, written, a->folder);
}

static FileKind kind_at(Resolver *r, Str path)
{
    return path_is_there(r, path) ? file_kind(r->overlay, path) : FILE_MISSING;
}

static bool is_file(const Attempt *a, Str path)
{
    return kind_at(a->r, path) == FILE_REGULAR;
}

// Without the dot.
static Str extension_of(Str path)
{
    return str_skip(path_name(path), path_stem(path).len + 1);
}

static Fault failure(const Attempt *a, Str subject, Str cause, Fix fix)
{
    const char *effect = "skips it without a word";
    if (a->rules->leaves_error)
        effect = "sends an error comment in its place";
    return (Fault){.kind = FAULT_IMPORT,
                   .line = a->import.line,
                   .subject = subject,
                   .cause = fmt(a->r->arena, "its import @{} {}", subject, cause),
                   .effect = str(effect),
                   .fix = fix};
}

static void fail(const Attempt *a, Str cause, Fix fix)
{
    add_instruction_fault(a->r, a->importer, failure(a, a->import.meant, cause, fix));
}

static void fail_unless_sent(const Attempt *a, Str path, Fault fault)
{
    LostImports *lost = lost_imports(a->r);
    PUSH(a->r->arena, *lost, (LostImport){.path = path, .importer = a->importer, .fault = fault});
}

// `sentence` has places for the import and for its file.
static Fix advice(const Attempt *a, const char *sentence)
{
    Arena *arena = a->r->arena;
    return fix_advice(fmt(arena, sentence, fmt(arena, "@{}", a->import.meant),
                          shell_path(a->r->loadout, a->importer->path)));
}

static Fix rewrite_fix(const Attempt *a, Str old, Str new)
{
    Arena *arena = a->r->arena;
    return replace_text_fix(a->r, a->importer, a->import.line, fmt(arena, "@{}", old),
                            fmt(arena, "@{}", new));
}

static void explain_spoiler(const Attempt *a)
{
    Str path = path_of(a, a->import.meant);
    if (!extension_of(path).len || !is_file(a, path))
        return;
    Str mark = {.ptr = &a->import.spoiler, .len = 1};
    Str cause = fmt(a->r->arena, "comes straight after {Q}", mark);
    Fault fault =
        failure(a, a->import.meant, cause,
                advice(a, "Write {q} in {} as a word of its own, with a space each side"));
    fault.effect = S("takes it for plain text");
    fault.may_be_meant = str_in(a->importer->name, a->rules->borrowed);
    fail_unless_sent(a, path, fault);
}

static bool explain_punctuation(const Attempt *a)
{
    Import import = a->import;
    Str path = path_of(a, import.meant);
    if (import.target.len <= import.meant.len || !is_file(a, path))
        return false;
    Str marks = str_skip(import.target, import.meant.len);
    Str cause = fmt(a->r->arena, "runs on into {Q}, which counts as part of the path", marks);
    Fix fix = advice(a, "Write {q} in {} as a word of its own, with a space each side");
    if (str_all(marks, ".,;:!?)"))
        fix = rewrite_fix(a, import.target, fmt(a->r->arena, "{} {}", import.meant, marks));
    Fault fault = failure(a, import.meant, cause, fix);
    fault.may_be_meant = str_in(a->importer->name, a->rules->borrowed);
    fail_unless_sent(a, path, fault);
    return true;
}

static bool explain_space(const Attempt *a)
{
    Str rest = str_take(a->import.rest, MAX_PATH_BYTES);
    size_t end = str_span_not(rest, " ");
    for (size_t words = 1; words < MAX_WORDS_IN_PATH && end < rest.len; words++) {
        end += 1 + str_span_not(str_skip(rest, end + 1), " ");
        Str written = str_take(rest, end);
        while (is_one_of(str_at(written, written.len - 1), ".,;:!?)"))
            written.len--;
        if (!extension_of(written).len || !is_file(a, path_of(a, written)))
            continue;
        Fix fix = fix_advice(fmt(a->r->arena, "Give {q} a name without spaces", written));
        if (a->rules->reads_like_markdown)
            fix = fix_certain(
                rewrite_fix(a, written, str_replace(a->r->arena, written, " ", S("\\ "))));
        add_instruction_fault(a->r, a->importer,
                              failure(a, written, S("ends at its first space"), fix));
        return true;
    }
    return false;
}

// "@types/*" and "@/hooks/*.ts" are no folders here.
static bool explain_glob(const Attempt *a)
{
    Str meant = a->import.meant;
    size_t slash = str_find_last(str_take(meant, str_span_not(meant, "*")), '/');
    if (!str_has(meant, "*") || !extension_of(meant).len || slash == 0)
        return false;
    if (slash != NOT_FOUND && kind_at(a->r, path_of(a, str_take(meant, slash))) != FILE_FOLDER)
        return false;
    fail(a, S("is a pattern, and only single files are imported"),
         advice(a, "Replace {q} in {} with one import for each file"));
    return true;
}

// The file of that name in another case, or from the top of the project. Empty if there is none.
static Str likely_file(const Attempt *a)
{
    Resolver *r = a->r;
    Str path = path_of(a, a->import.meant);
    if (!path.len || !extension_of(path).len || a->importer->level != LEVEL_PROJECT)
        return S("");
    Str from_top = fmt(r->arena, "./{}", a->import.meant);
    from_top = path_join(r->arena, project_folder(r), from_top);
    if (!str_eq(from_top, a->importer->path) && is_file(a, from_top))
        return from_top;
    if (!path_within(path, project_folder(r)))
        return S("");
    const Folder *folder = folder_at(&r->disk->folders, path_parent(path));
    FOR_EACH (child, folder->children)
        if (child.kind == FILE_REGULAR && str_eq_nocase(child.name, path_name(path)))
            return path_join(r->arena, path_parent(path), child.name);
    return S("");
}

static bool is_text_name(Str path)
{
    return str_in(extension_of(path), "md mdc mdx markdown txt rst adoc");
}

// A personal file is often meant to be missing, and "@/lib/a.ts" is a bundler's alias.
static bool looks_like_import(const Attempt *a)
{
    Str meant = a->import.meant;
    Str path = path_of(a, meant);
    bool is_outside =
        a->importer->level == LEVEL_PROJECT && !path_within(path, project_folder(a->r));
    if (is_outside || str_has(meant, ".local.") || str_any(meant, "*<{[$"))
        return false;
    if (is_text_name(meant) || str_starts(meant, "./") || str_starts(meant, "../"))
        return true;
    return extension_of(meant).len && str_has(meant, "/") &&
           kind_at(a->r, path_parent(path)) == FILE_FOLDER;
}

static void explain_missing(const Attempt *a)
{
    Resolver *r = a->r;
    Str meant = a->import.meant;
    if (file_leaves_workspace(r->overlay, a->path) || explain_punctuation(a) || explain_glob(a) ||
        explain_space(a))
        return;
    bool is_import = looks_like_import(a);
    Str likely = is_import || is_text_name(meant) ? likely_file(a) : S("");
    if (likely.len) {
        Str right = path_relative(r->arena, likely, a->folder);
        Str cause = fmt(r->arena, "names no file (from here, the path is {})", right);
        fail(a, cause, fix_certain(rewrite_fix(a, meant, right)));
    } else if (is_import) {
        fail(a, S("names no file"), advice(a, "Correct or remove {q} in {}"));
    } else if (a->rules->leaves_error && a->path.len && !str_starts(meant, "~")) {
        Fault fault = failure(a, meant, S(""), advice(a, "Put {q} between backticks in {}"));
        fault.cause = fmt(r->arena, "@{} counts as an import and names no file", meant);
        add_instruction_fault(r, a->importer, fault);
    }
}

// In a sentence, it may only be pointing the way.
static void explain_folder(const Attempt *a)
{
    bool must_be_meant = a->import.stands_alone || a->rules->leaves_error;
    if (!must_be_meant && !str_has(a->import.meant, "/"))
        return;
    Fault fault = failure(a, a->import.meant, S("is a folder, and only single files are imported"),
                          advice(a, "Replace {q} in {} with one import for each file"));
    fault.may_be_meant = !must_be_meant;
    add_instruction_fault(a->r, a->importer, fault);
}

static void explain_backslash(const Attempt *a)
{
    Str meant = a->import.meant;
    Str right = str_swap(a->r->arena, meant, "\\", '/');
    Str path = path_of(a, right);
    if (!is_file(a, path)) {
        explain_missing(a);
        return;
    }
    Fix fix = fix_certain(rewrite_fix(a, meant, right));
    fail_unless_sent(a, path, failure(a, meant, S("ends at its first backslash"), fix));
}

static bool has_wrong_extension(const Attempt *a)
{
    Str extension = extension_of(a->path);
    if (!a->rules->extensions || !extension.len || str_in_nocase(extension, a->rules->extensions))
        return false;
    Str cause = fmt(a->r->arena, "is a .{} file, a type that is never imported", extension);
    const char *cure = "Replace {q} in {} with a sentence that says when to read that file";
    if (is_text_name(a->path))
        cure = "Give the file of {q} a name that ends in .md, or a link with one, and use it in {}";
    fail(a, cause, advice(a, cure));
    return true;
}

static bool is_refused(const Attempt *a, size_t hops)
{
    Resolver *r = a->r;
    if (a->rules->stays_inside && a->importer->level == LEVEL_PROJECT &&
        !path_within(a->path, project_folder(r))) {
        if (a->rules->leaves_error)
            fail(a, S("lies outside the project"),
                 advice(a, "Copy the file of {q} into the project, and import that in {}"));
        return true;
    }
    if (a->rules->only_relative && a->importer->level == LEVEL_PROJECT &&
        path_is_absolute(a->import.target)) {
        Fix fix = rewrite_fix(a, a->import.meant, path_relative(r->arena, a->path, a->folder));
        Fault fault = failure(a, a->import.meant, S("is an absolute path"), fix);
        fault.may_be_meant = str_in(a->importer->name, a->rules->borrowed);
        fail_unless_sent(a, a->path, fault);
        return true;
    }
    if (hops <= a->rules->hops)
        return has_wrong_extension(a);
    Str cause = fmt(r->arena, "is more than {} imports deep", a->rules->hops);
    Fault fault =
        failure(a, a->import.meant, cause, advice(a, "Move {q} from {} to a file nearer the top"));
    fault.effect = S("does not follow it");
    fail_unless_sent(a, a->path, fault);
    return true;
}

static void await_approval(const Attempt *a, Item *item)
{
    const Quirks *quirks = a->r->harness->quirks;
    if (!quirks || !quirks->admit_import)
        return;
    Status status = quirks->admit_import(a->r, a->importer, a->path);
    if (status.state == STATE_LOADED || a->importer->status.state == status.state)
        return;
    if (a->importer->instruction.loads == LOADS_AT_START)
        item_demote(item, status);
    Fault fault = failure(a, a->import.meant, S("lies outside the starting folder"), status.fix);
    fault.effect = S("leaves it out until you approve it");
    fault.may_be_meant = true;
    add_instruction_fault(a->r, a->importer, fault);
}

static Item *add_import(const Attempt *a, const InstructionFile *rule)
{
    Resolver *r = a->r;
    const Item *importer = a->importer;
    Location location = {.path = a->path,
                         .level = importer->level,
                         .status = importer->status,
                         .nested_in = importer->nested_in};
    if (location.status.state == STATE_LOADED)
        location.status.reason = fmt(r->arena, "imported by {}", shown(r->loadout, importer->path));
    else if (location.status.state == STATE_HIDDEN)
        location.status.reason = fmt(r->arena, "imported by {}, and sent only when that is",
                                     shown(r->loadout, importer->path));
    Item *item = add_instruction_file(r, rule, &location, importer->plugin);
    if (!item)
        return NULL;
    item->instruction.kind = INSTRUCTION_IMPORT;
    item->instruction.importer = importer;
    item->instruction.loads = importer->instruction.loads;
    item->instruction.patterns = importer->instruction.patterns;
    await_approval(a, item);
    return item;
}

static void explain_failure(const Attempt *a, FileKind kind)
{
    if (a->import.spoiler)
        explain_spoiler(a);
    else if (a->rules->reads_like_markdown && str_has(a->import.meant, "\\"))
        explain_backslash(a);
    else if (kind == FILE_FOLDER)
        explain_folder(a);
    else if (kind == FILE_MISSING)
        explain_missing(a);
}

static void follow_from(Resolver *r, const InstructionFile *rule, Item *importer, size_t hops)
{
    if (!importer || !item_is_active(importer))
        return;
    Attempt a = {.r = r,
                 .rules = r->harness->imports,
                 .importer = importer,
                 .folder = path_parent(importer->path)};
    size_t failures = 0;
    Imports imports = find_imports(r->arena, &importer->asset->document, a.rules);
    FOR_EACH (import, imports) {
        a.import = import;
        a.path = path_of(&a, import.target);
        FileKind kind = import.spoiler ? FILE_MISSING : kind_at(r, a.path);
        if (kind != FILE_REGULAR) {
            if (failures++ < MAX_FAILURES_PER_FILE)
                explain_failure(&a, kind);
        } else if (!map_get(&r->instruction_paths, a.path) && !is_refused(&a, hops)) {
            follow_from(r, rule, add_import(&a, rule), hops + 1);
        }
    }
}

// The model may still open the file, so this is a loss only where the import is all there is.
static void note_unfollowed(Resolver *r, Item *item)
{
    static const ImportRules usual = {.may_precede = ".,;:!?)"};
    Attempt a = {.r = r, .rules = &usual, .importer = item, .folder = path_parent(item->path)};
    Str text = item->asset->document.text;
    Imports imports = find_imports(r->arena, &item->asset->document, &usual);
    imports.len = MIN(imports.len, MAX_FAILURES_PER_FILE);
    FOR_EACH (import, imports) {
        a.import = import;
        Str path = path_of(&a, import.meant);
        if (import.spoiler || !is_text_name(path) || !is_file(&a, path))
            continue;
        Fault fault =
            failure(&a, import.meant, S("is in a file where no import is followed"),
                    advice(&a, "Replace {q} in {} with that file's text, or an order to read it"));
        fault.effect = S("sends the path and not the file");
        fault.may_be_meant = utf8_trim(text).len > import.rest.len + 1;
        fail_unless_sent(&a, path, fault);
        return;
    }
}

void follow_imports(Resolver *r, const InstructionFile *rule, Item *item)
{
    if (follows_imports(rule, item->path))
        follow_from(r, rule, item, 1);
    else if (rule->ignores_imports && item_is_active(item))
        note_unfollowed(r, item);
}

void report_lost_imports(Resolver *r)
{
    LostImports *all = lost_imports(r);
    FOR_EACH (lost, *all)
        if (!map_get(&r->instruction_paths, lost.path))
            add_instruction_fault(r, lost.importer, lost.fault);
    all->len = 0;
}

bool follows_imports(const InstructionFile *rule, Str path)
{
    return name_matches_any(rule->imports_in, path_name(path));
}

bool imports_a_file(Resolver *r, Str path)
{
    Str bytes = file_read(r->arena, r->overlay, path, MAX_TEXT_BYTES).bytes;
    Document document = document_parse(r->arena, bytes);
    Imports imports = find_imports(r->arena, &document, r->harness->imports);
    FOR_EACH (import, imports) {
        Str target = locate_written(r, import.target, path_parent(path));
        if (!import.spoiler && file_kind(r->overlay, target) == FILE_REGULAR)
            return true;
    }
    return false;
}
