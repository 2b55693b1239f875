// Paths as text. Nothing here touches the disk. On every system, a path that has been through
// path_join() has only forward slashes. It starts with its root, which is "/", or on Windows "C:"
// or "//server/share".
#pragma once

#include "base/buf.h"

enum { SYSTEM_PATH_LIMIT = 4096 };

// As a user or an agent's file may write it: on Windows, "C:\x" too.
bool path_is_absolute(Str path);
// Whether nothing is above it. An empty path counts.
bool path_is_root(Str path);
// Of a joined path; empty for a relative one.
Str path_root(Str path);

// `path` below `folder`, or by itself if absolute, with "." and ".." worked out.
Str path_join(Arena *arena, Str folder, Str path);
Str path_parent(Str path); // The parent of a root is "/".
Str path_name(Str path);
Str path_stem(Str path); // The name less its extension.

// Whether `path` is `folder` or lies below it.
bool path_within(Str path, Str folder);
// What follows `folder` in a path within it.
Str path_below(Str path, Str folder);
// The way from one absolute folder to an absolute path, with ".." where needed. There is none
// to another drive, so that gives the path itself.
Str path_relative(Arena *arena, Str path, Str from);

// Shell patterns: * ? and [a-z] within one segment, ** for any number of segments.
bool path_matches(Str pattern, Str path);
// The same within one name, where a slash is nothing special.
bool name_matches(Str pattern, Str name);
// The patterns have spaces between them, and may be NULL.
bool name_matches_any(const char *patterns, Str name);
bool is_pattern(Str text);

// Such as NUL or com1.txt.
bool is_windows_device(Str name);
