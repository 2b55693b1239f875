// The files of an Agent Plugins plugin, whose places are fixed. Each check goes through the list of
// the plugin's files that the resolver made.
#include "check/manifest.h"

// `key` tells the finding from others in its fingerprint.
static Finding *report_path(Checker *c, const Manifest *manifest, Str path, Str key,
                            const char *what)
{
    Finding *f = finding_report(c, "{} {}", shown(c->loadout, path), what);
    finding_add_path(c, f, path);
    finding_cite(c, f, path, 0, S(""));
    fingerprint_manifest_key(c, f, manifest, key);
    return f;
}

static bool is_skill_file(PluginFile file)
{
    return file.kind != FILE_FOLDER && str_ends(file.path, "/SKILL.md");
}

// The set of folders with a SKILL.md at any depth.
static Map folders_with_skills(Arena *arena, const Target *target)
{
    Map folders = {0};
    FOR_EACH (file, target->files) {
        if (!is_skill_file(file))
            continue;
        for (Str above = path_parent(file.path); above.len > target->path.len;
             above = path_parent(above))
            map_add(arena, &folders, above);
    }
    return folders;
}

static void undiscoverable(Checker *c, const Manifest *manifest)
{
    const Target *target = c->loadout->target;
    if (manifest->kind != MANIFEST_PLUGIN)
        return;
    Map holders = folders_with_skills(c->arena, target);
    FOR_EACH (file, target->files) {
        Str below = path_below(file.path, target->path);
        size_t depth = str_count(below, '/');
        if (str_is(below, "skills") && file.kind != FILE_FOLDER) {
            Finding *f = report_path(c, manifest, file.path, below,
                                     "is not a folder, so clients load no skills");
            finding_add_advice(c, f, "Make it a folder with a folder for each skill");
        }
        if (!str_starts(below, "skills/"))
            continue;
        if (is_skill_file(file) && depth != 2) {
            Finding *f =
                report_path(c, manifest, file.path, below,
                            "is not found by clients, which read only skills/<name>/SKILL.md");
            finding_add_advice(c, f, "Give the skill a folder directly in {}/skills",
                               shell_path(c->loadout, target->path));
        } else if (file.kind == FILE_FOLDER && depth == 1 && !file.is_link &&
                   !map_get(&holders, file.path)) {
            Finding *f =
                report_path(c, manifest, file.path, below, "has no SKILL.md, so it is not a skill");
            finding_add_advice(c, f, "Add a SKILL.md to {}, or move it out of skills/",
                               shell_path(c->loadout, file.path));
        }
    }
}

static void path_escape(Checker *c, const Manifest *manifest)
{
    const Target *target = c->loadout->target;
    if (manifest->kind != MANIFEST_PLUGIN)
        return;
    FOR_EACH (file, target->files) {
        if (!file.escapes)
            continue;
        Finding *f =
            report_path(c, manifest, file.path, path_below(file.path, target->path),
                        "is a link that leads out of the plugin, which clients refuse to follow");
        finding_add_advice(c, f, "Replace {} with a copy, or remove it",
                           shell_path(c->loadout, file.path));
    }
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
    Members found = manifest_credentials(c->arena, file.value);
    if (!found.len)
        return;
    Strs names = {0};
    FOR_EACH (member, found)
        PUSH(c->arena, names, member.key);
    names = strs_unique(c->arena, names);
    Str key = fmt(c->arena, "{}:{}", below, strs_join(c->arena, names, ","));
    Finding *f = report_path(c, manifest, file.path, key, "has a credential written out");
    f->message = fmt(c->arena, "{}: {}", f->message, strs_sentence(c->arena, names, 6));
    f->evidence.at[0].line = found.at[0].line;
    fingerprint_manifest_key(c, f, manifest, below);
    finding_add_advice(c, f, "Remove it, and revoke it if the plugin was ever shared");
}

static bool is_icon(Str name)
{
    return str_eat(&name, "icon.") && str_all(name, LOWER DIGITS);
}

// A folder at the top whose name holds a dot is one client's own. `inside` is the rest of the path.
static void judge_client_file(Checker *c, const Manifest *manifest, PluginFile file, Str top,
                              Str inside)
{
    if (!inside.len && file.kind == FILE_FOLDER && !is_reverse_domain(top)) {
        Finding *f =
            report_path(c, manifest, file.path, top,
                        "looks like a client's own folder, but is not a lower-case reverse domain");
        finding_add_advice(c, f, "Name it like com.example.client, or without a dot");
    }
    bool is_component = str_is(inside, "mcp.json") || path_matches(S("skills/*/SKILL.md"), inside);
    if (is_component && is_reverse_domain(top)) {
        Finding *f = report_path(c, manifest, file.path, fmt(c->arena, "{}:shadow", top),
                                 "is in one client's own folder, where no other finds it");
        finding_add_advice(c, f, "Move it to the plugin's own skills/ or mcp.json");
    }
}

static void extension_hygiene(Checker *c, const Manifest *manifest)
{
    const Target *target = c->loadout->target;
    if (manifest->kind != MANIFEST_PLUGIN)
        return;
    bool reserves_assets = str_is(portable_version(manifest, "plugin"), "1.1.0");
    FOR_EACH (file, target->files) {
        Str below = path_below(file.path, target->path);
        Str inside = below;
        Str top = str_cut(&inside, '/');
        bool is_asset = str_is(top, "assets") && inside.len && !str_has(inside, "/");
        if (reserves_assets && is_asset && !is_icon(inside)) {
            Finding *f = report_path(c, manifest, file.path, below,
                                     "is ignored: assets/ is reserved for icon.<ext>");
            finding_add_advice(c, f, "Move it out of assets/");
        }
        if (str_has(top, ".") && !str_starts(top, ".")) {
            judge_client_file(c, manifest, file, top, inside);
            report_credentials(c, manifest, file, below);
        }
    }
}

const Check PLUGIN_LAYOUT_CHECKS[] = {
    {.id = "plugin-skill-undiscoverable",
     .severity = SEVERITY_WARNING,
     .summary = "Clients do not find a plugin's skill",
     .cause = "Only skills/<name>/SKILL.md is read. A SKILL.md is higher or deeper than that, or a "
              "folder in skills/ has none.",
     .cure = "Give each skill a folder directly in skills/.",
     .each_manifest = undiscoverable},
    {.id = "plugin-path-escape",
     .severity = SEVERITY_ERROR,
     .summary = "A link in a plugin leads out of it",
     .cause = "Clients refuse any path that resolves outside the plugin's folder.",
     .cure = "Replace the link with a copy.",
     .each_manifest = path_escape},
    {.id = "plugin-extension-hygiene",
     .severity = SEVERITY_WARNING,
     .summary = "A client's own folder in a plugin is misused",
     .cause =
         "Its name is no reverse domain, it holds skills or an mcp.json that other clients miss, "
         "or its JSON holds a credential. Under 1.1.0, also anything but an icon in assets/.",
     .cure = "Apply the fix in the finding.",
     .each_manifest = extension_hygiene},
    {0},
};
