// Links, paths and package scripts that instructions name, and that do not exist. A file gets one
// warning for all of them, and one note for those that may be meant.
#include "check/references.h"

#include "check/checker.h"
#include "check/directives.h"
#include "format/text.h"

enum { MOST_CITED = 100, MOST_NAMED = 3, MOST_CORRECTIONS = 10, MOST_EDITED_BYTES = 1 << 20 };

Str describe_stale_reference(const Loadout *loadout, const Reference *reference)
{
    Arena *arena = loadout->context->arena;
    Str target = reference->target;
    if (reference->staleness == STALE_OTHER_CASE)
        return fmt(arena, "{} exists only as {}", target, reference->correction);
    if (reference->staleness == STALE_WITHOUT_RUN)
        return fmt(arena, "npm runs the script '{}' only as 'npm run {}'", target, target);
    if (reference->kind == REFERENCE_SCRIPT)
        return fmt(arena, "no package.json has the script '{}'", target);
    if (reference->moved_to.len)
        return fmt(arena, "{} does not exist, but {} does", target,
                   shown(loadout, reference->moved_to));
    return fmt(arena, "{} does not exist", target);
}

// Empty where it would cost too much to work out, or the file is not UTF-8.
static Span span_in_file(const Asset *asset, const Reference *reference)
{
    if (asset->document.is_utf16 || asset->bytes.len > MOST_EDITED_BYTES)
        return (Span){0};
    if (asset->bytes.len == asset->document.text.len && !asset->document.invalid_line)
        return reference->span;
    return (Span){.start = text_source_offset(asset->bytes, reference->span.start),
                  .end = text_source_offset(asset->bytes, reference->span.end)};
}

static void cite_reference(Checker *c, Finding *f, const Asset *asset, const Reference *reference)
{
    finding_cite(c, f, asset->path, reference->line,
                 describe_stale_reference(c->loadout, reference));
    LAST(f->evidence).span = span_in_file(asset, reference);
}

static Fix correction_fix(Checker *c, const Asset *asset, const Reference *reference)
{
    const Document *document = &asset->document;
    Str sentence = fmt(c->arena, "Write {Q} for {Q} in {}, line {}", reference->correction,
                       span_text(document->text, reference->span),
                       shell_path(c->loadout, asset->path), reference->line);
    Span span = span_in_file(asset, reference);
    if (!span.end)
        return fix_advice(sentence);
    Edit edit = edit_splice(c->arena, asset->path, asset->bytes, span, reference->correction);
    Fix fix = fix_described(c->loadout->context, sentence, edit);
    return reference->is_guess ? fix : fix_certain(fix);
}

static void add_fixes(Checker *c, Finding *f, const Asset *asset, References references)
{
    size_t corrected = 0;
    FOR_EACH (reference, references) {
        if (!reference.correction.len || corrected == MOST_CORRECTIONS)
            continue;
        finding_add_asset_fix(c, f, asset, correction_fix(c, asset, &reference));
        corrected++;
    }
    if (corrected == references.len)
        return;
    Str advice = fmt(c->arena, "Correct or remove those lines of {}, or restore what they name",
                     shell_path(c->loadout, asset->path));
    finding_add_asset_fix(c, f, asset, fix_advice(advice));
}

// The stale references of one file that have one severity.
typedef struct {
    const Asset *asset;
    References references;
    Strs targets; // Each once
} StaleFile;

typedef VEC(StaleFile *) StaleFiles;

static StaleFile *stale_file(Checker *c, const Asset *asset, bool are_doubtful)
{
    StaleFile *file = NEW(c->arena, StaleFile);
    file->asset = asset;
    Map seen = {0};
    FOR_EACH (reference, asset->stale_references) {
        if (reference.is_doubtful != are_doubtful)
            continue;
        PUSH(c->arena, file->references, reference);
        if (map_add(c->arena, &seen, reference.target))
            PUSH(c->arena, file->targets, reference.target);
    }
    return file;
}

// Skills that were taken out of one repository often miss the same files beside them.
static Str place_of(Checker *c, const StaleFile *file)
{
    Str path = instruction_fingerprint_path(c, file->asset);
    FOR_EACH (reference, file->references)
        if (!str_starts(reference.target, "../") || reference.correction.len)
            return path;
    return asset_is_skill_md(file->asset) ? path_parent(path_parent(path)) : path;
}

static void report_files(Checker *c, StaleFiles files)
{
    StaleFile *first = files.at[0];
    Finding *f = finding_new(c, S(""));
    f->detail = &first->references;
    if (first->references.at[0].is_doubtful)
        f->severity = SEVERITY_NOTE;
    FOR_EACH (file, files) {
        finding_add_skill(c, f, file->asset);
        for (size_t i = 0; i < MIN(file->references.len, MOST_CITED); i++)
            cite_reference(c, f, file->asset, &file->references.at[i]);
        if (file_index < MOST_NAMED)
            add_fixes(c, f, file->asset, file->references);
    }
    Str what = f->evidence.at[0].text;
    if (first->targets.len > 1)
        what = fmt(c->arena, "{n} references lead nowhere: {}", first->targets.len,
                   strs_sentence(c->arena, first->targets, MOST_NAMED));
    Str where = shown(c->loadout, first->asset->path);
    if (files.len > 1)
        where = fmt(c->arena, "{} and {n} more skill{s}", where, files.len - 1);
    f->message = fmt(c->arena, "{}: {}", where, what);
    fingerprint_texts(c, f, strs_sorted(c->arena, first->targets), place_of(c, first));
}

static void group_file(Checker *c, Map *groups, StaleFile *file)
{
    if (!file->targets.len)
        return;
    Str targets = strs_join(c->arena, strs_sorted(c->arena, file->targets), "\n");
    GROUP(c->arena, groups, fmt(c->arena, "{}\n{}", place_of(c, file), targets), StaleFiles, file);
}

static void stale_references(Checker *c)
{
    Map groups = {0};
    FOR_EACH (asset, c->loadout->assets) {
        if (!asset->stale_references.len)
            continue;
        group_file(c, &groups, stale_file(c, asset, false));
        group_file(c, &groups, stale_file(c, asset, true));
    }
    FOR_EACH (group, groups.items)
        report_files(c, *(const StaleFiles *)group.value);
}

const Check REFERENCE_CHECKS[] = {
    {.id = "instruction-outdated-path",
     .severity = SEVERITY_WARNING,
     .summary = "An instruction or a skill names a file or a script that does not exist",
     .cause = "A link, a path or a package script leads nowhere, or only in another letter case. "
              "The agent spends turns on looking for it, or goes on without it. It is a note if "
              "the path may be an example.",
     .cure = "Correct the reference or remove it, or restore the file.",
     .run = stale_references},
    {0},
};
