// Only a folder that holds one skill, and that no link leads to, is ever taken away.
#include "check/copy_choices.h"

enum { MOST_COPIES = 6 };

static bool can_go(Checker *c, const Asset *skill)
{
    FOR_EACH (item, skill->items)
        if (item->kind != ITEM_SKILL || item->skill.link_count || item->plugin ||
            str_eq(path_parent(item->path), item->skill.root))
            return false;
    return skill->folder.len && checker_assets_within(c, skill->folder) == 1;
}

// A link between a project and the home folder would be broken on any other machine.
static bool can_link(const Asset *from, const Asset *to)
{
    return to->folder.len && !asset_plugin(to) && asset_in_project(from) == asset_in_project(to);
}

static void offer(Checker *c, Finding *f, const Asset *kept, bool links)
{
    Edits edits = {0};
    Strs others = {0};
    FOR_EACH (skill, f->skills) {
        if (skill == kept)
            continue;
        if (!can_go(c, skill) || (links && !can_link(skill, kept)))
            return;
        PUSH(c->arena, others, shell_path(c->loadout, skill->folder));
        PUSH(c->arena, edits, edit_remove(skill->folder));
        Str target = path_relative(c->arena, kept->folder, path_parent(skill->folder));
        if (links)
            PUSH(c->arena, edits, edit_link(skill->folder, target));
    }
    Str sentence =
        fmt(c->arena, links ? "Keep {}, and link to it in place of {}" : "Keep {}, and remove {}",
            shell_path(c->loadout, kept->folder.len ? kept->folder : kept->path),
            strs_sentence(c->arena, others, MOST_COPIES));
    if (edits.len)
        PUSH(c->arena, f->choices, fix_choice(sentence, edits));
}

static void offer_each(Checker *c, Finding *f, bool links)
{
    if (f->skills.len > MOST_COPIES || c->loadout->is_authored)
        return;
    FOR_EACH (skill, f->skills)
        offer(c, f, skill, links);
}

void offer_links_to_one(Checker *c, Finding *f)
{
    offer_each(c, f, true);
}

void offer_keeping_one(Checker *c, Finding *f)
{
    offer_each(c, f, false);
}
