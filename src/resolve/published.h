// What an author publishes, taken as installed: so that the views can say what each agent would
// make of a folder, a plugin or a marketplace, with nothing copied or written.
#pragma once

#include "resolve/authored.h"

// A plugin, or with no folder, skills that are in none.
typedef struct {
    OfferedPlugin plugin;
    Strs skill_files; // For an agent that does not take the plugin
} Publication;

typedef struct Published {
    VEC(Publication) publications;
    Targets loose_files;
    Strs absences;       // A sentence for each plugin of a marketplace that is not in its folder
    bool is_only_set_up; // All its skills lie in agents' own folders
} Published;

// Adds what an absolute path stands for, by the rules of `lint`.
Error published_add(const Context *context, Published *published, Str path);
// The folder of its skill that has this name, with or without a plugin's before it; empty if none
// has.
Str published_skill_folder(Arena *arena, const Published *published, Str name);
