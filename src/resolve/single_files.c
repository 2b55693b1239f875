// A near miss has the wrong extension, or lies in a subfolder or a misnamed folder.
#include "resolve/single_files.h"

#include "resolve/faults.h"

static const char MISTAKEN_EXTENSIONS[] = ".md .markdown .mdc .mdx .txt .toml .yaml .yml .json";

static Str extension_of(Str path)
{
    return str_skip(path_name(path), path_stem(path).len);
}

static bool has_extension(const Walk *walk, Str name)
{
    if (walk->any_case)
        return str_ends_nocase(name, str(walk->extension));
    return str_ends(name, walk->extension);
}

Str without_extension(const Walk *walk, Str path)
{
    path.len -= has_extension(walk, path) ? strlen(walk->extension) : extension_of(path).len;
    if (walk->infix)
        str_eat_end(&path, walk->infix);
    return path;
}

bool is_named_as_a_document(Str path)
{
    return !str_any(path_stem(path), LOWER) || str_in_nocase(path_stem(path), "readme index") ||
           is_one_of(str_at(path_name(path), 0), "._");
}

bool looks_for_near_misses(const Resolver *r, const Source *source, const Plugin *plugin)
{
    // Agents share folders of commands, so a subfolder there may be for another.
    return source->kind == ITEM_SUBAGENT && r->harness->was_run && !plugin && !source->mistaken_for;
}

static Status near_miss(Str reason, Fix fix)
{
    return (Status){
        .state = STATE_IGNORED, .cause = CAUSE_WRONG_FILE, .reason = reason, .fix = fix};
}

static bool wrong_extension_status(Resolver *r, const SingleFile *file, Status *status)
{
    const Walk *walk = file->source->walk;
    Str extension = extension_of(file->path);
    if (file->depth || file->plugin || !r->harness->was_run || file->source->mistaken_for ||
        !str_in_nocase(extension, MISTAKEN_EXTENSIONS))
        return false;
    Str right = fmt(r->arena, "{}{}", without_extension(walk, file->path), walk->extension);
    if (file_exists(r->overlay, right))
        return false;
    Fix fix = fix_advice(fmt(r->arena, "Rewrite it as {}", shell_path(r->loadout, right)));
    if (str_is(str(walk->extension), ".md") &&
        str_in_nocase(extension, ".md .markdown .mdc .mdx .txt"))
        fix = move_file_fix(r, file->path, right);
    // .txt is also how people turn a file off.
    if (!str_eq_nocase(extension, S(".txt")))
        fix = fix_certain(fix);
    *status = near_miss(fmt(r->arena, "its name does not end in {}", walk->extension), fix);
    return true;
}

static Status wrong_folder_status(Resolver *r, const SingleFile *file)
{
    Str right = path_join(r->arena, path_parent(file->root), str(file->source->mistaken_for));
    Str target = path_join(r->arena, right, path_below(file->path, file->root));
    return near_miss(fmt(r->arena, "it is not in {}", shown(r->loadout, right)),
                     fix_certain(move_file_fix(r, file->path, target)));
}

static Status subfolder_status(Resolver *r, const SingleFile *file)
{
    Fix fix = move_file_fix(r, file->path, path_join(r->arena, file->root, file->child->name));
    if (!is_set_aside(path_below(path_parent(file->path), file->root)))
        fix = fix_certain(fix);
    return near_miss(S("it is in a subfolder"), fix);
}

bool single_file_status(Resolver *r, const SingleFile *file, Status *status)
{
    const Walk *walk = file->source->walk;
    Str name = file->child->name;
    *status = (Status){0};
    if (!has_extension(walk, name))
        return wrong_extension_status(r, file, status);
    if (walk->skips_files && name_matches(str(walk->skips_files), name))
        *status = (Status){.state = STATE_IGNORED,
                           .cause = CAUSE_INTENDED,
                           .reason = S("files with such a name are skipped")};
    else if (file->source->mistaken_for)
        *status = wrong_folder_status(r, file);
    else if (file->depth > walk->depth)
        *status = subfolder_status(r, file);
    else if (file->child->is_link && walk->skips_linked_files)
        *status = (Status){.state = STATE_IGNORED,
                           .reason = S("a file that is itself a link is skipped here"),
                           .fix = fix_advice(fmt(r->arena, "Put a copy in place of the link {}",
                                                 shell_path(r->loadout, file->path)))};
    return true;
}

bool is_real_near_miss(const Item *item)
{
    if (is_named_as_a_document(item->path))
        return false;
    // A command needs no frontmatter.
    if (item->kind == ITEM_COMMAND && str_is(extension_of(item->path), ".md"))
        return true;
    Str text = item->asset->document.text;
    return str_starts(text, "description") || str_has(text, "\ndescription") ||
           str_has(text, "\"description\"");
}

void report_near_miss(Resolver *r, Item *item)
{
    bool is_other_format = !has_extension(item->skill.source->walk, item->path);
    Fault fault = {.kind = FAULT_SUBAGENT_NOT_LOADED,
                   .loses = LOSES_ENTRY,
                   .path = item->path,
                   .subject = S("place"),
                   .cause = item->status.reason,
                   .effect = fmt(r->arena, "does not read the {}", item_kind_name(item->kind)),
                   .fix = item->status.fix,
                   .item = item,
                   // It may be a source, or a file that another one names.
                   .may_be_meant = is_other_format && !item->status.fix.edits.len};
    item->status = fault_status(r, add_fault(r, fault));
    item->status.state = STATE_IGNORED;
}
