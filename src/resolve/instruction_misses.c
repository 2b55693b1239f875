// Instruction files that an agent does not read, though their author must have meant it to: those
// with the wrong name or in the wrong place, those that another file blocks, and those too large.
#include "base/utf8.h"
#include "resolve/instructions.h"

// What a project most often has for some agent, the best to share first.
#define SHAREABLE_FILES \
    "AGENTS.md;CLAUDE.md;.claude/CLAUDE.md;GEMINI.md;.github/copilot-instructions.md"

static Fault not_loaded(Str subject, Str cause, Fix fix)
{
    return (Fault){.kind = FAULT_INSTRUCTIONS_NOT_LOADED,
                   .loses = LOSES_ENTRY,
                   .subject = subject,
                   .cause = cause,
                   .effect = S("does not read it"),
                   .fix = fix};
}

// The team's own file may say the same, or say what this agent is to know instead.
void report_blocked_file(Resolver *r, const InstructionFile *rule, Item *item, const Item *blocker)
{
    bool is_personal = str_in(blocker->name, rule->personal);
    const Asset *asset = blocker->asset;
    if (!rule->personal || !item_is_active(blocker) ||
        str_eq(asset->content_hash, item->asset->content_hash) ||
        (!is_personal && item->nested_in.len))
        return;
    // An import of it that fails has a finding of its own.
    if (str_find(asset->document.text, fmt(r->arena, "@{}", item->name)) != NOT_FOUND)
        return;
    Str cause = fmt(r->arena, "{} takes its place and does not import it",
                    shown(r->loadout, blocker->path));
    Fault fault = not_loaded(blocker->name, cause, item->status.fix);
    fault.may_be_meant = !is_personal;
    add_instruction_fault(r, item, fault);
}

void report_empty_override(Resolver *r, const Item *override, const Item *hidden)
{
    if (override->status.cause != CAUSE_INTENDED || !utf8_trim(hidden->asset->document.text).len)
        return;
    Str cause = fmt(r->arena, "{} takes its place, though that is empty", override->name);
    Fix fix = fix_edit(r->context, edit_remove(override->path));
    Fault fault = not_loaded(override->name, cause, fix);
    fault.path = hidden->path;
    fault.item = override;
    add_fault(r, fault);
}

void reject_if_too_large(Resolver *r, const InstructionFile *rule, Item *item)
{
    if (!rule->largest || item->asset->size <= rule->largest || !item_is_active(item))
        return;
    Str cause = fmt(r->arena, "it has more than {n} bytes", rule->largest);
    Str advice = fmt(r->arena, "Shorten {}", shell_path(r->loadout, item->path));
    Fault fault = not_loaded(S("size"), cause, fix_advice(advice));
    fault.effect = S("sends none of it");
    item_demote(item, fault_status(r, add_instruction_fault(r, item, fault)));
}

static Str right_path(Resolver *r, const UnreadFile *row, Str path)
{
    if (row->move_to)
        return path_join(r->arena, path_parent(path), str(row->move_to));
    if (!row->ending)
        return S("");
    Str stem = path_stem(path);
    // As in "style.instruction.md" and "style-instructions.md".
    FOR_EACH_FIELD (slip, S(".instruction .instructions -instructions _instructions"), ' ')
        if (str_has(str(row->ending), "instructions") && str_ends_nocase(stem, slip))
            stem.len -= slip.len;
    return fmt(r->arena, "{}/{}{}", path_parent(path), stem, row->ending);
}

// The agent has the same text under the right name, or the file system ignores case.
static bool has_twin(Resolver *r, const Asset *asset, Str right)
{
    if (!map_get(&r->instruction_paths, right))
        return false;
    Asset *twin = asset_at(r->disk, file_real_path(r->arena, r->overlay, right));
    return str_eq(twin->content_hash, asset->content_hash);
}

static void add_unread_file(Resolver *r, const UnreadFile *row, const Location *location)
{
    Str path = location->path;
    if (map_get(&r->instruction_paths, path) || str_eq_nocase(path_stem(path), S("README")) ||
        file_kind(r->overlay, path) != FILE_REGULAR)
        return;
    Str real_path = file_real_path(r->arena, r->overlay, path);
    Asset *asset = asset_at(r->disk, real_path);
    load_asset(r->arena, r->overlay, asset);
    Str right = right_path(r, row, path);
    bool is_read_by_link = asset->items.len && LAST(asset->items)->agent == r->agent;
    if (!utf8_trim(asset->document.text).len || is_read_by_link || has_twin(r, asset, right))
        return;
    Item *item = add_item(r, ITEM_INSTRUCTION, location, NULL);
    item->name = path_name(path);
    item->instruction.kind = row->move_to ? INSTRUCTION_MAIN : INSTRUCTION_RULE;
    attach_asset(r, item, real_path);
    name_instruction_asset(item);
    PUSH(r->arena, asset->items, item);
    Fix fix = fix_advice(fmt(r->arena, "Move the text of {} to a file that {} reads",
                             shell_path(r->loadout, path), r->harness->name));
    if (right.len)
        fix = move_file_fix(r, path, right);
    Fault fault = not_loaded(S("name"), str(row->cause), fix);
    fault.may_be_meant = !right.len || (row->may_be_meant && asset->document.fence == FENCE_NONE);
    if (!fault.may_be_meant)
        fault.fix = fix_certain(fix);
    item->status = fault_status(r, add_instruction_fault(r, item, fault));
    // An ignored file is not searched for attacks, which is safe only if the agent was watched.
    if (r->harness->was_run)
        item->status.state = STATE_IGNORED;
}

static bool has_main_file(const Agent *agent)
{
    FOR_EACH (item, agent->instructions)
        if (item->level == LEVEL_PROJECT && item->instruction.kind == INSTRUCTION_MAIN)
            return true;
    return false;
}

static void note_others_file(Resolver *r, const InstructionFile *rule)
{
    if (has_main_file(r->agent) || variable_is_on(r, rule->place.unless) ||
        !(r->agent->detected || r->disk->options->harness))
        return;
    Place place = {.paths = SHAREABLE_FILES, .climb = CLIMB_TO_ROOT, .outermost_first = true};
    Locations found = find_locations(r, &place);
    if (!found.len || str_eq(project_folder(r), r->context->home))
        return;
    Str path = found.at[0].path;
    Str link = path_join(r->arena, project_folder(r), str(rule->usual_name));
    Fix fix = fix_advice(fmt(r->arena, "Make {} a link to {}", shell_path(r->loadout, link),
                             shell_path(r->loadout, path)));
    if (claim_target(r, link, path))
        fix =
            fix_edit(r->context, edit_link(link, path_relative(r->arena, path, project_folder(r))));
    Str cause = fmt(r->arena, "the project has no {}", rule->usual_name);
    Fault fault = not_loaded(str(rule->usual_name), cause, fix);
    fault.path = path;
    fault.effect = S("starts without these instructions");
    fault.may_be_meant = true;
    add_fault(r, fault);
}

void find_unread_files(Resolver *r)
{
    FOR_ROWS (rule, r->harness->instructions, place.paths) {
        FOR_ROWS (row, rule->unread, paths) {
            Place place = {.paths = row->paths, .unless = rule->place.unless};
            if (rule->place.climb != CLIMB_NONE)
                place.climb = CLIMB_TO_ROOT;
            Locations locations = find_locations(r, &place);
            FOR_EACH (location, locations)
                add_unread_file(r, row, &location);
        }
    }
    FOR_ROWS (rule, r->harness->instructions, place.paths)
        if (rule->usual_name)
            note_others_file(r, rule);
}
