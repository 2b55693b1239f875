// `ack`: chooses findings and records them as accepted; or lists or removes what was recorded.
#include "check/approvals.h"
#include "ops/record.h"

// A note fails nothing and is acked only by name, unless it asks for an approval or fails `status`.
static bool is_taken_by_all(const Finding *finding)
{
    return finding->severity > SEVERITY_NOTE || finding->approval.path.len ||
           finding->family & (FAMILY_INSTALL | FAMILY_LOCKFILE);
}

// Every finding with exactly those names; failing that, the one that includes them all.
static bool select_by_names(Arena *arena, Findings of_check, Strs names, Findings *selected,
                            Result *result)
{
    Findings including = {0};
    Strs ids = {0};
    FOR_EACH (finding, of_check) {
        if (!strs_have_all(finding->names, names))
            continue;
        PUSH(arena, including, finding);
        PUSH(arena, ids, finding->id);
        if (finding->names.len == names.len)
            PUSH(arena, *selected, finding);
    }
    Str listed = strs_sentence(arena, names, 8);
    if (!including.len)
        return fail_with(result, EXIT_FAILED,
                         fmt(arena, "no active finding of that check names {}", listed));
    if (!selected->len && including.len > 1)
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "{} is ambiguous: choose among {}", listed, strs_sentence(arena, ids, 8)));
    if (!selected->len)
        *selected = including;
    return true;
}

// After a check id, a word that some finding has as a name is a name, even if it is all hex digits.
static bool are_names(Arena *arena, Findings active, Strs words)
{
    FOR_EACH (word, words) {
        FOR_EACH (finding, active)
            if (strs_have(finding->names, word))
                return true;
        if (!is_finding_id(word) && !check_find(arena, word))
            return true;
    }
    return false;
}

static bool select_requested(Arena *arena, Findings active, Strs words, Findings *selected,
                             Result *result)
{
    if (!words.len) {
        FOR_EACH (finding, active)
            if (is_taken_by_all(finding))
                PUSH(arena, *selected, finding);
        return true;
    }
    Strs rest = {.at = words.at + 1, .len = words.len - 1};
    if (check_find(arena, words.at[0]) && are_names(arena, active, rest)) {
        Findings of_check = {0};
        return select_findings(arena, active, words.at[0], &of_check, result) &&
               select_by_names(arena, of_check, strs_unique(arena, rest), selected, result);
    }
    FOR_EACH (ref, words)
        if (!select_findings(arena, active, ref, selected, result))
            return false;
    return true;
}

static Destination destination_of(const Request *request)
{
    if (request->local || request->lint.len)
        return TO_PROJECT;
    if (request->global_ack || request->global)
        return TO_MACHINE;
    return TO_EITHER;
}

// A project that only restricts gets no note, and can still be approved by the check's name.
static Findings candidates(const Report *report, Strs words)
{
    const Loadout *loadout = report->loadout;
    if (!words.len || !str_is(words.at[0], APPROVAL_CHECK) || loadout->is_authored)
        return report->active;
    Findings all = {0};
    FOR_EACH (finding, report->active) {
        if (finding->approval.scope)
            return report->active;
        PUSH(loadout->context->arena, all, finding);
    }
    Findings scopes = approval_findings(loadout);
    FOR_EACH (finding, scopes)
        if (finding->approval.scope->is_idle)
            PUSH(loadout->context->arena, all, finding);
    number_findings(all);
    return all;
}

static void add_acks(const Report *report, const Request *request, Result *result)
{
    Arena *arena = report->loadout->context->arena;
    Findings selected = {0};
    if (!select_requested(arena, candidates(report, request->arguments), request->arguments,
                          &selected, result))
        return;
    if (!selected.len) {
        fail_with(result, EXIT_FAILED,
                  report->active.len
                      ? S("there are only notes, which fail nothing; to ack one, give its id")
                      : S("there is no active finding to ack"));
        return;
    }
    AckResult *acks = NEW(arena, AckResult);
    acks->loadout = report->loadout;
    Decision decision = {
        .destination = destination_of(request), .note = request->note, .expires = request->expires};
    record_acks(acks, selected, decision, result);
    // If one of two ledgers could not be written, what went into the other is still reported.
    result->kind = RESULT_RECORDED;
    if (acks->recorded.len)
        result->ack = acks;
}

static bool ack_matches(const Ack *ack, Str ref, Destination destination)
{
    if (destination == (ack->is_machines ? TO_PROJECT : TO_MACHINE))
        return false;
    if (!is_finding_id(ref))
        return str_eq(ack->check, ref);
    return str_eq(str_take(fingerprint_digits(ack->fingerprint), ref.len), ref);
}

static bool remove_acks(const Loadout *loadout, Str ref, Destination destination, Result *result)
{
    Arena *arena = loadout->context->arena;
    Map by_file = {0};
    Strs matched = {0};
    FOR_EACH (ack, loadout->project->acks) {
        if (ack_matches(&ack, ref, destination)) {
            GROUP(arena, &by_file, ack.file, Acks, ack);
            PUSH(arena, matched, ack.fingerprint);
        }
    }
    if (!matched.len)
        return fail_with(result, EXIT_FAILED,
                         fmt(arena, "no ack matches '{}'; 'loadout ack --list' shows them", ref));
    if (is_finding_id(ref) && strs_unique(arena, matched).len > 1)
        return fail_with(result, EXIT_FAILED,
                         fmt(arena, "'{}' is ambiguous: give more of its digits", ref));
    if (!erase_acks(loadout, &by_file, matched, result))
        return false;
    FOR_EACH (group, by_file.items) {
        const Acks *acks = group.value;
        result_add_line(
            arena, result,
            fmt(arena, "Removed {n} ack{s} from {}", acks->len, shown(loadout, group.key)));
    }
    return true;
}

// NULL if the options go together.
static const char *usage_error(const Context *context, const Request *request)
{
    bool adds = request->arguments.len || request->all;
    size_t actions = (size_t)adds + request->list + (request->remove.len > 0);
    if (request->local + request->global_ack + request->global + (request->lint.len > 0) > 1)
        return "choose one of --local, --global-ack, --global and --lint";
    if (actions == 0)
        return "say what to ack: a finding's id, a check id, or --all";
    if (actions > 1)
        return "--list and --remove go by themselves";
    if (request->all &&
        (request->arguments.len > 1 ||
         (request->arguments.len && !check_find(context->arena, request->arguments.at[0]))))
        return "--all takes at most one check id";
    if (request->expires.len &&
        (!is_date(request->expires) || str_cmp(request->expires, context->today) < 0))
        return "--expires takes a day that has not passed, written YYYY-MM-DD";
    if (request->json && !request->list)
        return "--json goes with --list";
    return NULL;
}

static Result ack(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_LINES};
    const char *problem = usage_error(context, request);
    if (problem) {
        fail_with(&result, EXIT_FAILED, str(problem));
        return result;
    }
    Report *report = examine_requested(context, request, &result);
    if (!report)
        return result;
    if (request->list) {
        result.kind = RESULT_ACKS;
        result.report = report;
    } else if (request->remove.len) {
        remove_acks(report->loadout, request->remove, destination_of(request), &result);
    } else {
        add_acks(report, request, &result);
    }
    return result;
}

const Operation ACK_OPERATION = {
    .name = "ack",
    .purpose = TO_DECIDE,
    .summary = "Record that findings are accepted as they are",
    .description = "An acked finding stays silent until what was judged changes. The ack goes to "
                   "the project's loadout.toml, "
                   "or to ~/.loadout.toml if the finding is only about your home folder.",
    .arguments = "[REF... | CHECK NAME...]",
    .most_arguments = ANY_NUMBER,
    .names = CHECK_IDS,
    .options = OPTIONS(
        OPTION("all", all, NULL, "Every finding, or every finding of one check"),
        OPTION("note", note, "TEXT", "Why it is accepted"),
        OPTION("expires", expires, "DATE", "The last day on which the ack counts"),
        OPTION("local", local, NULL, "Record it in the project's loadout.toml"),
        OPTION("global-ack", global_ack, NULL, "Record it in ~/.loadout.toml, for every project"),
        OPTION("lint", lint, "PATH",
               "Take the findings of 'loadout lint PATH', and use its loadout.toml"),
        CATALOG_OPTION, MCP_CONNECT_OPTION,
        OPTION("list", list, NULL, "List the acks, marking those that are stale or expired"),
        OPTION("remove", remove, "REF", "Remove an ack by its id, or all acks of a check",
               .names = CHECK_IDS),
        OPTION("json", json, NULL, "With --list, print JSON"), ROOT_OPTION, GLOBAL_OPTION,
        NO_HOME_OPTION),
    .examples = "loadout ack 3585 91c0 --note 'kept on purpose'\n"
                "loadout ack injection-egress weather  # by check and skill\n"
                "loadout ack --lint . 7c1e  # a finding of lint\n"
                "loadout ack --all --expires 2099-06-30  # accept all for now",
    .exit_codes = "0 done; 1 nothing matched, or loadout.toml could not be changed",
    .run = ack,
};
