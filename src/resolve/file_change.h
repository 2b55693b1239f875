// An agent's JSON or TOML file, which need not exist yet, with the changes that are wanted in it.
// Any number of them become one Edit.
#pragma once

#include "format/editor.h"
#include "resolve/resolver.h"

typedef struct {
    Resolver *r;
    Str path;
    const Config *config;
    Editor *editor;
    Map removed;   // The values that go
    Map losses;    // size_t, by container: how many of its entries go
    Map appended;  // So that nothing is added to a list twice
    Map positions; // See file_change_positions()
    bool has_additions;
} FileChange;

typedef Map FileChanges; // By path

// With the agent's settings in that loadout's project, those that wait for trust included.
Resolver *resolver_for_editing(const Loadout *loadout, const Harness *harness);

// Of ';'-separated paths as Switch.files has them, the last that exists, or else the first. Empty
// if that level is left out.
Str file_to_write(Resolver *r, const char *paths);

FileChange *file_change_of(Resolver *r, FileChanges *changes, Str path);
// As the file is now; NULL if nothing is there.
const Value *file_change_value(const FileChange *change, KeyPath at);
void file_change_set(FileChange *change, KeyPath at, const Value *value);
void file_change_append(FileChange *change, KeyPath list, const Value *element);
// A list or a map that this leaves empty goes too, and in the end the file.
void file_change_remove(FileChange *change, KeyPath at);
bool file_change_removes(const FileChange *change, const Value *value);
// How many entries of a list or a map are to go.
size_t file_change_losses(const FileChange *change, KeyPath at);
// Where a list has this text: as an element, or with `key`, under that key of one.
Indexes file_change_positions(FileChange *change, KeyPath list, const char *key, Str text,
                              bool any_case);

// Adds its edit, if it changes anything.
Error file_change_finish(FileChange *change, Edits *edits);
