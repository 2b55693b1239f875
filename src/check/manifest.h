// What the checks of plugin manifests and marketplaces share.
#pragma once

#include "check/checker.h"
#include "check/shape.h"

// "<file>: <cause>", citing the line without quoting it: a manifest may be one line with a secret.
Finding *report_fault(Checker *c, const Manifest *manifest, Error fault);
// Suggests correcting the cited line.
void suggest_correction(Checker *c, Finding *f);

// The fingerprint forms of docs/state.md for Agent Plugins, and for Claude Code's files.
void seal_by_key(Checker *c, Finding *f, const Manifest *manifest, Str key);
void seal_by_reason(Checker *c, Finding *f, Str text_digest, Str reason);

// A finding about one of Claude Code's files, with its fingerprint, and with a fix if given.
Finding *report_reason(Checker *c, const Manifest *manifest, Str reason, Error fault, Str fix);
#define FAULT(c, line, ...) ((Error){fmt((c)->arena, __VA_ARGS__), line, 0})
// Reports that the file is no JSON object, if so.
bool report_unparsed(Checker *c, const Manifest *manifest);

// The members at any depth of `value` that hold a credential.
Members find_credentials(Arena *arena, const Value *value);
bool is_kebab_case(Str name);
bool has_parent_segment(Str path);

// mcp_spec.c: why a stdio server's or a hook's command is none, with the reason for a fingerprint.
Error portable_command_fault(Checker *c, const Manifest *manifest, const Value *entry,
                             const char **reason);
// "1.0.0" from the $schema of an Agent Plugins file called `name`; empty if it is no such address.
Str portable_version(const Manifest *manifest, const char *name);

// claude_plugin.c: a marketplace entry may hold these too.
extern const Field CLAUDE_MANIFEST_FIELDS[];
// Why a path in a pointer field cannot be one, as the end of a sentence; NULL if it can.
const char *pointer_path_fault(Str field, Str path);
