// What an agent cannot use in the frontmatter of a skill or a command that it loads: a value that
// is none of its key's choices, and an entry of a list of tools that is no permission rule.
#include "base/sha256.h"
#include "format/text.h"
#include "format/yaml_scalar.h"
#include "model/keys.h"
#include "resolve/permission_rules.h"
#include "resolve/reading.h"
#include "resolve/subagents.h"
#include "resolve/tool_names.h"

// Each flawed one costs a search for the name that was meant.
enum { MOST_ENTRIES = 200 };

static void judge_choice(const Reading *reading, const Field *field, const Value *written)
{
    Resolver *r = reading->r;
    const Value *value = yaml_as_read_today(r->arena, written);
    if (value->kind == VALUE_NULL ||
        (value->kind == VALUE_INTEGER && field->shape->kinds & KIND(INTEGER)))
        return;
    Mismatches found = shape_mismatches(r->arena, value, (KeyPath){0}, field->shape, field->loses);
    if (found.len)
        validate(r, (Validation){.kind = FAULT_SKILL_VALUE,
                                 .file = item_file(reading->item),
                                 .value = value,
                                 .at = KEY_PATH(field->key),
                                 .shape = field->shape,
                                 .loses = found.at[0].meant_value ? LOSES_VALUE : field->loses,
                                 .item = reading->item});
}

typedef struct {
    Resolver *r;
    const Item *item;
    const PermissionRules *rules;
    Member list;
    size_t judged;
    Str unsearched; // The list as the file has it, after the last entry that was found there
} ToolList;

// Empty if escapes or folding keep it from standing in the file as it is.
static Span locate_entry(ToolList *list, Str entry)
{
    size_t at = str_find(list->unsearched, entry);
    if (at == NOT_FOUND)
        return (Span){0};
    size_t start = (size_t)(list->unsearched.ptr - list->item->asset->bytes.ptr) + at;
    list->unsearched = str_skip(list->unsearched, at + entry.len);
    return (Span){start, start + entry.len};
}

// Where a missing bracket belongs is plain only if no other tool follows.
static bool has_one_right_form(Str entry)
{
    PermissionRule rule = permission_rule_parse(entry);
    if (rule.form == RULE_UNCLOSED)
        return !str_any(rule.scope, ",()\n") && !str_has(rule.scope, "* ");
    return !str_has(rule.tool, ":");
}

// Mending an entry may grant something, so only its author has that done unasked.
static Fix entry_fix(const ToolList *list, const Review *v, Str entry, Span span)
{
    Resolver *r = list->r;
    const Asset *asset = list->item->asset;
    if (v->advice.len)
        return fix_advice(v->advice);
    Str sentence = fmt(r->arena, "Write it as {Q} in {}", reviewed_rule_for_people(v),
                       shell_path(r->loadout, list->item->path));
    if (!span.end || !may_edit(r, asset->bytes))
        return fix_advice(sentence);
    Edit edit = edit_splice(r->arena, asset->path, asset->bytes, span,
                            permission_rule_text(r->arena, v->rule));
    Fix fix = fix_described(r->context, sentence, edit);
    fix.command = S("");
    if (v->may_be_meant || !has_one_right_form(entry) || (v->allows && !r->loadout->is_linted))
        return fix;
    return fix_certain(fix);
}

// As opposed to a skill that is shared or published for any agent.
static bool is_this_agents_own(const ToolList *list)
{
    return list->item->plugin || list->item->kind == ITEM_COMMAND ||
           str_has(list->item->path, "/.claude/");
}

static Str entry_effect(Arena *arena, const Review *v, Str entry)
{
    if (!v->advice.len && str_ends(permission_rule_parse(entry).tool, " "))
        return fmt(arena, "takes it for all of {}", v->rule.tool);
    return str(v->allows ? "approves nothing by it" : "takes nothing away by it");
}

static void judge_entry(ToolList *list, Str entry)
{
    Resolver *r = list->r;
    if (++list->judged > MOST_ENTRIES)
        return;
    Span span = locate_entry(list, entry);
    Review v = {.r = r, .rules = list->rules, .allows = str_is(list->list.key, "allowed-tools")};
    review_permission_rule(&v, entry);
    if (!v.flaw.len || str_is(entry, "*"))
        return;
    Str tool = permission_rule_parse(entry).tool;
    if (v.names_version)
        v.may_be_meant = str_in(tool, list->rules->former_tools);
    if (!str_in(tool, list->rules->tools) && is_another_agents_tool(r->harness, tool)) {
        if (v.advice.len && !is_this_agents_own(list))
            return;
        v.may_be_meant |= v.advice.len || !is_this_agents_own(list);
    }
    add_fault(r, (Fault){.kind = FAULT_SKILL_TOOLS,
                         .loses = LOSES_VALUE,
                         .path = list->item->path,
                         .line = span.end ? text_line_at(list->item->asset->bytes, span.start)
                                          : list->list.line,
                         .span = span,
                         .subject = fmt(r->arena, "{}:{}", list->list.key, sha256(r->arena, entry)),
                         .cause = fmt(r->arena, "an entry of '{}' {}", list->list.key, v.flaw),
                         .effect = entry_effect(r->arena, &v, entry),
                         .fix = entry_fix(list, &v, entry, span),
                         .item = list->item,
                         .may_be_meant = v.may_be_meant,
                         .names_version = v.names_version});
}

static void judge_entries(ToolList *list, Str text)
{
    Arena *arena = list->r->arena;
    Strs entries = listed_names(arena, value_string(arena, text), ", \n");
    for (size_t i = 0; i < entries.len; i++) {
        Str entry = entries.at[i];
        // The agent splits "Read (docs/**)" in two, but its author meant one.
        if (i + 1 < entries.len && str_starts(entries.at[i + 1], "(") && !str_has(entry, "("))
            entry = fmt(arena, "{} {}", entry, entries.at[++i]);
        judge_entry(list, entry);
    }
}

// Frontmatter that the agent had to repair has no spans, so only the key's own line is searched.
static Str written_list(const Asset *asset, Member list)
{
    if (asset->document.is_utf16)
        return S("");
    if (asset->document.fields)
        return span_text(asset->bytes, frontmatter_span(asset, list.value->span));
    Str line = text_line(asset->bytes, list.line);
    return str_eq(str_cut(&line, ':'), list.key) ? line : S("");
}

static void judge_tool_list(const Reading *reading, Member member)
{
    Resolver *r = reading->r;
    const SettingsRules *settings = r->harness->settings ? r->harness->settings->rules : NULL;
    if (!settings || !settings->permissions)
        return;
    ToolList list = {.r = r,
                     .item = reading->item,
                     .rules = settings->permissions,
                     .list = member,
                     .unsearched = written_list(reading->item->asset, member)};
    Strs texts = value_texts(r->arena, member.value);
    FOR_EACH (text, texts) {
        // The name of another agent's server may have a space.
        if (member.value->kind == VALUE_LIST && is_another_agents_tool(r->harness, text))
            judge_entry(&list, text);
        else
            judge_entries(&list, text);
    }
}

void judge_skill_keys(const Reading *reading)
{
    const Item *item = reading->item;
    const Shape *shape = reading->reader->shape;
    if (!shape || shape_is_enforced(shape) || item->subagent || !item_is_active(item) ||
        plugin_is_stored(item->plugin))
        return;
    FOR_EACH (member, value_members(reading->fields)) {
        const Field *field = shape_find_field(shape->fields, member.key);
        if (field && field->loses != LOSES_UNSTATED)
            judge_choice(reading, field, member.value);
        else if (field && str_in(member.key, "allowed-tools disallowed-tools"))
            judge_tool_list(reading, member);
    }
}
