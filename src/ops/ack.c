#include "base/path.h"
#include "ops/record.h"
#include "state/ledger_edit.h"

static bool can_be_acked(const Finding *finding)
{
    return finding->severity > SEVERITY_NOTE || finding->approval.path.len;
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
    *selected = selected->len ? *selected : including;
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

static bool select_requested(Arena *arena, const Request *request, Findings *selected,
                             Result *result)
{
    Findings active = result->report.active;
    Strs words = request->arguments;
    if (!words.len) {
        *selected = active;
        return true;
    }
    Strs rest = {words.at + 1, words.len - 1, 0};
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

static void add_acks(Arena *arena, const Request *request, Destination destination, Result *result)
{
    Findings selected = {0};
    if (!select_requested(arena, request, &selected, result))
        return;
    Findings chosen = {0};
    FOR_EACH (finding, selected)
        if (can_be_acked(finding))
            PUSH(arena, chosen, finding);
    if (chosen.len)
        record_acks(result, chosen, (Decision){destination, request->note, request->expires});
    else
        fail_with(result, EXIT_FAILED,
                  selected.len ? S("a note fails nothing, and cannot be acked; [checks] in "
                                   "loadout.toml can turn its check off")
                               : S("there is no active finding to ack"));
}

static void remove_acks(Arena *arena, Str ref, Destination destination, Result *result)
{
    Map by_file = {0};
    Strs matched = {0};
    FOR_EACH (ack, result->ledger->acks) {
        bool matches =
            is_finding_id(ref)
                ? str_eq(str_take(str_skip(ack.fingerprint, strlen("sha256:")), ref.len), ref)
                : str_eq(ack.check, ref);
        if (matches && destination != (ack.is_machines ? TO_PROJECT : TO_MACHINE)) {
            GROUP(arena, &by_file, ack.file, Acks, ack);
            PUSH(arena, matched, ack.fingerprint);
        }
    }
    if (!matched.len)
        fail_with(result, EXIT_FAILED,
                  fmt(arena, "no ack matches '{}'; 'loadout ack --list' shows them", ref));
    else if (is_finding_id(ref) && strs_unique(arena, matched).len > 1)
        fail_with(result, EXIT_FAILED,
                  fmt(arena, "'{}' is ambiguous: give more of its digits", ref));
    FOR_EACH (group, by_file.items) {
        const Acks *acks = group.value;
        Str within = acks->at[0].is_machines ? S("") : path_parent(group.key);
        Error error =
            result->error.len ? (Error){0} : ledger_remove(arena, group.key, within, matched);
        if (failed(error))
            fail_with(result, EXIT_FAILED,
                      fmt(arena, "cannot change {}: {}", shown(result->loadout, group.key),
                          error_text(arena, error)));
        PUSH(
            arena, result->lines,
            fmt(arena, "Removed {n} ack{s} from {}", acks->len, shown(result->loadout, group.key)));
    }
}

static const char *misuse(const Context *context, const Request *request)
{
    bool adds = request->arguments.len || request->all;
    if (request->local + request->global_ack + request->global + (request->lint.len > 0) > 1)
        return "choose one of --local, --global-ack, --global and --lint";
    if (adds + request->list + (request->remove.len > 0) != 1)
        return adds || request->list ? "--list and --remove go by themselves"
                                     : "say what to ack: a finding's id, a check id, or --all";
    if (request->all &&
        (request->arguments.len > 1 ||
         (request->arguments.len && !check_find(context->arena, request->arguments.at[0]))))
        return "--all takes at most one check id";
    if (request->expires.len &&
        (!is_date(request->expires) || str_cmp(request->expires, context->today) < 0))
        return "--expires takes a day that has not passed, written YYYY-MM-DD";
    return request->json && !request->list ? "--json goes with --list" : NULL;
}

static Result ack(const Context *context, const Request *request)
{
    Result result = {.kind = request->list         ? RESULT_ACKS
                             : request->remove.len ? RESULT_LINES
                                                   : RESULT_RECORDED};
    const char *problem = misuse(context, request);
    if (problem)
        fail_with(&result, EXIT_FAILED, str(problem));
    if (problem || !examine_requested(context, request, &result) || request->list)
        return result;
    Destination destination = request->local || request->lint.len      ? TO_PROJECT
                              : request->global_ack || request->global ? TO_MACHINE
                                                                       : TO_EITHER;
    if (request->remove.len)
        remove_acks(context->arena, request->remove, destination, &result);
    else
        add_acks(context->arena, request, destination, &result);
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
        OPTION("local", local, NULL, "Use the project's ledger"),
        OPTION("global-ack", global_ack, NULL, "Use the machine's ledger"),
        OPTION("lint", lint, "PATH",
               "Take the findings of 'loadout lint PATH', and use its ledger"),
        MCP_CONNECT_OPTION,
        OPTION("list", list, NULL, "List the acks, marking those that are stale or expired"),
        NAMING_OPTION("remove", remove, "REF", CHECK_IDS,
                      "Remove an ack by its id, or all acks of a check"),
        OPTION("json", json, NULL, "With --list, print JSON"), ROOT_OPTION, GLOBAL_OPTION,
        NO_HOME_OPTION),
    .examples = "loadout ack 3585 91c0 --note 'kept on purpose'\n"
                "loadout ack injection-egress weather  # by check and skill\n"
                "loadout ack --lint . 7c1e  # a finding of lint\n"
                "loadout ack --all --expires 2027-06-30  # a baseline to work off",
    .exit_codes = "0 done, 1 nothing matched, or the ledger could not be changed",
    .run = ack,
};
