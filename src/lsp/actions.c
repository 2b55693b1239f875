// Code actions. A fix is sent as plain text edits, which every client can apply and undo. An ack
// changes a ledger, so it is a command that the server carries out in a transaction.
#include "format/lines.h"
#include "lsp/server.h"

// `only` lists kinds, each of which stands for its dotted subkinds too.
static bool is_wanted(const LspExchange *x, const char *kind)
{
    const Value *only = value_get(x->call.params, "context.only");
    FOR_EACH (wanted, value_items(only))
        if (str_is(value_text(wanted), kind) ||
            str_starts(str(kind), str_c(x->arena, fmt(x->arena, "{}.", value_text(wanted)))))
            return true;
    return !value_items(only).len;
}

static Object add_action(const LspExchange *x, Value *actions, const char *kind, Str title)
{
    Object action = add_object(x->arena, actions);
    put_text(action, "title", lsp_plain_line(x->arena, title));
    put_text(action, "kind", str(kind));
    return action;
}

static void add_text_edits(const LspExchange *x, Value *list, Str before, Splices splices)
{
    FOR_EACH (splice, splices) {
        Object edit = add_object(x->arena, list);
        put_range(edit, before, splice.span, x->server->unit);
        // It may lie in the mirror, which "fix all" is about to change.
        put_value(edit, "newText", value_string(x->arena, str_copy(x->arena, splice.text)));
    }
}

static void put_edits(const LspExchange *x, Object action, Edits edits)
{
    Object changes = put_object(put_object(action, "edit"), "changes");
    FOR_EACH (edit, edits) {
        Str uri = lsp_path_uri(x, edit.path);
        Value *list = (Value *)value_key(changes.map, uri);
        if (!list)
            list = put_list(changes, str_c(x->arena, uri));
        add_text_edits(x, list, edit.before, edit.splices);
    }
}

static void add_quick_fixes(const LspExchange *x, Value *actions, const FileReport *report,
                            PlacedFinding placed)
{
    Fixes fixes = text_fixes(report, placed.finding);
    FOR_EACH (fix, fixes) {
        Object action = add_action(x, actions, "quickfix", fix_sentence(report->context, fix));
        Value *diagnostics = put_list(action, "diagnostics");
        PUSH(x->arena, diagnostics->items, lsp_diagnostic(x, report, placed));
        put_flag(action, "isPreferred", fix.is_certain);
        put_edits(x, action, fix.edits);
    }
}

static void add_ack(const LspExchange *x, Value *actions, const Buffer *buffer,
                    const Finding *finding)
{
    Str title = fmt(x->arena, "Ack {}: accept it as it is", finding->check->id);
    if (finding->skills.len > 1)
        title = fmt(x->arena, "{}, for {n} skills", title, finding->skills.len);
    Object command = put_object(add_action(x, actions, "quickfix", title), "command");
    put_text(command, "title", title);
    put_text(command, "command", S(ACK_COMMAND));
    Value *arguments = put_list(command, "arguments");
    PUSH(x->arena, arguments->items, value_string(x->arena, buffer->uri));
    PUSH(x->arena, arguments->items, value_string(x->arena, finding->fingerprint));
}

// The cursor may be anywhere on a finding's lines.
static bool shares_a_line(Str text, Span a, Span b)
{
    Span gap = {MIN(a.end, b.end), MAX(a.start, b.start)};
    return gap.start >= gap.end || line_from(text, gap.start).end >= gap.end;
}

static void add_actions_in(const LspExchange *x, Value *actions, const Buffer *buffer, Span range)
{
    FileReport report = examine_open_file(&x->context, lsp_open_file(x, buffer));
    Findings chosen = {0};
    FOR_EACH (placed, report.findings) {
        if (!shares_a_line(buffer->text, placed.span, range) ||
            (chosen.len && LAST(chosen) == placed.finding))
            continue;
        add_quick_fixes(x, actions, &report, placed);
        PUSH(x->arena, chosen, placed.finding);
    }
    FOR_EACH (finding, chosen)
        add_ack(x, actions, buffer, finding);
}

static void add_fix_all(const LspExchange *x, Value *actions, const Buffer *buffer)
{
    FixAll all = fix_open_file(&x->context, lsp_open_file(x, buffer));
    if (all.count)
        put_edits(x,
                  add_action(x, actions, FIX_ALL_KIND,
                             fmt(x->arena, "Fix all that loadout is certain of ({n} finding{s})",
                                 all.count)),
                  all.edits);
}

Value *lsp_code_actions(LspExchange *x)
{
    const Buffer *buffer = lsp_named_buffer(x);
    Span range;
    if (!read_range(value_get(x->call.params, "range"), buffer ? buffer->text : S(""),
                    x->server->unit, &range))
        return lsp_invalid_params(x, "a textDocument and a range");
    Value *actions = value_list(x->arena);
    if (buffer && buffer->published && is_wanted(x, "quickfix"))
        add_actions_in(x, actions, buffer, range);
    if (buffer && buffer->published && is_wanted(x, FIX_ALL_KIND))
        add_fix_all(x, actions, buffer);
    return rpc_result(x->arena, x->call.id, actions);
}

Value *lsp_execute_command(LspExchange *x)
{
    Strs arguments = value_texts(x->arena, value_get(x->call.params, "arguments"));
    const Buffer *buffer = arguments.len == 2 ? lsp_find_buffer(x->server, arguments.at[0]) : NULL;
    if (!buffer || !str_is(value_get_text(x->call.params, "command"), ACK_COMMAND))
        return lsp_invalid_params(x,
                                  ACK_COMMAND ", with the uri of an open file and a fingerprint");
    lsp_look_at_disk(x);
    Error error = ack_in_open_file(&x->context, lsp_open_file(x, buffer), arguments.at[1]);
    if (failed(error))
        return rpc_error(x->arena, x->call.id, REQUEST_FAILED,
                         lsp_plain_line(x->arena, error.cause));
    lsp_look_at_disk(x);
    return rpc_result(x->arena, x->call.id, value_null(x->arena));
}
