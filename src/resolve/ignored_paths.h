// Which paths git would leave out of a repository, so that `lint` passes over them. Unlike the work
// tree's index, it reads only the folders above the paths that it is asked about.
#pragma once

#include "base/folder.h"

typedef struct IgnoredPaths IgnoredPaths;

IgnoredPaths *ignored_paths_new(const Context *context, Folders *folders);
// For a real path that the user named. It counts as not ignored, and so does all around it that git
// ignores with it. Outside a repository, the .gitignore files from there down apply.
void ignored_paths_add_named(IgnoredPaths *ignored, Str path, bool is_folder);
// What git tracks is never ignored. With no `ignored`, nothing is.
bool path_is_ignored(IgnoredPaths *ignored, Str path, bool is_folder);
