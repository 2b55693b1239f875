// What the checks of plugin manifests and marketplaces share.
#pragma once

#include "check/checker.h"
#include "model/shape.h"

#define ERROR_AT(c, at, ...) ((Error){.cause = fmt((c)->arena, __VA_ARGS__), .line = (at)})

// "<file>: <cause>", citing the line without quoting it: a manifest may be one line with a secret.
Finding *manifest_finding(Checker *c, const Manifest *manifest, Error error);
// Advises correcting the cited line.
void manifest_advise_correction(Checker *c, Finding *f);

// The fingerprint forms of docs/state.md for Agent Plugins, and for Claude Code's files.
void fingerprint_manifest_key(Checker *c, Finding *f, const Manifest *manifest, Str key);
void fingerprint_manifest_reason(Checker *c, Finding *f, Str text_digest, Str reason);

// Something wrong in one of Claude Code's files.
typedef struct {
    Str reason; // Tells it from others in the fingerprint, so its spelling is a stored format
    Error error;
    Fix fix;           // If there is none, the advice is to correct the line
    Severity severity; // If it is not the check's own
} ManifestFault;

// Does nothing unless the fault has an error.
void manifest_report(Checker *c, const Manifest *manifest, ManifestFault fault);
#define MANIFEST_REPORT(c, manifest, ...) manifest_report(c, manifest, (ManifestFault){__VA_ARGS__})
// Reports that the file is no JSON object, if so.
bool manifest_report_unparsed(Checker *c, const Manifest *manifest);
// That Claude Code ignores a member, with the nearest of `fields`.
Error manifest_ignored_field(Checker *c, Member member, const Field *fields);

// The members at any depth of `value` that hold a credential.
Members manifest_credentials(Arena *arena, const Value *value);
bool is_kebab_case(Str name);
#define KEBAB_CASE_ADVICE S("Use lower-case letters and digits, joined by single hyphens")
bool has_parent_segment(Str path);

// mcp_spec.c: why a stdio server's or a hook's command is none. Only `reason` and `error` are set.
ManifestFault portable_command_fault(Checker *c, const Manifest *manifest, const Value *entry);
// plugin.c: "1.0.0" from the $schema of an Agent Plugins file called `name`; empty if it is no such
// address.
Str portable_version(const Manifest *manifest, const char *name);

// claude_plugin.c: a marketplace entry may hold these too.
extern const Field CLAUDE_MANIFEST_FIELDS[];
// Why a path in a pointer field cannot be one, as the end of a sentence; NULL if it can.
const char *pointer_path_fault(Str field, Str path);
