#include "base/file.h"
#include "base/path.h"
#include "insight/stack.h"
#include "install/targets.h"
#include "ops/insight.h"
#include "resolve/profile.h"

static Map put_stack(const Context *context, Object o, Str root)
{
    Map found = {0};
    Value *list = put_list(o, "detected_stack");
    FOR_ROWS (row, STACK_SIGNALS, signal) {
        Str evidence = stack_evidence(context, root, row->evidence);
        if (!evidence.len)
            continue;
        *OBTAIN(o.arena, &found, str(row->signal), Str) = evidence;
        Object one = add_object(o.arena, list);
        put_text(one, "signal", str(row->signal));
        put_text(one, "label", str(row->label));
        put_text(one, "evidence", evidence);
    }
    return found;
}

static Str name_of(const Suggestion *suggestion)
{
    return suggestion->name ? str(suggestion->name) : path_name(str(suggestion->source));
}

static bool is_on_disk(const Loadout *loadout, Str name)
{
    FOR_EACH (skill, loadout->assets)
        if (asset_is_skill_md(skill) &&
            (str_eq(skill->name, name) || str_eq(path_name(path_parent(skill->path)), name)))
            return true;
    return file_exists(loadout->context->overlay,
                       fmt(loadout->context->arena, "{}/skills/{}/SKILL.md", loadout->root, name));
}

static void put_recommendation(Object o, const Suggestion *suggestion, Strs signals, Str evidence,
                               Strs harnesses)
{
    Str source = str(suggestion->source);
    put_text(o, "id", name_of(suggestion));
    put_text(o, "title", str_swap(o.arena, name_of(suggestion), "-", ' '));
    put_text(o, "source", source.len ? source : S("local:loadout"));
    put(o, "version", value_null(o.arena));
    put_texts(o, "matched_signals", signals);
    put_text(o, "why_relevant", evidence);
    put_text(o, "problem_solved", str(suggestion->problem));
    put_texts(o, "compatible_harnesses", harnesses);
    put_flag(o, "security_scanned", false);
    put(o, "risk_score", value_null(o.arena));
    put_text(o, "scan_status", source.len ? S("not scanned") : S("bundled"));
    put_text(
        o, "limitations",
        S("This is no endorsement. The skill is not scanned until you add it, and is not pinned."));
    put_text(o, "install_command",
             source.len ? fmt(o.arena, "loadout add {}", source)
                        : S("loadout self-skill install --harness detected"));
}

static Result suggest_skills(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_SUGGEST};
    if (!load_loadout(context, &(Request){.root = request->root, .no_home = request->no_home},
                      (ResolveOptions){.count_bodies_over = SIZE_MAX}, &result))
        return result;
    result.notices.len = 0;
    Str root = result.loadout->root;
    Object o = open_document(context->arena, request, &result, "loadout_suggest");
    put_text(o, "root", root);
    put_flag(o, "local_only", true);
    Map found = put_stack(context, o, root);
    Site site;
    if (!site_open(context, root, false, &site) || !site_read_manifest(&site))
        PUSH(o.arena, result.notices, site.error);
    Strs harnesses = default_harnesses(&site);
    put_texts(o, "active_harnesses", harnesses);
    Value *list = put_list(o, "recommendations");
    FOR_ROWS (row, SUGGESTIONS, signals) {
        Strs signals = {0};
        Strs evidence = {0};
        FOR_EACH_FIELD (signal, str(row->signals), ' ') {
            const Str *shown_by = map_get(&found, signal);
            if (shown_by) {
                PUSH(o.arena, signals, signal);
                PUSH(o.arena, evidence, *shown_by);
            }
        }
        if (signals.len && (!row->needs || stack_evidence(context, root, row->needs).len) &&
            !is_on_disk(result.loadout, name_of(row)))
            put_recommendation(add_object(o.arena, list), row, signals,
                               strs_join(o.arena, evidence, "; "), harnesses);
    }
    return result;
}

const Operation SUGGEST_OPERATION = {
    .name = "suggest",
    .purpose = TO_INSTALL,
    .summary = "Suggest public skills for this project's stack",
    .description = "Reads only the files at the project's root, and matches them against a short "
                   "list that is compiled in. Nothing leaves the machine.",
    .options = OPTIONS(INSIGHT_OPTIONS),
    .examples = "loadout suggest",
    .error_code = EXIT_USAGE,
    .run = suggest_skills,
};
