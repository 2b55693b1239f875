// Records faults, and turns what the validator finds into them.
#include "resolve/faults.h"

#include "model/keys.h"
#include "model/subagent.h"

// One hostile file could have millions. Past this, only a fault that costs more is added.
enum { MOST_FAULTS_PER_FILE = 100 };

static Str usual_effect(Consequence loses)
{
    switch (loses) {
    case LOSES_START:
        return S("does not start");
    case LOSES_FILE:
        return S("discards the whole file");
    case LOSES_ENTRY:
        return S("drops the entry");
    default:
        return S("ignores it");
    }
}

typedef struct {
    size_t count;
    Consequence worst;
} FaultTally;

static bool has_room(Resolver *r, const Fault *fault)
{
    Str key = fmt(r->arena, "{}:{}", (size_t)fault->kind, fault->path);
    FaultTally *tally = OBTAIN(r->arena, &r->fault_tallies, key, FaultTally);
    bool is_worse = fault->loses > tally->worst;
    tally->worst = MAX(tally->worst, fault->loses);
    return tally->count++ < MOST_FAULTS_PER_FILE || is_worse;
}

const Fault *add_fault(Resolver *r, Fault fault)
{
    fault.agent = r->agent;
    if (!fault.plugin && fault.item)
        fault.plugin = fault.item->plugin;
    if (!fault.effect.len)
        fault.effect = usual_effect(fault.loses);
    if (plugin_is_stored(fault.plugin))
        fault.fix = plugin_update_fix(r->arena, fault.plugin);
    Fault *added = NEW(r->arena, Fault);
    *added = fault;
    bool is_off = fault.plugin && !state_is_active(fault.plugin->status.state);
    if (!is_off && has_room(r, added))
        PUSH(r->arena, r->agent->faults, added);
    return added;
}

Status fault_status(Resolver *r, const Fault *fault)
{
    return (Status){
        .state = STATE_REJECTED,
        .cause = CAUSE_FAULT,
        .reason = fmt(r->arena, "{}, so {} {}", fault->cause, r->harness->name, fault->effect),
        .fix = fault->fix,
        .line = fault->line};
}

const Fault *add_syntax_fault(Resolver *r, FaultKind kind, DataFile file, Consequence loses)
{
    Error error = file.config->error;
    Str cause = fmt(r->arena, "it cannot be read ({})", error_text(r->arena, error));
    return add_fault(r, (Fault){.kind = kind,
                                .loses = loses,
                                .path = file.path,
                                .line = error.line,
                                .subject = error.cause,
                                .cause = cause,
                                .fix = syntax_fix(r, file),
                                .is_syntax = true,
                                .plugin = file.plugin});
}

static Fix key_fix(Resolver *r, DataFile file, const Mismatch *mismatch, Str key)
{
    if (mismatch->meant_at.len) {
        Str sentence =
            fmt(r->arena, "Change {Q} to {Q} in {}", key,
                key_path_text(r->arena, mismatch->meant_at), shell_path(r->loadout, file.path));
        return fix_certain(move_key_fix(r, file, mismatch->at, mismatch->meant_at, sentence));
    }
    if (mismatch->misnomer && mismatch->misnomer->advice)
        return fix_advice(str(mismatch->misnomer->advice));
    Str sentence = fmt(r->arena, "Remove {Q} from {}, unless it is for a newer version", key,
                       shell_path(r->loadout, file.path));
    return remove_key_fix(r, file, mismatch->at, sentence);
}

static Fix mismatch_fix(Resolver *r, DataFile file, const Mismatch *mismatch, Str key)
{
    if (mismatch->kind == MISMATCH_KEY)
        return key_fix(r, file, mismatch, key);
    Str path = shell_path(r->loadout, file.path);
    if (mismatch->kind == MISMATCH_MISSING)
        return fix_advice(fmt(r->arena, "Add {Q}, {}, to {}", key, mismatch->shape->name, path));
    if (mismatch->value->kind == VALUE_NULL && mismatch->at.len) {
        Str sentence = fmt(r->arena, "Remove {Q} from {}", key, path);
        return fix_certain(remove_key_fix(r, file, mismatch->at, sentence));
    }
    Str sentence = fmt(r->arena, "Make {Q} {} in {}", key, mismatch->shape->name, path);
    if (!mismatch->meant_value)
        return fix_advice(sentence);
    if (mismatch->kind == MISMATCH_VALUE && value_is_scalar(mismatch->meant_value))
        sentence = fmt(r->arena, "Set {Q} to {Q} in {}", key, mismatch->meant_value->text, path);
    return fix_certain(set_value_fix(r, file, mismatch->at, mismatch->meant_value, sentence));
}

// A subagent may have taken the key from a settings file, whose spans count other bytes.
static Span mismatch_span(const Validation *v, const Mismatch *mismatch)
{
    const Asset *asset = v->file.asset;
    if (v->item && v->item->subagent && v->item->subagent->declaration)
        return (Span){0};
    if (v->file.config || !asset)
        return mismatch->span;
    return frontmatter_span(asset, mismatch->span);
}

static const Fault *add_mismatch(Resolver *r, const Validation *v, const Mismatch *mismatch)
{
    Str key = key_path_text(r->arena, mismatch->at);
    Fault fault = {
        .kind = v->kind,
        .loses = v->most ? MIN(mismatch->loses, v->most) : mismatch->loses,
        .path = v->file.path,
        .line = mismatch->line,
        .span = mismatch_span(v, mismatch),
        .subject = key,
        .cause = mismatch->cause,
        .fix = mismatch_fix(r, v->file, mismatch, key),
        .item = v->item,
        .plugin = v->file.plugin,
        .names_version = mismatch->kind == MISMATCH_KEY || mismatch->kind == MISMATCH_VALUE,
    };
    if (v->ignored_kind && mismatch->kind == MISMATCH_KEY && fault.loses <= LOSES_VALUE)
        fault.kind = v->ignored_kind;
    if (mismatch->misnomer && mismatch->misnomer->effect)
        fault.effect = str(mismatch->misnomer->effect);
    else if (fault.loses == LOSES_ENTRY && v->entry)
        fault.effect = fmt(r->arena, "drops {}", v->entry);
    return add_fault(r, fault);
}

const Fault *validate(Resolver *r, Validation validation)
{
    const Fault *worst = NULL;
    Mismatches mismatches = shape_mismatches(r->arena, validation.value, validation.at,
                                             validation.shape, validation.loses);
    FOR_EACH (mismatch, mismatches) {
        const Fault *fault = add_mismatch(r, &validation, &mismatch);
        if (!worst || fault->loses > worst->loses)
            worst = fault;
    }
    return worst;
}
