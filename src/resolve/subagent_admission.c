// Which of the subagents that were read an agent keeps, and which of those it offers to the model.
#include "base/utf8.h"
#include "resolve/repair.h"
#include "resolve/single_files.h"
#include "resolve/subagents.h"
#include "resolve/tool_names.h"

// The subagent's own shape, widened by the keys of the settings file.
static void *widen_shape(Resolver *r, const void *subject)
{
    const Shape *own = subject;
    const Shape *settings = r->harness->settings->rules->shape;
    VEC(Field) fields = {0};
    FOR_ROWS (field, own->fields, key)
        PUSH(r->arena, fields, *field);
    FOR_ROWS (field, settings->fields, key)
        if (!shape_find_field(own->fields, str(field->key)))
            PUSH(r->arena, fields, *field);
    PUSH(r->arena, fields, (Field){0});
    Shape *shape = NEW(r->arena, Shape);
    *shape = *own;
    shape->fields = fields.at;
    shape->more_keys = settings->more_keys;
    return shape;
}

static void *new_set(Resolver *r, const void *subject)
{
    (void)subject;
    return NEW(r->arena, Map);
}

// A list is cited for its first bad element, and a key that does nothing for its first file.
static bool is_repeat(Resolver *r, const Fault *fault)
{
    Str subject = fault->subject;
    if (fault->loses != LOSES_NOTHING)
        subject = fmt(r->arena, "{}\n{}", fault->path, str_cut(&subject, '['));
    return !map_add(r->arena, cached_index(r, r->agent, new_set), subject);
}

// "color: #22aa44" has no value, and what it lacks is quotes.
static const Fault *with_comment_explained(Resolver *r, const Fault *fault)
{
    const Item *item = fault->item;
    if (!value_is(value_key(item->subagent->fields, fault->subject), VALUE_NULL) ||
        !shape_find_field(item->subagent->shape->fields, fault->subject))
        return fault;
    WrittenField written = written_field(&item->asset->document, str_c(r->arena, fault->subject));
    if (!str_starts(written.text, "#") || !is_alnum(str_at(written.text, 1)))
        return fault;
    Fault *explained = NEW(r->arena, Fault);
    *explained = *fault;
    explained->cause = fmt(r->arena, "{Q} is empty, as '#' starts a YAML comment", fault->subject);
    explained->fix = quote_line_fix(r->loadout, item->asset, written.line);
    return explained;
}

// Where the agent takes only its own tools' names, and each of the others has its like among them.
static const Fault *with_tools_renamed(Resolver *r, const Fault *fault)
{
    const Subagent *subagent = fault->item->subagent;
    const Field *field = shape_find_field(subagent->shape->fields, S("tools"));
    Str key = fault->subject;
    if (!str_is(str_cut(&key, '['), "tools") || !field || !field->shape->items ||
        !field->shape->items->accepts)
        return fault;
    const Value *written = value_get(subagent->fields, "tools");
    Strs names = listed_names(r->arena, written, ",");
    if (!names.len || names.len < written->items.len)
        return fault;
    FOR_EACH (name, names) {
        if (!field->shape->items->accepts(name))
            names.at[name_index] = own_tool_name(r->harness, name);
        if (!names.at[name_index].len)
            return fault;
    }
    Fault *mendable = NEW(r->arena, Fault);
    *mendable = *fault;
    Str sentence =
        fmt(r->arena, "List the tools as {} in {}",
            strs_sentence(r->arena, names, MOST_NAMES_SHOWN), shell_path(r->loadout, fault->path));
    if (!plugin_is_stored(fault->plugin))
        mendable->fix = fix_certain(set_value_fix(r, item_file(fault->item), KEY_PATH("tools"),
                                                  value_strings(r->arena, names), sentence));
    return mendable;
}

static void refine_faults_from(Resolver *r, size_t first)
{
    Faults *faults = &r->agent->faults;
    size_t kept = first;
    for (size_t i = first; i < faults->len; i++)
        if (!is_repeat(r, faults->at[i]))
            faults->at[kept++] = with_tools_renamed(r, with_comment_explained(r, faults->at[i]));
    faults->len = kept;
}

static void check_keys(Resolver *r, Item *item)
{
    Shape shape = *item->subagent->shape;
    if (r->harness->subagents->holds_settings)
        shape = *(const Shape *)cached_index(r, item->subagent->shape, widen_shape);
    // A key that does nothing is the affair of the plugin's author.
    shape.ignores_others &= !plugin_is_stored(item->plugin);
    size_t first = r->agent->faults.len;
    bool can_drop = shape.loses >= LOSES_ENTRY;
    const Fault *worst = validate(
        r, (Validation){.kind = can_drop ? FAULT_SUBAGENT_NOT_LOADED : FAULT_SUBAGENT_MISREAD,
                        .ignored_kind = FAULT_SUBAGENT_MISREAD,
                        .file = item_file(item),
                        .value = item->subagent->fields,
                        .shape = &shape,
                        .most = shape.loses,
                        .entry = "the subagent",
                        .item = item});
    refine_faults_from(r, first);
    if (worst && worst->loses == LOSES_ENTRY)
        item_demote(item, fault_status(r, worst));
}

static void check_prompt_key(Resolver *r, Item *item)
{
    const char *key = r->harness->subagents->prompt_key;
    if (!key || item->subagent->declaration || !item_is_active(item) ||
        utf8_trim(value_get_text(item->subagent->fields, key)).len)
        return;
    Fault fault = {
        .kind = FAULT_SUBAGENT_NOT_LOADED,
        .loses = LOSES_ENTRY,
        .subject = str(key),
        .cause = fmt(r->arena, "it has no {Q}", key),
        .effect = S("drops the subagent"),
        .fix = fix_advice(fmt(r->arena, "Add {} to {}", key, shell_path(r->loadout, item->path)))};
    item_demote(item, fault_status(r, add_subagent_fault(r, item, fault)));
}

// It may be a text that the subagents beside it refer to.
static void note_plain_text(Resolver *r, const Item *item)
{
    if (item->status.state != STATE_REJECTED || item->status.cause != CAUSE_OTHER ||
        is_named_as_a_document(item->path) || !str_eq(path_parent(item->path), item->skill.root))
        return;
    add_subagent_fault(r, item,
                       (Fault){.kind = FAULT_SUBAGENT_NOT_LOADED,
                               .loses = LOSES_ENTRY,
                               .subject = S("frontmatter"),
                               .cause = S("it has no frontmatter"),
                               .effect = S("does not take it for a subagent"),
                               .fix = item->status.fix,
                               .may_be_meant = true});
}

static void check_approval(Resolver *r, Item *item)
{
    const char *approvals = r->harness->subagents->approvals;
    if (!approvals || item->level != LEVEL_PROJECT || item->status.state != STATE_LOADED)
        return;
    const Value *accepted = folder_member(r, read_state(r, locate(r, approvals)), r->loadout->root);
    Str hash = value_text(setting_member(r, accepted, item->name));
    if (!str_eq(hash, expect_file(r->arena, item->asset->bytes).hash))
        item_demote(
            item, (Status){.state = STATE_UNTRUSTED,
                           .reason = S(
                               "a project's subagent needs approval, and again after each change"),
                           .fix = fix_advice(fmt(r->arena, "Start {} in this folder and accept it",
                                                 r->harness->name))});
}

void admit_subagent(Resolver *r, Item *item)
{
    if (item->asset->document.fence == FENCE_NONE)
        note_plain_text(r, item);
    if (!item_is_active(item) || !item->subagent->fields)
        return;
    if (item->subagent->shape)
        check_keys(r, item);
    check_prompt_key(r, item);
    check_approval(r, item);
}

static Items strongest_first(const Resolver *r)
{
    Items items = r->agent->subagents;
    if (!r->harness->subagents->last_wins)
        return items;
    Items ordered = {0};
    for (size_t start = 0, end = 0; start < items.len; start = end) {
        Str folder = items.at[start]->skill.root;
        end = start + 1;
        while (folder.len && end < items.len && str_eq(items.at[end]->skill.root, folder))
            end++;
        for (size_t i = end; i > start; i--)
            PUSH(r->arena, ordered, items.at[i - 1]);
    }
    return ordered;
}

static void merge_copies(Resolver *r, Items items)
{
    enum { MOST_COPIES = 16 }; // Each merge goes over all keys so far
    Map by_name = {0};
    FOR_EACH (item, items)
        if (state_claims_name(item->status.state))
            GROUP(r->arena, &by_name, item->name, Items, item);
    FOR_EACH (entry, by_name.items) {
        const Items *copies = entry.value;
        Item *winner = copies->at[0];
        const Value *fields = winner->subagent->fields;
        for (size_t i = 1; i < MIN(copies->len, MOST_COPIES); i++)
            fields = value_merge(r->arena, copies->at[i]->subagent->fields, fields);
        winner->subagent->fields = fields;
        if (value_get_text(fields, "description").len)
            winner->description = utf8_trim(value_get_text(fields, "description"));
    }
}

// A project may mean to replace the user's copy, and to keep a copy in each agent's folder.
static void report_lost_name(Resolver *r, const Item *item)
{
    const Item *winner = item->winner;
    if (item->status.state != STATE_SHADOWED || !winner || !item->asset || !winner->asset)
        return;
    bool is_beside = str_eq(item->skill.root, winner->skill.root);
    if (!is_beside && (r->harness->subagents->merges || item->level == winner->level))
        return;
    Fault fault = {.kind = FAULT_SUBAGENT_NOT_LOADED,
                   .loses = LOSES_ENTRY,
                   .subject = S("same name"),
                   .line = written_line(item, "name"),
                   .cause = fmt(r->arena, "{} also has the name {Q}",
                                shown(r->loadout, winner->path), item->name),
                   .effect = fmt(r->arena, "lists only that one ({})", item->lost_by),
                   .fix = item->status.fix,
                   .may_be_meant = !is_beside};
    add_subagent_fault(r, item, fault);
}

static void report_shared_names(Resolver *r)
{
    Map first_by_name = {0};
    FOR_EACH (item, r->agent->subagents) {
        if (!item_is_active(item))
            continue;
        const Item **first = (const Item **)map_slot(r->arena, &first_by_name, item->name);
        if (!*first) {
            *first = item;
            continue;
        }
        Fault fault = {.kind = FAULT_SUBAGENT_MISREAD,
                       .loses = LOSES_NOTHING,
                       .subject = S("same name"),
                       .line = written_line(item, "name"),
                       .cause = fmt(r->arena, "{} also has the name {Q}",
                                    shown(r->loadout, (*first)->path), item->name),
                       .effect = S("offers the model two subagents that it cannot tell apart"),
                       .fix = fix_advice(S("Rename one of them"))};
        add_subagent_fault(r, item, fault);
    }
}

static void hold_back(Resolver *r, Item *item)
{
    const SubagentRules *rules = r->harness->subagents;
    FOR_ROWS (row, rules->holdbacks, key) {
        const Value *value = value_get(item->subagent->fields, row->key);
        if (!value_is_scalar(value) || !str_eq_nocase(value->text, str(row->value)))
            continue;
        item->skill.manual = true;
        item_demote(
            item, (Status){.state = row->state,
                           .line = value->line,
                           .reason = fmt(r->arena, "it sets {} to {}, so the model cannot call it",
                                         row->key, row->value)});
    }
    if (str_in(item->name, rules->built_in))
        item_demote(item,
                    (Status){.state = STATE_HIDDEN, .reason = S("it adjusts a built-in agent")});
}

void settle_subagents(Resolver *r)
{
    const SubagentRules *rules = r->harness->subagents;
    if (!rules)
        return;
    // What an author publishes has no rivals yet.
    if (!r->loadout->is_authored)
        contest_names(r, strongest_first(r), FIRST_WINS);
    if (rules->merges)
        merge_copies(r, strongest_first(r));
    if (rules->known_by_file && r->harness->was_run)
        report_shared_names(r);
    FOR_EACH (item, r->agent->subagents) {
        if (r->harness->was_run)
            report_lost_name(r, item);
        hold_back(r, item);
    }
}
