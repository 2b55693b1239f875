// What the security checks share: quoting a hit safely, and the fixes that remove or approve a
// file.
#include "check/security.h"

#include "base/utf8.h"
#include "secret/secret.h"

enum { LEAD_IN = 40 };

void finding_cite_hit(Checker *c, Finding *f, Str file, Hit hit)
{
    Str text = utf8_trim(mask_command_line(c->arena, hit.text));
    finding_cite(c, f, file, hit.line, text);
    LAST(f->evidence).match = span_text(hit.text, (Span){hit.start, hit.end});
    // A shortened line starts a little before the hit, at a word.
    size_t start = utf8_trim(mask_command_line(c->arena, str_take(hit.text, hit.start))).len;
    if (start > LEAD_IN + LEAD_IN / 2)
        LAST(f->evidence).focus = str_find_last(str_take(text, start - LEAD_IN / 2), ' ') + 1;
    if (!hit.origin.len)
        return;
    Evidence *cited = &LAST(f->evidence);
    Str origin = mask_command_line(c->arena, hit.origin);
    cited->text =
        fmt(c->arena, cited->focus ? "{}: …{}" : "{}: {}", origin, str_skip(text, cited->focus));
    cited->focus = 0;
}

// Its folder may be more than the skill's: a search folder, the project, or the home of others.
static bool has_folder_to_itself(Checker *c, const Asset *skill, const Item *item)
{
    Str folder = path_parent(item->path);
    return skill->folder.len && !str_eq(folder, item->skill.root) &&
           !path_within(c->loadout->root, folder) &&
           checker_assets_within(c, skill->folder) <= path_within(skill->path, skill->folder);
}

static const Item *first_installed(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (item_is_installed(item))
            return item;
    return NULL;
}

static Fix removal_fix(Checker *c, const Asset *asset)
{
    const Item *item = first_installed(asset);
    Str file = shell_path(c->loadout, asset->path);
    if (!item || item->kind == ITEM_INSTRUCTION)
        return fix_advice(fmt(c->arena, "Find out who changed {}, and undo it", file));
    if (c->loadout->is_authored)
        return fix_advice(S("Remove or reword the cited text, or ack the finding if it is meant"));
    if (asset_plugin(asset))
        return asset_plugin(asset)->off;
    if (asset->locked_as.len)
        return uninstall_fix(c->loadout, asset);
    if (item->kind == ITEM_SKILL && asset->in_skills_lock)
        return fix_advice(fmt(c->arena,
                              "Uninstall {q} with 'npx skills remove', which keeps no copy of it",
                              asset->name));
    Str path = has_folder_to_itself(c, asset, item) ? path_parent(item->path) : item->path;
    return fix_edit(c->loadout->context, edit_remove(path));
}

void finding_add_removal(Checker *c, Finding *f, const Asset *asset)
{
    finding_add_fix(c, f, removal_fix(c, asset));
}

Fix approval_fix(Checker *c, const Finding *f, Str name)
{
    const char *end_of_options = str_starts(name, "-") ? "-- " : "";
    return fix_command(fmt(c->arena, "loadout ack{} {} {}{q}", scope_options(c->loadout, f->target),
                           f->check->id, end_of_options, name));
}
