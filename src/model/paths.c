// How a loadout's paths are written for people and for a shell.
#include "model/paths.h"

#include "base/path.h"
#include "model/loadout.h"

bool path_in_project(const Loadout *loadout, Str path)
{
    Str top = loadout->git_root.len ? loadout->git_root : loadout->root;
    return loadout->is_authored || (!loadout->without_project && path_within(path, top));
}

// As opposed to from "~", or in full.
static bool is_shown_from_root(const Loadout *loadout, Str path)
{
    Str home = loadout->context->home;
    if (path_is_root(loadout->root))
        return false;
    bool home_is_nearer = path_within(path, home) && path_within(home, loadout->root);
    return path_in_project(loadout, path) && !home_is_nearer;
}

// Under `lint` or --alone, as opposed to a project.
static bool is_about_named_paths(const Loadout *loadout)
{
    return loadout->is_authored || loadout->is_linted ||
           (loadout->without_project && loadout->without_home && !loadout->is_catalog);
}

Str display_path(const Loadout *loadout, Str path)
{
    Arena *arena = loadout->context->arena;
    Str home = loadout->context->home;
    Str relative = {0};
    Str cwd = loadout->context->cwd;
    if (!is_about_named_paths(loadout) && is_shown_from_root(loadout, path))
        relative = path_relative(arena, path, loadout->root);
    else if (is_about_named_paths(loadout) && !path_is_root(cwd) && path_within(path, cwd))
        relative = path_relative(arena, path, cwd);
    // A CI runner takes a line that starts with "::" for a command.
    if (str_starts(relative, ":") || is_space(str_at(relative, 0)))
        return fmt(arena, "./{}", relative);
    if (relative.len)
        return relative;
    if (path_within(path, home))
        return fmt(arena, "~/{}", path_below(path, home));
    return path;
}

Str shown(const Loadout *loadout, Str path)
{
    Str text = display_path(loadout, path);
    return str_has(text, " ") ? fmt(loadout->context->arena, "'{}'", text) : text;
}

Str shell_path(const Loadout *loadout, Str path)
{
    return shell_word_for_path(loadout->context, path);
}

Str root_option(const Loadout *loadout)
{
    if (str_eq(loadout->root, loadout->context->cwd))
        return S("");
    return fmt(loadout->context->arena, " --root {}", shell_path(loadout, loadout->root));
}

Str scope_options(const Loadout *loadout, const Target *target)
{
    if (target)
        return fmt(loadout->context->arena, " --lint {}", shell_path(loadout, target->named_path));
    if (loadout->without_project)
        return S(" --global");
    return root_option(loadout);
}
