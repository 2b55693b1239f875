// The letter of the Agent Skills specification: a skill's name, and the types and lengths of its
// optional keys. Most agents load a skill that breaks these rules, so only its author is told.
#include "base/utf8.h"
#include "check/edits.h"
#include "check/skill_files.h"
#include "format/file_names.h"
#include "format/yaml_scalar.h"
#include "model/keys.h"
#include "resolve/subagents.h"

enum { MOST_CITED = 20 };

// Like the reference validator, this takes the letters of any script.
static bool may_be_in_name(int32_t code)
{
    return code == '-' || (code < 0x80 && is_digit(code)) || rune_is_letter(code);
}

// Each as a clause that follows the name.
static Strs name_flaws(Arena *arena, Str name)
{
    bool has_capitals = false;
    bool has_others = false;
    name = name_composed(arena, name);
    Str rest = name;
    for (Rune rune; utf8_next(&rest, &rune);) {
        has_capitals |= rune_lower(rune.code) != rune.code;
        has_others |= !may_be_in_name(rune.code);
    }
    Strs flaws = {0};
    if (utf8_length(name) > SPEC_LONGEST_NAME)
        PUSH(arena, flaws,
             fmt(arena, "has {n} characters where 64 are allowed", utf8_length(name)));
    if (has_capitals)
        PUSH(arena, flaws, S("is not in lower case"));
    if (has_others)
        PUSH(arena, flaws, S("has characters other than letters, digits and hyphens"));
    if (str_starts(name, "-") || str_ends(name, "-"))
        PUSH(arena, flaws, S("starts or ends with a hyphen"));
    if (str_has(name, "--"))
        PUSH(arena, flaws, S("has two hyphens in a row"));
    return flaws;
}

// "big-hoe" for "Big_Hoe"; empty if no valid name is left.
static Str nearest_valid_name(Arena *arena, Str name)
{
    Buf valid = buf_new(arena);
    bool needs_hyphen = false;
    Str rest = name_composed(arena, name);
    for (Rune rune; utf8_next(&rest, &rune);) {
        if (rune.code == '-' || !may_be_in_name(rune.code)) {
            needs_hyphen = valid.len > 0;
            continue;
        }
        if (needs_hyphen)
            buf_char(&valid, '-');
        buf_rune(&valid, rune_lower(rune.code));
        needs_hyphen = false;
    }
    return name_flaws(arena, buf_str(&valid)).len ? S("") : buf_str(&valid);
}

// People call a skill by its folder's name, so changing that is the author's decision.
static Fix rename_both_fix(Checker *c, const Asset *skill, Str name)
{
    Str folder = path_parent(skill->path);
    Str target = path_join(c->arena, path_parent(folder), name);
    Str sentence = fmt(c->arena, "Set the name in {} to {q}, and rename its folder to match",
                       shell_path(c->loadout, skill->path), name);
    if (!can_rename_folder(c, skill, target) || path_within(c->loadout->project->git_root, folder))
        return fix_advice(sentence);
    Edits edits = edit_frontmatter_fix(c, sentence, skill, "name", name).edits;
    if (!edits.len)
        return fix_advice(sentence);
    PUSH(c->arena, edits, edit_move(folder, target));
    return fix_choice(sentence, edits);
}

static Fix name_fix(Checker *c, const Asset *skill, Str written)
{
    Str file = shell_path(c->loadout, skill->path);
    Str folder = path_name(path_parent(skill->path));
    Str meant = nearest_valid_name(c->arena, written.len ? written : folder);
    bool is_folder_valid = !name_flaws(c->arena, folder).len;
    if (!is_folder_valid && !meant.len)
        return fix_advice(fmt(c->arena, "Give {} and its folder a name such as pdf-tools", file));
    if (!is_folder_valid && has_folder_of_its_own(skill))
        return rename_both_fix(c, skill, meant);
    Str name = is_folder_valid ? folder : meant;
    Str sentence = fmt(c->arena, "Set the name in {} to {q}", file, name);
    Fix fix = edit_frontmatter_fix(c, sentence, skill, "name", name);
    return str_eq(name, meant) ? fix_certain(fix) : fix;
}

static Str name_fault(Checker *c, const Asset *skill, const Value *name)
{
    if (value_is_absent(name) || (value_is_scalar(name) && !name->text.len))
        return fmt(c->arena, "'{}' has no name in its frontmatter", skill->name);
    if (!yaml_is_string_today(name))
        return fmt(c->arena, "the name of '{}' is {}, not a string", skill->name,
                   value_describe(name));
    Strs flaws = name_flaws(c->arena, name->text);
    if (!flaws.len)
        return S("");
    return fmt(c->arena, "the name '{}' {}", utf8_take(name->text, 2 * (size_t)SPEC_LONGEST_NAME),
               strs_sentence(c->arena, flaws, flaws.len));
}

static void invalid_name(Checker *c, const Asset *skill)
{
    const Value *fields = skill->document.fields;
    const Value *name = value_get(fields, "name");
    Str fault = has_readable_frontmatter(skill) && fields ? name_fault(c, skill, name) : S("");
    if (!fault.len)
        return;
    Finding *f = finding_new(c, fault);
    Str written = value_is_scalar(name) ? name->text : S("");
    finding_add_skill(c, f, skill);
    if (name)
        finding_cite_field(c, f, skill, asset_key_line(skill, "name"), name->span);
    else
        finding_cite(c, f, skill->path, 1, S(""));
    if (has_key_misspelt(c, skill, "name"))
        finding_add_advice(c, f, "Correct the misspelt key in {}",
                           shell_path(c->loadout, skill->path));
    else
        finding_add_asset_fix(c, f, skill, name_fix(c, skill, written));
    fingerprint_parts(c, f, STRS(c->arena, path_name(path_parent(skill->path)), fault));
}

// One optional key of one skill.
typedef struct {
    Checker *c;
    const Asset *skill;
    Member member;
    Str file; // For a fix's sentence
} Judged;

static Finding *report_key(const Judged *j, Severity severity, Str fault, Fix fix)
{
    Checker *c = j->c;
    Finding *f = finding_report(c, "in '{}', {}", j->skill->name, fault);
    f->severity = severity;
    finding_add_skill(c, f, j->skill);
    finding_add_asset_fix(c, f, j->skill, fix);
    fingerprint_parts(c, f, STRS(c->arena, j->skill->name, fault));
    return f;
}

static void report_value(const Judged *j, Severity severity, Str fault, Fix fix)
{
    Finding *f = report_key(j, severity, fault, fix);
    bool is_one_line = j->member.value->line == j->member.line && !value_is_absent(j->member.value);
    finding_cite_field(j->c, f, j->skill, j->member.line,
                       is_one_line ? j->member.value->span : j->member.key_span);
}

static void report_empty(const Judged *j, Severity severity)
{
    Checker *c = j->c;
    Editor *editor = open_frontmatter(c, j->skill);
    if (editor)
        editor_remove(editor, KEY_PATH(j->member.key));
    Str sentence = fmt(c->arena, "Remove {Q} from {}", j->member.key, j->file);
    report_value(j, severity, fmt(c->arena, "'{}' is empty", j->member.key),
                 fix_certain(frontmatter_editor_fix(c, sentence, j->skill, editor)));
}

static void judge_compatibility(const Judged *j)
{
    Arena *arena = j->c->arena;
    size_t length = utf8_length(j->member.value->text);
    if (!length)
        report_empty(j, SEVERITY_ERROR);
    else if (length > SPEC_LONGEST_COMPATIBILITY)
        report_value(j, SEVERITY_ERROR,
                     fmt(arena, "'compatibility' has {n} characters; the limit is 500", length),
                     fix_advice(fmt(arena, "Shorten it in {}", j->file)));
}

static bool has_comma_between_tools(Arena *arena, const Value *tools)
{
    return listed_names(arena, tools, ",").len > 1;
}

// The agents that are known to read this key also take a list, and commas.
static bool note_other_tool_list(const Judged *j)
{
    Checker *c = j->c;
    const Value *tools = j->member.value;
    bool is_list =
        tools->kind == VALUE_LIST && value_texts(c->arena, tools).len == tools->items.len;
    if (!is_list && !(tools->kind == VALUE_STRING && has_comma_between_tools(c->arena, tools)))
        return false;
    Strs names = listed_names(c->arena, tools, ", \n");
    Fix fix = fix_advice(
        fmt(c->arena, "Write it as one string with spaces between the tools in {}", j->file));
    if (!is_list || names.len == tools->items.len)
        fix = edit_frontmatter_fix(c, fix.text, j->skill, "allowed-tools",
                                   strs_join(c->arena, names, " "));
    report_value(j, SEVERITY_NOTE,
                 fmt(c->arena,
                     "'allowed-tools' {}, which Claude Code takes, but the specification has "
                     "spaces between the tools",
                     is_list ? "is a list" : "has commas"),
                 fix);
    return true;
}

static bool only_lacks_quotes(const Mismatch *mismatch)
{
    return value_is_scalar(mismatch->value) && mismatch->shape == &A_STRING;
}

static Fix mismatches_fix(const Judged *j, Mismatches found)
{
    Checker *c = j->c;
    FOR_EACH (mismatch, found)
        if (!only_lacks_quotes(&mismatch))
            return fix_advice(fmt(c->arena, "Make {Q} {} in {}",
                                  key_path_text(c->arena, mismatch.at), mismatch.shape->name,
                                  j->file));
    Editor *editor = open_frontmatter(c, j->skill);
    for (size_t i = 0; editor && i < found.len; i++)
        editor_set(editor, found.at[i].at, value_string(c->arena, found.at[i].value->text));
    Str sentence =
        fmt(c->arena, "Put quotes around the value{} in {}", found.len > 1 ? "s" : "", j->file);
    return fix_certain(frontmatter_editor_fix(c, sentence, j->skill, editor));
}

// No agent is known to trip on a value that only lacks its quotes, or on what `metadata` holds.
static void report_mismatches(const Judged *j, Mismatches found)
{
    Checker *c = j->c;
    const Mismatch *first = found.at;
    bool is_slight = only_lacks_quotes(first) || first->at.len > 1;
    Str fault = first->cause;
    if (found.len > 1)
        fault = fmt(c->arena, "{}; so it is with {n} more", fault, found.len - 1);
    Finding *f = report_key(j, is_slight ? SEVERITY_WARNING : SEVERITY_ERROR, fault,
                            mismatches_fix(j, found));
    for (size_t i = 0; i < MIN(found.len, MOST_CITED); i++)
        finding_cite_field(c, f, j->skill, found.at[i].line, found.at[i].span);
}

static void judge_key(const Judged *j, const Field *field)
{
    Arena *arena = j->c->arena;
    const Value *value = yaml_as_read_today(arena, j->member.value);
    bool is_compatibility = str_is(j->member.key, "compatibility");
    if (value->kind == VALUE_NULL) {
        report_empty(j, is_compatibility ? SEVERITY_ERROR : SEVERITY_WARNING);
        return;
    }
    if (str_is(j->member.key, "allowed-tools") && note_other_tool_list(j))
        return;
    Mismatches found =
        shape_mismatches(arena, value, KEY_PATH(field->key), field->shape, LOSES_VALUE);
    if (found.len)
        report_mismatches(j, found);
    else if (is_compatibility)
        judge_compatibility(j);
}

static void invalid_field(Checker *c, const Asset *skill)
{
    if (!has_readable_frontmatter(skill))
        return;
    FOR_EACH (member, value_members(skill->document.fields)) {
        const Field *field = shape_find_field(SKILL_SPEC.fields, member.key);
        if (field && !field->required)
            judge_key(&(Judged){.c = c,
                                .skill = skill,
                                .member = member,
                                .file = shell_path(c->loadout, skill->path)},
                      field);
    }
}

const Check SKILL_SPEC_CHECKS[] = {
    {.id = "spec-invalid-name",
     .severity = SEVERITY_ERROR,
     .summary = "A skill's name is missing, or is not one that the specification allows",
     .cause = "A name is a string of 1 to 64 lowercase letters, digits and hyphens, with no hyphen "
              "at either end or beside another. Several agents drop a skill without one, and Codex "
              "and Copilot one with a longer name.",
     .cure = "Rename the skill and its folder.",
     .each_skill = invalid_name,
     .lint_only = true},
    {.id = "spec-invalid-field",
     .severity = SEVERITY_ERROR,
     .summary = "An optional key of a skill has the wrong type or length",
     .cause =
         "license, compatibility and allowed-tools are strings, metadata is a map of strings, and "
         "compatibility has 1 to 500 characters. It is a warning if a value only lacks quotes, is "
         "left out or is inside metadata, and a note for tools in a list or with commas.",
     .cure = "Correct the value, or remove the key.",
     .each_skill = invalid_field,
     .lint_only = true},
    {0},
};
