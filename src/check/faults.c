// Turns the faults that the resolver recorded into findings. What is lost sets the severity, and
// agents that meet the same fault share one finding.
#include "check/checker.h"

static Severity severity_of(const Fault *fault)
{
    if (fault->may_be_meant || fault->loses == LOSES_NOTHING)
        return SEVERITY_NOTE;
    return fault->loses >= LOSES_FILE ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static Str agent_name(Checker *c, const Fault *fault)
{
    const Harness *harness = fault->agent->harness;
    if (fault->names_version && harness->version)
        return fmt(c->arena, "{} {}", harness->name, harness->version);
    return str(harness->name);
}

// 0.1.0 reported any file that does not parse as unreadable-skill, and its acks still hold.
static void accept_older_ack(Checker *c, Finding *f, Str path)
{
    Strs forms = checker_path_forms(c, path);
    FOR_EACH (form, forms) {
        FingerprintInput input = {
            .check_id = S("unreadable-skill"), .extra = form, .has_extra = true};
        PUSH(c->arena, f->older_fingerprints, drskill_fingerprint(c->arena, input));
    }
}

static Finding *report_fault(Checker *c, const Fault *fault)
{
    Finding *f = finding_report(c, "{}: {}, so {} {}", shown(c->loadout, fault->path), fault->cause,
                                agent_name(c, fault), fault->effect);
    const Asset *asset = fault->item ? fault->item->asset : NULL;
    f->severity = severity_of(fault);
    f->detail = fault;
    if (asset) {
        finding_add_asset(c, f, asset);
        finding_add_asset_fix(c, f, asset, fault->fix);
    } else {
        PUSH(c->arena, f->names,
             fault->item && fault->item->server ? fault->item->name : path_name(fault->path));
        PUSH(c->arena, f->contributors, fault->path);
        finding_add_fix(c, f, fault->fix);
    }
    if (!strs_have(f->files, fault->path))
        finding_add_path(c, f, fault->path);
    finding_cite(c, f, fault->path, fault->line, S(""));
    LAST(f->evidence).span = fault->span;
    if (fault->kind == FAULT_IMPORT)
        LAST(f->evidence).match = fault->subject;
    Strs paths = checker_portable_paths(c, fault->path, path_in_project(c->loadout, fault->path));
    fingerprint_parts(c, f, STRS(c->arena, paths.at[0], fault->subject));
    if (fault->is_syntax)
        accept_older_ack(c, f, fault->path);
    return f;
}

static void add_agent(Checker *c, Finding *f, const Fault *fault)
{
    const Fault *first = f->detail;
    if (str_eq(fault->effect, first->effect))
        f->message = fmt(c->arena, "{}; the same goes for {}", f->message, agent_name(c, fault));
    else if (str_eq(fault->cause, first->cause))
        f->message = fmt(c->arena, "{}; {} {}", f->message, agent_name(c, fault), fault->effect);
    else
        f->message = fmt(c->arena, "{}; and {}, so {} {}", f->message, fault->cause,
                         agent_name(c, fault), fault->effect);
    f->severity = MAX(f->severity, severity_of(fault));
}

void report_faults(Checker *c)
{
    Map by_subject = {0};
    FOR_EACH (agent, c->loadout->agents) {
        FOR_EACH (fault, agent->faults) {
            if (fault->kind != c->check->fault)
                continue;
            Str key = fmt(c->arena, "{}\n{}", fault->path, fault->subject);
            Finding **f = (Finding **)map_slot(c->arena, &by_subject, key);
            if (!*f)
                *f = report_fault(c, fault);
            else if (!agent_set_has((*f)->agents, agent))
                add_agent(c, *f, fault);
            agent_set_add(&(*f)->agents, agent);
            (*f)->loses = MAX((*f)->loses, fault->loses);
        }
    }
}
