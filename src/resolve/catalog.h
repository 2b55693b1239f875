// A folder of skills as a Loadout, for `loadout catalog`. Every SKILL.md below it is a skill,
// whatever any agent would make of it, and one version of each plugin is loaded.
#pragma once

#include "model/loadout.h"

typedef struct {
    const struct Project *project;
    Str folder;
    const Value *enabled; // A list of plugin ids; NULL if all are on
    Map versions;         // Str, by plugin id: the name of the version's folder that is served
} CatalogOptions;

// Why a file is not counted.
typedef enum {
    OMISSION_NONE,
    OMISSION_NOT_ENABLED,
    OMISSION_DUPLICATE,
    OMISSION_STALE,
    OMISSION_UNREADABLE,
    OMISSION_UNPARSED,
    OMISSION_COUNT,
} Omission;

typedef struct {
    Item *item;             // Its name is "plugin:folder", or the folder's alone
    Str path;               // From the catalogue's folder
    Str plugin_id, version; // Empty for a skill that is in no plugin
    Omission omission;
} CatalogFile;

typedef VEC(CatalogFile *) CatalogFiles;

typedef struct {
    const Loadout *loadout; // With one agent, which is offered the files that are not omitted
    CatalogFiles files;     // In the order of the walk
    bool is_incomplete;     // Some folder could not be read, or lies too deep
} Catalog;

Catalog resolve_catalog(const Context *context, const CatalogOptions *options);

// catalog_fields.c

// Sets the name and the description of an asset that has been read, as a catalogue takes them.
void catalog_read_fields(Arena *arena, Asset *asset);
