// The documents of Skillporter's tools, which are also what the matching commands print under
// --json. Each starts with "operation", the tool's name. None quotes a flagged line, since a model
// reads them and must not be handed the attack.
#pragma once

#include "ops/diff.h"
#include "ops/insights.h"
#include "ops/install_result.h"
#include "ops/instructions.h"
#include "ops/log.h"
#include "ops/status.h"
#include "ops/suggest.h"
#include "ops/views.h"
#include "secret/object.h"

const Value *skillporter_assess(Arena *arena, const Result *result);
const Value *skillporter_context(Arena *arena, const Result *result);
const Value *skillporter_detect(Arena *arena, const Result *result);
const Value *skillporter_diagnose(Arena *arena, const Result *result);
const Value *skillporter_diff(Arena *arena, const Result *result);
const Value *skillporter_export(Arena *arena, const Result *result);
const Value *skillporter_insights(Arena *arena, const Result *result);
const Value *skillporter_inspect(Arena *arena, const Result *result);
const Value *skillporter_install(Arena *arena, const Result *result);
const Value *skillporter_instructions(Arena *arena, const Result *result);
const Value *skillporter_log(Arena *arena, const Result *result);
const Value *skillporter_matrix(Arena *arena, const Result *result);
const Value *skillporter_preview(Arena *arena, const Result *result);
const Value *skillporter_status(Arena *arena, const Result *result);
const Value *skillporter_suggest(Arena *arena, const Result *result);

// What the text views say in the same words.

// "binary:codex", "project:.roo" and so on.
Strs skillporter_signs(Arena *arena, const DetectedHarness *detected);
// The advice of `insights`, a sentence each.
Strs skillporter_opportunities(Arena *arena, const InsightsResult *result);

// What several of the documents share.

#define SKILLPORTER_TOKEN_MEASUREMENT "estimate: o200k_base tokens"

static inline Object skillporter_document(Arena *arena, const char *tool)
{
    Object o = object(arena);
    put_text(o, "operation", str(tool));
    return o;
}

// A name or a path as a key. put_text() masks only values.
static inline const char *masked_key(Arena *arena, Str text)
{
    return str_c(arena, mask_secrets(arena, text));
}

Str skillporter_support_status(const Harness *harness);
Str skillporter_verification_level(const Harness *harness);

// Of an instruction file, by its path as reports show it. Lower comes first.
size_t skillporter_precedence(Str path);
// "scope_kind" and "precedence".
void skillporter_put_rank(Object o, Str path);
Value *skillporter_instruction_files(Arena *arena, InstructionDocuments documents);

// Adds one of the gate's findings to a list.
Object skillporter_add_risk(Arena *arena, Value *list, const RiskFinding *finding);
