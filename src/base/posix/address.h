// Where the system finds a path that has been followed: a name, perhaps in an open folder. Every
// read and write of the file layer is a system call of the *at() kind on one of these, and so meets
// the boundary, if there is one.
#pragma once

#include "base/overlay.h"

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char text[PATH_MAX];
} SystemPath;

// A path that the system could not take becomes "", which names nothing.
const char *system_path(SystemPath *buffer, Str path);

typedef struct {
    int folder;
    SystemPath name;
} Address;

// These return false with errno set. If they return true, address_leave() must follow.
bool address_find(ResolvedPath at, Address *address);
// Of the name itself, even if it is a link.
bool address_of(const Overlay *overlay, Str path, Address *address);
// Keeps errno.
void address_leave(const Address *address);
