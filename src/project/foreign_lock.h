// What other installers record about their skills: the lockfiles of `npx skills`, one in a project
// and one in the home folder, and the keys that `gh skill` adds to a SKILL.md.
#pragma once

#include "base/context.h"
#include "format/config.h"

typedef struct ForeignEntry {
    Str name;        // Of the installed folder
    Str key;         // In the lockfile; the frontmatter's name
    Str file;        // The lockfile. Empty for `gh skill`.
    Str type;        // github, git, local and so on
    Str source, url; // As it was typed; and for git, if that is recorded
    Str ref;
    Str folder;      // In the repository, if `has_folder`
    bool has_folder; // Otherwise the skill is found by its name
    bool is_pinned;
    Str hash; // Of the source's folder: its content's, or git's tree id. May be empty.
    const char *hash_key;
    size_t line;
} ForeignEntry;

typedef struct {
    Str path, text;
    Error error;
    Map entries; // ForeignEntry, by key
} ForeignLock;

#define PROJECT_SKILLS_LOCK "skills-lock.json"

Str foreign_home_lock_path(const Context *context);
ForeignLock foreign_lock_read(const Context *context, Str path);
ForeignLock foreign_lock_parse(Arena *arena, Str path, Str text);
// NULL unless the frontmatter names a repository in the way of `gh skill`.
const ForeignEntry *foreign_entry_of_frontmatter(Arena *arena, Str name, const Value *fields);

static inline bool foreign_is_gh(const ForeignEntry *entry)
{
    return !entry->file.len;
}

bool foreign_is_from_git(const ForeignEntry *entry);
// By a flag, or by a commit for its ref. A ref of digits alone is taken for a name.
bool foreign_is_pinned(const ForeignEntry *entry);
bool foreign_has_tree_id(const ForeignEntry *entry);
// "skills-lock.json" or "gh skill", for messages.
Str foreign_record_name(const ForeignEntry *entry);
// The folder in which `npx skills` puts a skill of this name.
Str foreign_folder_name(Arena *arena, Str name);

// These change a lockfile's text, and keep every other byte of it.
Error foreign_lock_set(const Context *context, Str *text, const ForeignEntry *entry);
Error foreign_lock_remove(Arena *arena, Str *text, const ForeignEntry *entry);
