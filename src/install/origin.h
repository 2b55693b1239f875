// Where a skill comes from, as people type it and as the manifest and the lockfile write it.
#pragma once

#include "resolve/install_scope.h"

typedef enum { ORIGIN_NONE, ORIGIN_LOCAL, ORIGIN_ARCHIVE, ORIGIN_GIT, ORIGIN_GITHUB } OriginKind;

typedef struct {
    OriginKind kind;
    Str canonical;  // For the lockfile: no credentials, and "#" before a subpath
    Str path;       // Of a folder, an archive or a file:// repository, with links resolved
    Str address;    // For git, with any credentials
    Str url;        // The same without them
    Str repository; // GitHub's OWNER/NAME
    Str subpath, ref;
    Str place; // A web page's REF/PATH, while it is not known whether the ref has a slash in it
} Origin;

static inline bool origin_is_git(const Origin *origin)
{
    return origin->kind == ORIGIN_GIT || origin->kind == ORIGIN_GITHUB;
}

// As typed or declared. A relative path starts from `folder`, and `ref` overrides one in the text.
Error origin_parse(const InstallScope *scope, Str text, Str ref, Str folder, Origin *origin);
// As a lockfile or a pack has it.
Error origin_parse_canonical(const InstallScope *scope, Str text, Str ref, Origin *origin);
// For a repository. If `place` starts with the ref, the rest of it becomes the subpath.
Error origin_set_ref(Arena *arena, Origin *origin, Str ref);
Origin origin_of_folder(const InstallScope *scope, Str real_path);
// local:NAME, which has no upstream.
Origin origin_none(Arena *arena, Str name);

// For the manifest, where "#" would start a ref.
Str origin_declared(Arena *arena, const Origin *origin);
// Whether what is declared still stands for what was locked.
bool origin_covers(const Origin *declared, const Origin *locked);
const char *origin_kind_name(OriginKind kind);

bool is_valid_ref(Str ref);
