// Such a file holds one path and nothing else. That path must lead somewhere, or else start with
// "../", which no text for a model does.
#include "resolve/link_as_text.h"

#include "base/utf8.h"
#include "resolve/faults.h"

enum { LONGEST_TARGET = 1024 };

// Empty if these bytes are no link's.
static Str written_target(Resolver *r, Str real_path, Str bytes)
{
    if (bytes.len > LONGEST_TARGET)
        return S("");
    Str target = utf8_trim(bytes);
    if (!str_any(target, ALNUM) || !utf8_is_showable(target) || str_has(target, "\n"))
        return S("");
    if (str_starts(target, "../") && !str_has(target, " "))
        return target;
    Str meant = path_join(r->arena, path_parent(real_path), target);
    // "/review" is a command, even where a folder has that name.
    bool is_command = str_starts(target, "/") && str_count(target, '/') == 1;
    if (is_command || str_eq(meant, real_path) || !file_exists(r->overlay, meant))
        return S("");
    return target;
}

static Str target_in_file(Resolver *r, Str real_path)
{
    return written_target(r, real_path,
                          file_read(r->arena, r->overlay, real_path, LONGEST_TARGET).bytes);
}

bool file_is_link_as_text(Resolver *r, Str real_path)
{
    return target_in_file(r, real_path).len > 0;
}

static Fix link_fix(Resolver *r, Str real_path, Str target)
{
    Str meant =
        file_real_path(r->arena, r->overlay, path_join(r->arena, path_parent(real_path), target));
    if (!file_exists(r->overlay, meant) || !path_in_project(r->loadout, meant) ||
        !path_in_project(r->loadout, real_path))
        return fix_advice(fmt(r->arena,
                              "Make {} a link again, or check it out with git's core.symlinks on",
                              shell_path(r->loadout, real_path)));
    Edits edits = {0};
    PUSH(r->arena, edits, edit_remove(real_path));
    PUSH(r->arena, edits, edit_link(real_path, target));
    return fix_certain(fix_edits(r->context, edits));
}

static Fault link_fault(Resolver *r, Str path, Str real_path, Str target)
{
    return (Fault){
        .kind = FAULT_LINK_AS_TEXT,
        .loses = LOSES_ENTRY,
        .path = path,
        .subject = target,
        .cause = fmt(r->arena, "it is a link to {Q} that was checked out as a text file", target),
        .effect = S("does not load what it stands for"),
        .fix = link_fix(r, real_path, target)};
}

bool report_if_link_as_text(Resolver *r, const Location *location, const Plugin *plugin)
{
    Str real_path = file_real_path(r->arena, r->overlay, location->path);
    Str target = target_in_file(r, real_path);
    if (!target.len)
        return false;
    Fault fault = link_fault(r, location->path, real_path, target);
    fault.plugin = plugin;
    add_fault(r, fault);
    return true;
}

bool lose_if_link_as_text(Resolver *r, Item *item)
{
    const Asset *asset = item->asset;
    Str target = written_target(r, asset->path, asset->bytes);
    if (!target.len || item->status.state == STATE_IGNORED)
        return false;
    Fault fault = link_fault(r, item->path, asset->path, target);
    fault.item = item;
    item->status = fault_status(r, add_fault(r, fault));
    item->status.state = STATE_IGNORED;
    return true;
}
