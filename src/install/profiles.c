// Lists the profiles of a project or the home folder.
#include "install/profiles.h"

#include "base/folder.h"
#include "base/path.h"
#include "format/limits.h"

enum { LONGEST_PROFILE_NAME = 64 };

bool is_profile_name(Str name)
{
    return is_alnum(str_at(name, 0)) && str_all(name, ALNUM "._-") &&
           name.len <= LONGEST_PROFILE_NAME && !str_has(name, "..");
}

Str profile_path(const Installer *installer, Str name)
{
    return fmt(installer->arena, "{}/{}.yaml", scope_state_path(installer->scope, "profiles"),
               name);
}

bool profiles_read(Installer *installer, const Value **found)
{
    Arena *arena = installer->arena;
    Value *profiles = value_map(arena);
    *found = profiles;
    Folders folders = {.arena = arena, .overlay = installer->disk};
    FOR_EACH_FIELD (place, S(".loadout/profiles .skillporter/profiles"), ' ') {
        const Folder *folder = folder_at(&folders, path_join(arena, installer->scope->base, place));
        FOR_EACH (child, folder->children) {
            Str name = child.name;
            // A link could put any file of the user's into a pack.
            if (!str_eat_end(&name, ".yaml") || !is_profile_name(name) || child.is_link ||
                !path_within(child.real_path, installer->scope->base) || value_key(profiles, name))
                continue;
            FileContent file = file_read(arena, folders.overlay, child.real_path, MAX_TEXT_BYTES);
            if (!installer_check(installer, "read", child.real_path, file.error))
                return false;
            PUSH(arena, profiles->members,
                 (Member){.key = name, .value = value_string(arena, file.bytes)});
        }
    }
    profiles->members = value_sorted_members(arena, profiles);
    return true;
}
