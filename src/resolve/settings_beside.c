// What is judged once the rest of an agent's loadout is known: the files beside its settings, those
// that it does not read, and what its settings name.
#include "resolve/settings.h"

static Fault unread_fault(Resolver *r, const SettingsFile *row, const Item *item)
{
    Fault fault = {.kind = FAULT_SETTINGS_NOT_READ,
                   .loses = LOSES_ENTRY,
                   .path = item->path,
                   .subject = item->name,
                   .cause = row->cause ? str(row->cause) : S("no settings file has this name"),
                   .effect = row->effect ? str(row->effect) : S("does not read it"),
                   .fix = fix_advice(str(row->advice)),
                   .item = item,
                   .may_be_meant = true};
    if (!row->right_name)
        return fault;
    // Beside the right file, it may be a draft, or the source from which that one is made.
    Str target = path_join(r->arena, path_parent(item->path), str(row->right_name));
    fault.may_be_meant = file_exists(r->overlay, target);
    fault.cause = fmt(r->arena, "it is not named {}", row->right_name);
    fault.fix = fix_certain(move_file_fix(r, item->path, target));
    return fault;
}

static void add_unread(Resolver *r, const SettingsFile *row, const Location *location)
{
    if (file_kind(r->overlay, location->path) != FILE_REGULAR)
        return;
    // In the home folder, the path of a project's wrong file can be that of the user's right one.
    if (!location->from_pattern && settings_item(r, location->path))
        return;
    Item *item = add_item(r, ITEM_SETTINGS, location, NULL);
    item->name = path_name(item->path);
    item->config = read_config(r, item->path, SYNTAX_JSONC);
    item->status = fault_status(r, add_fault(r, unread_fault(r, row, item)));
    item->status.state = STATE_IGNORED;
}

void judge_settings(Resolver *r)
{
    FOR_ROWS (row, r->harness->settings, place.paths) {
        if (row->role == ROLE_OUTPUT_STYLES)
            add_output_style(r, row);
        if (row->role != ROLE_COMMAND_RULES && row->role != ROLE_UNREAD)
            continue;
        Locations locations = find_locations(r, &row->place);
        FOR_EACH (location, locations) {
            if (row->role == ROLE_UNREAD)
                add_unread(r, row, &location);
            else
                add_command_rules(r, row, &location);
        }
    }
    judge_switches(r);
}
