// What a subagent that loads really starts with: its prompt, its model and its skills.
#include "resolve/subagents.h"

#include "base/nearest.h"
#include "base/utf8.h"
#include "resolve/single_files.h"

const Fault *add_subagent_fault(Resolver *r, const Item *item, Fault fault)
{
    fault.item = item;
    fault.path = item->path;
    if (!item->asset)
        fault.subject = fmt(r->arena, "{}: {}", item->name, fault.subject);
    return add_fault(r, fault);
}

size_t written_line(const Item *item, const char *key)
{
    const Member *member = value_member(item->subagent->fields, str(key));
    return member ? member->line : 0;
}

static void add_names(Arena *arena, Strs *names, Str text, const char *separators)
{
    size_t start = 0;
    bool in_parentheses = false;
    for (size_t i = 0; i <= text.len; i++) {
        if (is_one_of(str_at(text, i), "()"))
            in_parentheses = text.ptr[i] == '(';
        if (i < text.len && (in_parentheses || !is_one_of(text.ptr[i], separators)))
            continue;
        Str name = utf8_trim(str_skip(str_take(text, i), start));
        if (name.len)
            PUSH(arena, *names, name);
        start = i + 1;
    }
}

Strs listed_names(Arena *arena, const Value *value, const char *separators)
{
    Strs names = {0};
    Strs texts = value_texts(arena, value);
    FOR_EACH (text, texts)
        add_names(arena, &names, text, separators);
    return names;
}

// An entry of a settings file has no shape here, and nor has a remote service.
static void judge_prompt(Resolver *r, const Item *item)
{
    if (!item->subagent->shape || !item->subagent->fields || plugin_is_stored(item->plugin) ||
        r->harness->subagents->prompt_key || item->status.state == STATE_HIDDEN ||
        utf8_trim(item->subagent->body).len || value_get(item->subagent->fields, "prompt"))
        return;
    Str advice = fmt(r->arena, "Write its instructions below the frontmatter of {}",
                     shell_path(r->loadout, item->path));
    add_subagent_fault(r, item,
                       (Fault){.kind = FAULT_SUBAGENT_MISREAD,
                               .loses = LOSES_VALUE,
                               .subject = S("body"),
                               .cause = S("its body is empty"),
                               .effect = S("runs the subagent with no instructions of its own"),
                               .fix = fix_advice(advice),
                               .may_be_meant = true});
}

// Under `lint`, skill-misread says what is misread.
static void judge_description(Resolver *r, const Item *item)
{
    Misreading misreading = item->skill.misreading;
    Fault fault = {.kind = FAULT_SUBAGENT_MISREAD,
                   .loses = LOSES_VALUE,
                   .line = misreading.line,
                   .subject = S("description"),
                   .cause = misreading.cause,
                   .fix = misreading.fix};
    const Reader *reader = item->skill.source ? item->skill.source->reader : NULL;
    bool has_stock = reader && reader->stock_description &&
                     !value_get_text(item->subagent->fields, "description").len;
    if (misreading.cause.len && r->loadout->is_authored)
        return;
    if (misreading.cause.len && !item->subagent->fields) {
        fault.effect = S("lists the subagent with a stock description, and gives it every tool");
    } else if (misreading.cause.len) {
        fault.effect = S("lists the subagent without its whole description");
    } else if (has_stock && item->status.state != STATE_HIDDEN && !plugin_is_stored(item->plugin)) {
        const char *remedy = is_named_as_a_document(item->path) ? "Move {} out of the folder"
                                                                : "Add a description to {}";
        fault.cause = S("it has no description");
        fault.effect = S("lists it as a subagent with a stock one");
        fault.fix = fix_advice(fmt(r->arena, remedy, shell_path(r->loadout, item->path)));
        fault.may_be_meant = true;
    } else {
        return;
    }
    add_subagent_fault(r, item, fault);
}

static void judge_model(Resolver *r, const Item *item)
{
    ModelRules rules = r->harness->subagents->models;
    Str model = item->subagent->model;
    if (!rules.names || !model.len || str_starts(model, "{") ||
        name_matches_any(rules.names, str_lower(r->arena, model)))
        return;
    Str path = shell_path(r->loadout, item->path);
    Fault fault = {.kind = FAULT_SUBAGENT_MISREAD,
                   .loses = LOSES_VALUE,
                   .line = written_line(item, "model"),
                   .subject = S("model name"),
                   .cause = fmt(r->arena, "the model {Q} is not known", model),
                   .effect = str(rules.effect),
                   .fix = fix_advice(fmt(r->arena, "Correct or remove the model in {}", path)),
                   .may_be_meant = !rules.is_complete,
                   .names_version = !rules.is_complete};
    Str meant = slip_of(model, strs_split(r->arena, str(rules.names), ' '));
    if (meant.len && !is_pattern(meant) && item->asset) {
        fault.may_be_meant = false;
        fault.fix = fix_certain(
            set_value_fix(r, item_file(item), KEY_PATH("model"), value_string(r->arena, meant),
                          fmt(r->arena, "Set the model to {} in {}", meant, path)));
    }
    add_subagent_fault(r, item, fault);
}

static void index_skill(Resolver *r, Map *index, Str name, Item *skill)
{
    Item **slot = (Item **)map_slot(r->arena, index, name);
    if (!*slot || state_is_better(skill->status.state, (*slot)->status.state))
        *slot = skill;
}

// A plugin's skill also answers to its bare name.
static void *index_skills(Resolver *r, const void *agent)
{
    Map *index = NEW(r->arena, Map);
    FOR_EACH (skill, ((const Agent *)agent)->skills) {
        index_skill(r, index, skill->name, skill);
        index_skill(r, index, skill->asset->name, skill);
        if (skill->plugin)
            index_skill(r, index, str_skip(skill->name, skill->plugin->name.len + 1), skill);
    }
    return index;
}

static void report_skills(Resolver *r, const Item *item, Strs names, Fault fault)
{
    if (!names.len)
        return;
    fault.kind = FAULT_SUBAGENT_MISREAD;
    fault.loses = LOSES_VALUE;
    fault.line = written_line(item, "skills");
    fault.subject = fmt(r->arena, "skills {}", strs_join(r->arena, names, " "));
    fault.cause = fmt(r->arena, "'skills' names {}, which {}",
                      strs_sentence(r->arena, names, MOST_NAMES_SHOWN), fault.cause);
    fault.effect = fmt(r->arena, "starts the subagent without {}", names.len == 1 ? "it" : "them");
    add_subagent_fault(r, item, fault);
}

// A skill that is there but does not load has a finding of its own.
static void judge_skills(Resolver *r, const Item *item)
{
    const char *built_in = r->harness->subagents->built_in_skills;
    Strs names = listed_names(r->arena, value_get(item->subagent->fields, "skills"), ", ");
    if (!built_in || !names.len || r->loadout->target)
        return;
    const Map *index = cached_index(r, r->agent, index_skills);
    Strs missing = {0};
    Strs guarded = {0};
    FOR_EACH (name, names) {
        Item *skill = map_get(index, name);
        if (!skill && !str_in(name, built_in))
            PUSH(r->arena, missing, name);
        else if (skill && item_is_active(skill) &&
                 value_is_true(value_get(skill->asset->document.fields, GUARD_KEY)))
            PUSH(r->arena, guarded, name);
        else if (skill && item_is_active(skill))
            PUSH(r->arena, item->subagent->skills, skill);
    }
    Str remove = fmt(r->arena, "or take the name out of {}", shell_path(r->loadout, item->path));
    // A user's subagent may name a skill of another project.
    bool may_be_elsewhere = item->level != LEVEL_PROJECT || r->loadout->without_home;
    report_skills(r, item, missing,
                  (Fault){.cause = str(missing.len == 1 ? "is not installed" : "are not installed"),
                          .fix = fix_advice(fmt(r->arena, "Install the skill, {}", remove)),
                          .may_be_meant = may_be_elsewhere});
    report_skills(
        r, item, guarded,
        (Fault){.cause = str(guarded.len == 1 ? "sets " GUARD_KEY : "set " GUARD_KEY),
                .fix = fix_advice(fmt(r->arena, "Delete that key from the skill, {}", remove))});
}

void judge_subagents(Resolver *r)
{
    FOR_EACH (item, r->agent->subagents) {
        if (!item_is_active(item))
            continue;
        item->subagent->model = utf8_trim(value_get_text(item->subagent->fields, "model"));
        judge_subagent_tools(r, item);
        if (!r->harness->was_run)
            continue;
        judge_description(r, item);
        judge_prompt(r, item);
        judge_model(r, item);
        judge_skills(r, item);
    }
}
