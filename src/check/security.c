#include "check/security.h"

#include "base/utf8.h"
#include "format/command_line.h"

enum { LEAD_IN = 40 };

void cite_hit(Checker *c, Finding *f, Str file, Hit hit)
{
    Str text = utf8_trim(mask_command_line(c->arena, hit.text));
    cite(c, f, file, hit.line, text);
    // A shortened line starts a little before the hit, at a word.
    size_t start = utf8_trim(mask_command_line(c->arena, str_take(hit.text, hit.start))).len;
    if (start > LEAD_IN + LEAD_IN / 2)
        LAST(f->evidence).focus = str_find_last(str_take(text, start - LEAD_IN / 2), ' ') + 1;
}

static bool holds_other_skills(Checker *c, const Asset *skill, const Item *item)
{
    return str_eq(path_parent(item->path), item->root) ||
           files_within(c, skill->folder) > path_within(skill->path, skill->folder);
}

void suggest_removal(Checker *c, Finding *f, const Asset *asset)
{
    const Item *item = NULL;
    FOR_EACH (candidate, asset->items)
        item = item || !item_is_installed(candidate) ? item : candidate;
    if (!item || item->kind == ITEM_INSTRUCTION)
        suggest_prose(c, f, "Find out who changed {}, and undo it",
                      shell_path(c->loadout, asset->path));
    else if (asset_plugin(asset))
        suggest(c, f, asset_plugin(asset)->off);
    else if (asset->locked_as.len)
        suggest_command(c, f, "loadout remove{} {}{q}",
                        asset_in_project(asset) ? root_option(c->loadout) : S(" --global"),
                        str_starts(asset->locked_as, "-") ? "-- " : "", asset->locked_as);
    else if (item->kind == ITEM_SKILL && str_in(str(asset->source), "skills-lock linked") &&
             !str_starts(asset->name, "-"))
        suggest_command(c, f, "npx skills remove {q}", asset->name);
    else if (asset->folder.len && !holds_other_skills(c, asset, item))
        suggest_command(c, f, "rm -r {}", shell_path(c->loadout, path_parent(item->path)));
    else
        suggest_command(c, f, "rm {}", shell_path(c->loadout, item->path));
}

Fix approval_fix(Checker *c, const Finding *f, Str name)
{
    return command(fmt(c->arena, "loadout ack {}{} {}{q}", lint_option(c->loadout, f->target),
                       f->check->id, str_starts(name, "-") ? "-- " : "", name));
}
