// Works out the edits that mend a file of an agent.
#pragma once

#include "format/editor.h"
#include "resolve/resolver.h"

// A file with keys in it: JSON or TOML, or Markdown with frontmatter.
typedef struct {
    Str path;
    Level level;
    const Plugin *plugin;
    const Config *config; // Or else
    const Asset *asset;
} DataFile;

// For an item with a `config`, a server, or an asset.
DataFile item_file(const Item *item);

// Fixes that splice the file. Each is only the advice in `sentence` if it cannot be made safely, or
// if the file is a managed one.
Fix set_value_fix(Resolver *r, DataFile file, KeyPath at, const Value *value, Str sentence);
Fix remove_key_fix(Resolver *r, DataFile file, KeyPath at, Str sentence);
// Renames the key where both paths have one parent. It never replaces a value.
Fix move_key_fix(Resolver *r, DataFile file, KeyPath from, KeyPath to, Str sentence);
// For other changes: NULL if too much has been edited already, which editor_fix() accepts.
Editor *open_editor(Resolver *r, DataFile file);
Fix editor_fix(Resolver *r, DataFile file, Editor *editor, Str sentence);
Fix splices_fix(Resolver *r, DataFile file, Splices splices, Str sentence);

// For a config with an error. It has edits for a BOM, trailing commas and comments.
Fix syntax_fix(Resolver *r, DataFile file);

// Whether a fix may put `path` at `target`: nothing is there, and no other fix wants it.
bool claim_target(Resolver *r, Str target, Str path);
// Whether a relative path has a name, such as archive or _draft, that people give to what is not
// meant to load.
bool is_set_aside(Str path);
Fix move_file_fix(Resolver *r, Str path, Str target);
