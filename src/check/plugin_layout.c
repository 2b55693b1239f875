// The files of an Agent Plugins plugin, whose places are fixed.
#include "check/manifest.h"

static Finding *flag(Checker *c, const Manifest *manifest, Str path, Str key, Str what)
{
    Finding *f = report(c, "{} {}", shown(c->loadout, path), what);
    involve_path(c, f, path);
    cite(c, f, path, 0, S(""));
    seal_by_key(c, f, manifest, key);
    return f;
}

static bool is_skill_file(PluginFile file, Str below)
{
    return file.kind != FILE_FOLDER && str_ends(below, "/SKILL.md");
}

static void undiscoverable(Checker *c, const Manifest *manifest)
{
    const Target *target = c->loadout->target;
    if (manifest->kind != MANIFEST_PLUGIN)
        return;
    Map holders = {0};
    FOR_EACH (file, target->files)
        for (Str above = path_parent(file.path);
             is_skill_file(file, file.path) && above.len > target->path.len;
             above = path_parent(above))
            map_add(c->arena, &holders, above);
    FOR_EACH (file, target->files) {
        Str below = path_below(file.path, target->path);
        size_t depth = str_count(below, '/');
        if (str_is(below, "skills") && file.kind != FILE_FOLDER)
            suggest_prose(c,
                          flag(c, manifest, file.path, below,
                               S("is not a folder, so clients load no skills")),
                          "Make it a folder with a folder for each skill");
        if (!str_starts(below, "skills/"))
            continue;
        if (is_skill_file(file, below) && depth != 2)
            suggest_prose(
                c,
                flag(c, manifest, file.path, below,
                     S("is not found by clients, which read only skills/<name>/SKILL.md")),
                "Give the skill a folder directly in {}/skills",
                shell_path(c->loadout, target->path));
        else if (file.kind == FILE_FOLDER && depth == 1 && !file.is_link &&
                 !map_get(&holders, file.path))
            suggest_prose(
                c, flag(c, manifest, file.path, below, S("has no SKILL.md, so it is not a skill")),
                "Add a SKILL.md to {}, or move it out of skills/",
                shell_path(c->loadout, file.path));
    }
}

static void path_escape(Checker *c, const Manifest *manifest)
{
    const Target *target = c->loadout->target;
    FOR_EACH (file, target->files)
        if (file.escapes && manifest->kind == MANIFEST_PLUGIN)
            suggest_prose(
                c,
                flag(c, manifest, file.path, path_below(file.path, target->path),
                     S("is a link that leads out of the plugin, which clients refuse to follow")),
                "Replace {} with a copy, or remove it", shell_path(c->loadout, file.path));
}

static bool is_reverse_domain(Str name)
{
    FOR_EACH_FIELD (label, name, '.')
        if (!str_all(label, LOWER DIGITS "-"))
            return false;
    return !str_ends(name, ".");
}

static void report_credentials(Checker *c, const Manifest *manifest, PluginFile file, Str below)
{
    Members found = find_credentials(c->arena, file.value);
    if (!found.len)
        return;
    Strs names = {0};
    FOR_EACH (member, found)
        PUSH(c->arena, names, member.key);
    names = strs_unique(c->arena, names);
    Finding *f =
        flag(c, manifest, file.path, fmt(c->arena, "{}:{}", below, strs_join(c->arena, names, ",")),
             fmt(c->arena, "has a credential written out: {}", strs_sentence(c->arena, names, 6)));
    f->evidence.at[0].line = found.at[0].line;
    seal_by_key(c, f, manifest, below);
    suggest_prose(c, f, "Remove it, and revoke it if the plugin was ever shared");
}

static bool is_icon(Str name)
{
    return str_eat(&name, "icon.") && str_all(name, LOWER DIGITS);
}

static void extension_hygiene(Checker *c, const Manifest *manifest)
{
    const Target *target = c->loadout->target;
    bool reserves_assets = str_is(portable_version(manifest, "plugin"), "1.1.0");
    for (size_t i = 0; manifest->kind == MANIFEST_PLUGIN && i < target->files.len; i++) {
        PluginFile file = target->files.at[i];
        Str below = path_below(file.path, target->path);
        Str rest = below;
        Str top = str_cut(&rest, '/');
        if (reserves_assets && str_is(top, "assets") && rest.len && !str_has(rest, "/") &&
            !is_icon(rest))
            suggest_prose(c,
                          flag(c, manifest, file.path, below,
                               S("is ignored: assets/ is reserved for icon.<ext>")),
                          "Move it out of assets/");
        if (!str_has(top, ".") || str_starts(top, "."))
            continue;
        if (!rest.len && file.kind == FILE_FOLDER && !is_reverse_domain(top))
            suggest_prose(
                c,
                flag(c, manifest, file.path, top,
                     S("looks like a client's own folder, but is not a lower-case reverse domain")),
                "Name it like com.example.client, or without a dot");
        if (is_reverse_domain(top) &&
            (str_is(rest, "mcp.json") || path_matches(S("skills/*/SKILL.md"), rest)))
            suggest_prose(c,
                          flag(c, manifest, file.path, fmt(c->arena, "{}:shadow", top),
                               S("is in one client's own folder, where no other finds it")),
                          "Move it to the plugin's own skills/ or mcp.json");
        report_credentials(c, manifest, file, below);
    }
}

const Check PLUGIN_LAYOUT_CHECKS[] = {
    {"plugin-skill-undiscoverable", SEVERITY_WARNING, 0, "Clients do not find a plugin's skill",
     "Only skills/<name>/SKILL.md is read. A SKILL.md is higher or deeper than that, or a folder "
     "in skills/ has none.",
     "Give each skill a folder directly in skills/.", .each_manifest = undiscoverable},
    {"plugin-path-escape", SEVERITY_ERROR, 0, "A link in a plugin leads out of it",
     "Clients refuse any path that resolves outside the plugin's folder.",
     "Replace the link with a copy.", .each_manifest = path_escape},
    {"plugin-extension-hygiene", SEVERITY_WARNING, 0,
     "A client's own folder in a plugin is misused",
     "Its name is no reverse domain, it holds skills or an mcp.json that other clients miss, or "
     "its JSON holds a credential. Under 1.1.0, also anything but an icon in assets/.",
     "Apply the fix in the finding.", .each_manifest = extension_hygiene},
    {0},
};
