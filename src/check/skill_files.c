// One SKILL.md at a time, against the Agent Skills format and one vendor's rule for uploads.
#include "check/skill_files.h"

#include "base/utf8.h"
#include "check/edits.h"
#include "format/file_names.h"
#include "model/rules/keys.h"
#include "model/rules/skills.h"
#include "resolve/repair.h"

static void finish_finding(Checker *c, Finding *f, const Asset *skill, size_t line, Fix fix)
{
    finding_add_skill(c, f, skill);
    finding_cite_line(c, f, skill, line);
    finding_add_asset_fix(c, f, skill, fix);
    fingerprint_skills(c, f, S(""));
}

static Fix advice_on_file(Checker *c, const char *what, const Asset *skill)
{
    return fix_advice(fmt(c->arena, "{} {}", what, shell_path(c->loadout, skill->path)));
}

bool has_readable_frontmatter(const Asset *skill)
{
    return asset_is_skill_md(skill) && !failed(skill->document.error);
}

// Claude Code's manual writes `argument-hint: [a] [b]`, which is no YAML, and its parser mends
// that.
static bool is_forgiven_hint(Checker *c, const Asset *skill)
{
    size_t line = written_field(&skill->document, "argument-hint").line;
    if (c->loadout->is_authored || !line || line != skill->document.error.line)
        return false;
    FOR_EACH (item, skill->items) {
        bool is_mended = item->skill.source && item->skill.source->reader->repair &&
                         item->status.state != STATE_REJECTED && !item->skill.misreading.cause.len;
        if (item_is_installed(item) && !is_mended)
            return false;
    }
    return true;
}

static void invalid_frontmatter(Checker *c, const Asset *skill)
{
    Error error = skill->document.error;
    if (!asset_is_skill_md(skill) || !failed(error))
        return;
    Finding *f = finding_report(c, "the frontmatter of '{}' is not valid YAML ({})", skill->name,
                                error_text(c->arena, error));
    Fix fix = frontmatter_fix(c->loadout, skill);
    if (is_forgiven_hint(c, skill)) {
        fix.is_certain = false;
        f->severity = SEVERITY_NOTE;
        f->message =
            fmt(c->arena, "{}; it is read as meant here, but stricter agents would drop it",
                f->message);
    }
    finish_finding(c, f, skill, error.line, fix);
}

bool has_folder_of_its_own(const Asset *skill)
{
    FOR_EACH (item, skill->items)
        if (item_is_installed(item) && !str_eq(path_parent(item->path), item->skill.root))
            return str_is(path_name(skill->path), "SKILL.md");
    return false;
}

bool can_rename_folder(Checker *c, const Asset *skill, Str target)
{
    FOR_EACH (item, skill->items)
        if (item->skill.link_count)
            return false;
    return !checker_assets_within(c, target);
}

static void offer_both_names(Checker *c, Finding *f, const Asset *skill, Fix renaming)
{
    Str folder = path_parent(skill->path);
    Str file = shell_path(c->loadout, skill->path);
    if (renaming.edits.len)
        PUSH(c->arena, f->choices,
             fix_choice(fmt(c->arena, "Set the name in {} to {q}", file, path_name(folder)),
                        renaming.edits));
    Edits move = {0};
    PUSH(c->arena, move, edit_move(folder, path_join(c->arena, path_parent(folder), skill->name)));
    PUSH(c->arena, f->choices,
         fix_choice(fmt(c->arena, "Rename the folder of {} to {q}", file, skill->name), move));
}

static void name_mismatch(Checker *c, const Asset *skill)
{
    Str folder = path_parent(skill->path);
    if (!has_readable_frontmatter(skill) || str_eq(skill->name, path_name(folder)) ||
        !has_folder_of_its_own(skill))
        return;
    // macOS may store a folder's name decomposed.
    if (str_eq(name_composed(c->arena, skill->name), name_composed(c->arena, path_name(folder))))
        return;
    Finding *f = finding_report(c, "the name '{}' does not match its folder '{}'", skill->name,
                                path_name(folder));
    Str target = path_join(c->arena, path_parent(folder), skill->name);
    bool can_rename = str_all(skill->name, LOWER DIGITS "-") && can_rename_folder(c, skill, target);
    Str rename = fmt(c->arena, "Set the name in {} to {q}", shell_path(c->loadout, skill->path),
                     path_name(folder));
    if (can_rename)
        rename = fmt(c->arena, "{}, or rename the folder to {q}", rename, skill->name);
    Fix fix = fix_advice(rename);
    if (str_all(path_name(folder), LOWER DIGITS "-"))
        fix = edit_frontmatter_fix(c, rename, skill, "name", path_name(folder));
    if (can_rename)
        offer_both_names(c, f, skill, fix);
    finish_finding(c, f, skill, asset_key_line(skill, "name"), fix);
}

static Str why_description_is_missing(Checker *c, const Document *document, const Value *value)
{
    if (!value_is_absent(value) && value->kind != VALUE_STRING)
        return fmt(c->arena, ": it is {}, not a string", value_describe(value));
    if (document->fence == FENCE_LATE)
        return S(": blank space before the opening '---' hides its frontmatter");
    if (document->fence == FENCE_NONE)
        return S(": it has no frontmatter");
    return S("");
}

static void missing_description(Checker *c, const Asset *skill)
{
    const Document *document = &skill->document;
    if (!has_readable_frontmatter(skill) || utf8_trim(skill->description).len)
        return;
    const Value *value = value_get(document->fields, "description");
    size_t line = asset_key_line(skill, "description");
    Fix fix = advice_on_file(c, "Add a description that says when to use it to", skill);
    if (!value_is_absent(value) && value->kind != VALUE_STRING)
        fix = quote_line_fix(c->loadout, skill, line);
    else if (document->fence != FENCE_CLOSED)
        fix = frontmatter_fix(c->loadout, skill);
    Finding *f = finding_report(c, "'{}' has no description{}", skill->name,
                                why_description_is_missing(c, document, value));
    finish_finding(c, f, skill, line, fix);
}

static void description_too_long(Checker *c, const Asset *skill)
{
    if (!has_readable_frontmatter(skill) || skill->description.len <= SPEC_LONGEST_DESCRIPTION)
        return;
    size_t length = utf8_length(skill->description);
    if (length <= SPEC_LONGEST_DESCRIPTION)
        return;
    Finding *f = finding_report(c, "the description of '{}' has {n} characters; the limit is 1,024",
                                skill->name, length);
    finish_finding(c, f, skill, asset_key_line(skill, "description"),
                   advice_on_file(c, "Shorten the description in", skill));
}

// "python >= 3.9", "<5 minutes"
static bool is_comparison(Str after_bracket)
{
    Str operand = str_skip(after_bracket, str_span(after_bracket, " $"));
    return str_starts(after_bracket, "=") || is_digit(str_at(operand, 0));
}

static const Value *find_brackets(const Value *value)
{
    for (Str rest = value_text(value); rest.len;) {
        size_t at = str_span_not(rest, "<>");
        if (at < rest.len && !is_comparison(str_skip(rest, at + 1)))
            return value;
        rest = str_skip(rest, at + 1);
    }
    FOR_EACH (item, value_items(value)) {
        const Value *found = find_brackets(item);
        if (found)
            return found;
    }
    FOR_EACH (member, value_members(value)) {
        const Value *found = find_brackets(member.value);
        if (found && !str_is(member.key, "argument-hint"))
            return found;
    }
    return NULL;
}

static void angle_brackets(Checker *c, const Asset *skill)
{
    if (!has_readable_frontmatter(skill))
        return;
    const Value *value = find_brackets(skill->document.fields);
    if (!value)
        return;
    Finding *f =
        finding_report(c,
                       "the frontmatter of '{}' holds '<' or '>', which Anthropic's skill upload "
                       "refuses (one vendor's rule, not the format's)",
                       skill->name);
    finish_finding(c, f, skill, value->line,
                   advice_on_file(c, "Remove the angle brackets from the frontmatter of", skill));
}

const Check SKILL_FILE_CHECKS[] = {
    {.id = "spec-invalid-frontmatter",
     .severity = SEVERITY_ERROR,
     .summary = "The frontmatter is not valid YAML",
     .cause =
         "The block between the --- lines does not parse, is not a mapping, is never closed, is "
         "UTF-16, or is over a limit. The commonest cause is ': ' in a description without quotes. "
         "It is a note for an argument-hint that every agent here reads as meant.",
     .cure = "Repair the line that the finding names.",
     .each_skill = invalid_frontmatter},
    {.id = "spec-name-mismatch",
     .severity = SEVERITY_ERROR,
     .summary = "The name is not the folder's name",
     .cause = "Claude Code lists a skill by its folder and most other agents by its name key, so "
              "it goes by two names. Cline drops it.",
     .cure = "Rename the folder or the skill.",
     .each_skill = name_mismatch,
     .judges_folder_name = true},
    {.id = "spec-missing-description",
     .severity = SEVERITY_ERROR,
     .summary = "The skill has no description",
     .cause = "The description is absent, blank or not a string. Most agents drop such a skill.",
     .cure = "Add a description that says when to use the skill.",
     .each_skill = missing_description},
    {.id = "spec-description-too-long",
     .severity = SEVERITY_ERROR,
     .summary = "The description is over 1,024 characters",
     .cause =
         "The format allows 1,024 code points. Copilot drops a skill with more, and Codex cuts it.",
     .cure = "Shorten it.",
     .each_skill = description_too_long},
    {0},
};

const Check UPLOAD_CHECKS[] = {
    {.id = "frontmatter-angle-brackets",
     .severity = SEVERITY_WARNING,
     .summary = "The frontmatter holds < or >",
     .cause = "Anthropic's skill upload refuses them; the format itself allows them. argument-hint "
              "and comparisons such as '>= 3.9' are exempt.",
     .cure = "Remove them, or set this check to \"off\" if you never upload skills.",
     .each_skill = angle_brackets},
    {0},
};
