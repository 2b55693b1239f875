// Turns the table's Places into the paths that exist on this machine. A relative path is tried in
// each folder of the agent's climb; the others start from the home folder, a variable or a setting.
#include "base/path.h"
#include "base/registry.h"
#include "base/system.h"
#include "model/rules/instructions.h"
#include "model/rules/servers.h"
#include "model/rules/subagents.h"
#include "model/windows.h"
#include "resolve/resolver.h"

// A container image's root is as far as any climb goes.
static bool is_top(const Context *context, Str folder)
{
    return path_is_root(folder) || str_eq(folder, context->system_root);
}

Str project_folder(const Resolver *r)
{
    return r->project_root.len ? r->project_root : r->loadout->root;
}

static bool climb_ends_at(const Resolver *r, Climb climb, Str folder)
{
    const Context *context = r->context;
    if (climb == CLIMB_NONE || is_top(context, folder))
        return true;
    if (r->project_root.len)
        return str_eq(folder, r->project_root) &&
               (climb != CLIMB_TO_TOP || r->loadout->without_home);
    if (r->loadout->without_home)
        return true;
    if (climb == CLIMB_TO_ROOT_OR_HOME)
        return str_eq(folder, context->home);
    return climb != CLIMB_TO_ROOT_OR_TOP && climb != CLIMB_TO_TOP;
}

static bool climb_takes(const Resolver *r, Climb climb, Str folder, bool is_last)
{
    bool is_first = str_eq(folder, r->loadout->root);
    switch (climb) {
    case CLIMB_ENDS:
        return is_first || is_last;
    case CLIMB_BETWEEN:
        return !is_first && !is_last;
    case CLIMB_ROOT_ALONE:
        return str_eq(folder, project_folder(r));
    case CLIMB_ABOVE:
        return !is_first;
    default:
        return true;
    }
}

static Strs climbed_folders(const Resolver *r, const Place *place)
{
    Strs folders = {0};
    bool last = r->loadout->without_project;
    for (Str folder = r->loadout->root; !last; folder = path_parent(folder)) {
        last = climb_ends_at(r, place->climb, folder);
        if (climb_takes(r, place->climb, folder, last))
            PUSH(r->arena, folders, folder);
    }
    // A parent's path is a prefix of its child's, so it sorts first.
    return place->outermost_first ? strs_sorted(r->arena, folders) : folders;
}

bool place_names(const Place *place, Str path)
{
    FOR_EACH_FIELD (listed, str(place->paths), ';')
        if (str_eq(listed, path))
            return true;
    return false;
}

// When a climb reaches the home folder, ~/.claude/skills is still the user's, not a project's.
static bool is_skipped_in_home(const Resolver *r, Str relative)
{
    const Harness *h = r->harness;
    Str path = fmt(r->arena, "~/{}", relative);
    FOR_ROWS (move, h->moves, variable) {
        Str moved_to = context_variable(r->context, str(move->variable));
        Str from = path_join(r->arena, r->context->home, str_skip(str(move->from), 2));
        if (move->leaves_project_folder && moved_to.len && !str_eq(moved_to, from) &&
            path_within(path, str(move->from)))
            return false;
    }
    bool named = str_in(relative, h->not_in_home);
    if (h->home_is_project)
        return named;
    FOR_ROWS (row, h->sources, place.paths)
        named |= place_names(&row->place, path);
    FOR_ROWS (row, h->settings, place.paths)
        named |= place_names(&row->place, path);
    FOR_ROWS (row, h->instructions, place.paths)
        named |= place_names(&row->place, path);
    if (h->subagents)
        FOR_ROWS (row, h->subagents->sources, place.paths)
            named |= place_names(&row->place, path);
    FOR_ROWS (row, h->mcp->files, place.paths)
        named |= place_names(&row->place, path);
    return named;
}

static Str project_slug(const Resolver *r)
{
    Str folder = project_folder(r);
    Buf slug = buf_new(r->arena);
    for (size_t i = 0; i < folder.len; i++)
        if ((folder.ptr[i] & 0xC0) != 0x80)
            buf_char(&slug, (char)(is_alnum(folder.ptr[i]) ? folder.ptr[i] : '-'));
    return buf_str(&slug);
}

Str locate_written(Resolver *r, Str path, Str relative_to)
{
    path = with_plain_slashes(r->context, path);
    bool has_drive = str_at(path, 0) == '/' && is_alpha(str_at(path, 1)) && str_at(path, 2) == '/';
    if (ON_WINDOWS && has_drive && r->harness->reads_git_bash_paths)
        path = fmt(r->arena, "{}:{}", str_take(str_skip(path, 1), 1), str_skip(path, 2));
    if (!str_eat(&path, "~/"))
        return path_join(r->arena, relative_to, path);
    if (!r->context->home.len || r->loadout->without_home)
        return S("");
    return path_join(r->arena, r->context->home, path);
}

// Splits a "~/" or "/etc/" path into the folder that it starts from and the rest.
static Str base_of(Resolver *r, Str *path)
{
    if (r->loadout->without_home)
        return S("");
    if (str_starts(*path, "/"))
        return machine_folder(r->context, path);
    FOR_ROWS (move, r->harness->moves, variable) {
        Str folder = context_variable(r->context, str(move->variable));
        if (folder.len && path_within(*path, str(move->from))) {
            *path = fmt(r->arena, "{}{}", move->to, path_below(*path, str(move->from)));
            return locate_written(r, folder, r->loadout->root);
        }
    }
    return user_folder(r->context, path);
}

Str locate(Resolver *r, const char *path)
{
    Str rest = str(path);
    Str base = base_of(r, &rest);
    return base.len ? path_join(r->arena, base, rest) : base;
}

Status trust_status(Resolver *r, TrustNeed need, Str folder)
{
    const Quirks *quirks = r->harness->quirks;
    TrustLevel level = r->trust.level;
    if (need == NEEDS_TRUST && folder.len && quirks && quirks->trust_in)
        level = quirks->trust_in(r, folder);
    if (need == NEEDS_NOTHING || level == TRUST_GIVEN || r->disk->options->as_trusted ||
        (need == NEEDS_NO_REFUSAL && level == TRUST_UNSET))
        return (Status){0};
    const char *mark = level == TRUST_REFUSED ? "marked untrusted" : "not marked trusted";
    Str reason = fmt(r->arena, "{} loads it only in a trusted folder, and this one is {}",
                     r->harness->name, mark);
    if (r->trust.file.len)
        reason = fmt(r->arena, "{} in {}", reason, shown(r->loadout, r->trust.file));
    return (Status){.state = STATE_UNTRUSTED, .reason = reason, .fix = r->trust.fix};
}

typedef struct {
    Resolver *r;
    const Place *place;
    Locations locations;
    Str folder;         // That the climb has reached
    size_t rivals_from; // The first location in that folder
} Search;

static void add_location(Search *s, Str path, Level level, bool from_pattern)
{
    Resolver *r = s->r;
    Location location = {.path = path,
                         .level = level,
                         .status = trust_status(r, s->place->needs, s->folder),
                         .from_pattern = from_pattern};
    if (s->place->first_only && s->locations.len > s->rivals_from) {
        Str first = shown(r->loadout, s->locations.at[s->rivals_from].path);
        location.status =
            (Status){.state = STATE_SHADOWED,
                     .reason = fmt(r->arena, "{} reads {} in its place", r->harness->name, first)};
    }
    PUSH(r->arena, s->locations, location);
}

// What lies behind a closed folder is unknown, not absent. A closed home gets a notice of its own.
static void report_obstacles(Resolver *r, size_t from)
{
    const Folders *folders = &r->disk->folders;
    for (size_t i = from; i < folders->unread.len; i++) {
        UnreadFolder closed = folders->unread.at[i];
        if (!str_eq(closed.path, r->context->home))
            add_shared_problem(
                r->disk,
                (Problem){.kind = PROBLEM_UNREADABLE, .path = closed.path, .error = closed.error});
    }
}

bool path_is_there(Resolver *r, Str path)
{
    size_t unread = r->disk->folders.unread.len;
    bool is_there = path.len && folders_have(&r->disk->folders, path_parent(path), path);
    report_obstacles(r, unread);
    return is_there;
}

const Folder *list_folder(Resolver *r, Str path)
{
    const Folder *folder = folder_at(&r->disk->folders, path);
    if (failed(folder->error) && path_is_there(r, path) &&
        file_kind(r->overlay, path) == FILE_FOLDER)
        add_shared_problem(
            r->disk, (Problem){.kind = PROBLEM_UNREADABLE, .path = path, .error = folder->error});
    return folder;
}

static void try_path(Search *s, Str base, Str relative, Level level)
{
    Resolver *r = s->r;
    if (!base.len)
        return;
    if (str_has(relative, "{slug}"))
        relative = str_replace(r->arena, relative, "{slug}", project_slug(r));
    Folders *folders = &r->disk->folders;
    size_t unread = folders->unread.len;
    if (is_pattern(relative)) {
        Strs paths = folder_glob(folders, base, relative);
        FOR_EACH (path, paths)
            add_location(s, path, level, true);
    } else {
        Str path = path_join(r->arena, base, relative);
        Str value;
        if (is_registry_path(path) ? registry_read(r->arena, path, &value)
                                   : folders_have(folders, base, path))
            add_location(s, path, level, false);
    }
    // For an unverified harness, a plain name such as data/ proves nothing.
    if (r->harness->verified || str_starts(relative, "."))
        report_obstacles(r, unread);
}

static void try_variable(Search *s, Str path)
{
    Resolver *r = s->r;
    Str folders = context_variable(r->context, str_cut(&path, '/'));
    FOR_EACH_FIELD (folder, folders, ',')
        if (folder.len && !r->loadout->without_home)
            try_path(s, locate_written(r, folder, r->loadout->root), path, LEVEL_USER);
}

static void try_written_path(Search *s, Str path, Level level)
{
    Resolver *r = s->r;
    // What is sought up the climb is a pattern, in which a backslash is an escape.
    if (!s->place->climb || path_is_absolute(path) || str_starts(path, "~"))
        path = with_plain_slashes(r->context, path);
    else if (r->context->on_windows && str_has(path, "\\"))
        return;
    if (!path.len || (is_pattern(path) && !s->place->climb))
        return;
    if (!s->place->user_setting && str_eat(&path, "~/")) {
        try_path(s, locate_written(r, S("~/"), S("")), path, level);
    } else if (path_is_absolute(path)) {
        Str root = path_root(path);
        try_path(s, path_join(r->arena, r->loadout->root, root), str_skip(path, root.len), level);
    } else {
        Strs folders = climbed_folders(r, s->place);
        FOR_EACH (folder, folders)
            try_path(s, folder, path, level);
    }
}

static void try_setting(Search *s, Str key)
{
    Resolver *r = s->r;
    Settings found = find_settings(r, str_c(r->arena, key), S(""));
    FOR_EACH (one, found) {
        if ((s->place->user_setting && one.level == LEVEL_PROJECT) ||
            (s->place->strongest_setting && one_index + 1 < found.len))
            continue;
        Strs paths = value_texts(r->arena, one.value);
        FOR_EACH (path, paths)
            try_written_path(s, path, one.level);
    }
}

static void try_outside_project(Search *s, Str path)
{
    Level level = str_starts(path, "/") ? LEVEL_MACHINE : LEVEL_USER;
    if (str_eat(&path, "$")) {
        try_variable(s, path);
    } else if (str_eat(&path, "@")) {
        try_setting(s, path);
    } else {
        Str base = base_of(s->r, &path);
        try_path(s, base, path, level);
    }
}

Strs place_paths(Resolver *r, const Place *place)
{
    Strs paths = strs_split(r->arena, str(place->paths), ';');
    if (!place->more_names)
        return paths;
    Str last = LAST(paths);
    Str folder = str_take(last, last.len - path_name(last).len);
    Strs names = value_texts(r->arena, setting_value(r, place->more_names));
    FOR_EACH (name, names) {
        Str path = fmt(r->arena, "{}{}", folder, name);
        if (name.len && place_path_is_relative(name) && !strs_have(paths, path))
            PUSH(r->arena, paths, path);
    }
    return paths;
}

bool variable_is_on(const Resolver *r, const char *names)
{
    FOR_EACH_FIELD (variable, str(names), ' ') {
        Str value = context_variable(r->context, variable);
        if (value.len && !str_in_nocase(value, "0 false no off n"))
            return true;
    }
    return false;
}

Locations find_locations(Resolver *r, const Place *place)
{
    Search search = {.r = r, .place = place};
    if (variable_is_on(r, place->unless))
        return search.locations;
    Strs relative = {0};
    Strs paths = place_paths(r, place);
    FOR_EACH (path, paths) {
        if (!place_path_is_relative(path))
            try_outside_project(&search, path);
        else
            PUSH(r->arena, relative, path);
    }
    if (!relative.len)
        return search.locations;
    Strs folders = climbed_folders(r, place);
    FOR_EACH (folder, folders) {
        search.folder = folder;
        search.rivals_from = search.locations.len;
        FOR_EACH (path, relative)
            if (!str_eq(folder, r->context->home) || !is_skipped_in_home(r, path))
                try_path(&search, folder, path, LEVEL_PROJECT);
    }
    return search.locations;
}

Locations find_locations_in(Resolver *r, const Place *place, Str folder)
{
    Search search = {.r = r, .place = place, .folder = folder};
    if (variable_is_on(r, place->unless))
        return search.locations;
    Strs paths = place_paths(r, place);
    FOR_EACH (path, paths)
        if (place_path_is_relative(path))
            try_path(&search, folder, path, LEVEL_PROJECT);
    return search.locations;
}
