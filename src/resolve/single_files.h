// Commands and subagents, which are one file each: those that an agent reads, and the near misses.
#pragma once

#include "model/rules/skills.h"
#include "resolve/resolver.h"

typedef struct {
    const Source *source;
    const Plugin *plugin;
    Str root, path;
    const Child *child;
    size_t depth; // Folders below the root
} SingleFile;

Str without_extension(const Walk *walk, Str path);
// Whether a file in a folder that the agent does not enter is worth a word.
bool looks_for_near_misses(const Resolver *r, const Source *source, const Plugin *plugin);
// False if the file is of no interest. A near miss has CAUSE_WRONG_FILE, and is speculative.
bool single_file_status(Resolver *r, const SingleFile *file, Status *status);
// Once its file is read: whether it looks meant for the agent, and the fault if it does.
bool is_real_near_miss(const Item *item);
void report_near_miss(Resolver *r, Item *item);
// README.md, AGENTS.md and the like.
bool is_named_as_a_document(Str path);
