// Findings as diagnostics. A buffer's are sent after each edit to a file that loadout knows, and
// otherwise only when they differ from the last.
#include "base/map.h"
#include "lsp/server.h"
#include "render/render.h"

enum { MOST_RELATED = 8 };

Str lsp_plain_line(Arena *arena, Str text)
{
    Str line = render_line(arena, mask_secrets(arena, text));
    str_eat_end(&line, "\n");
    return line;
}

static size_t severity_code(Severity severity)
{
    static const size_t codes[] = {
        [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    return codes[severity];
}

// The editor says which file it is.
static Str message_of(const LspExchange *x, const FileReport *report, const Finding *finding)
{
    Str message = finding->message;
    str_eat(&message, str_c(x->arena, fmt(x->arena, "{}: ", report->shown_path)));
    message = lsp_plain_line(x->arena, message);
    if (!finding->fixes.len)
        return message;
    Fix fix = finding->fixes.at[0];
    Str advice = fix.edits.len ? fix_sentence(report->context, fix) : fix.text;
    return fmt(x->arena, "{}\n{}", message, lsp_plain_line(x->arena, advice));
}

static void put_related(const LspExchange *x, Object diagnostic, const FileReport *report,
                        const Finding *finding)
{
    Value *related = value_list(x->arena);
    FOR_EACH (evidence, finding->evidence) {
        if (related->items.len == MOST_RELATED)
            break;
        if (!evidence.file.len || evidence.is_bare || file_report_is_about(report, evidence.file))
            continue;
        Object entry = add_object(x->arena, related);
        Object location = put_object(entry, "location");
        put_value(location, "uri", value_string(x->arena, lsp_path_uri(x, evidence.file)));
        put_line_range(location, evidence.line);
        put_text(entry, "message",
                 lsp_plain_line(x->arena, evidence.text.len ? evidence.text : S("also here")));
    }
    if (related->items.len)
        put_value(diagnostic, "relatedInformation", related);
}

Value *lsp_diagnostic(const LspExchange *x, const FileReport *report, PlacedFinding placed)
{
    Object diagnostic = object(x->arena);
    put_range(diagnostic, report->text, placed.span, x->server->unit);
    put_count(diagnostic, "severity", severity_code(placed.finding->severity));
    put_text(diagnostic, "code", str(placed.finding->check->id));
    put_text(diagnostic, "source", S("loadout"));
    put_text(diagnostic, "message", message_of(x, report, placed.finding));
    put_related(x, diagnostic, report, placed.finding);
    return diagnostic.map;
}

static void send_diagnostics(const LspExchange *x, const Buffer *buffer, const Value *diagnostics)
{
    Object params = object(x->arena);
    put_value(params, "uri", value_string(x->arena, buffer->uri));
    if (buffer->version.len)
        put_value(params, "version", value_new(x->arena, VALUE_INTEGER, buffer->version));
    put_value(params, "diagnostics", diagnostics);
    lsp_send(x, rpc_notification(x->arena, "textDocument/publishDiagnostics", params.map));
}

// Silence would say that the file is clean. It is said once, since the cause may change with each
// keystroke in the ledger.
static void show_error(const LspExchange *x, Str error)
{
    enum { SHOW_WARNING = 2 };
    bool is_news = error.len && !x->server->has_shown_error;
    x->server->has_shown_error = error.len > 0;
    if (!is_news)
        return;
    Object params = object(x->arena);
    put_count(params, "type", SHOW_WARNING);
    put_text(
        params, "message",
        lsp_plain_line(x->arena,
                       fmt(x->arena, "loadout checks nothing until this is mended: {}", error)));
    lsp_send(x, rpc_notification(x->arena, "window/showMessage", params.map));
}

void lsp_publish(const LspExchange *x, Buffer *buffer)
{
    FileReport report = examine_open_file(&x->context, lsp_open_file(x, buffer));
    Value *diagnostics = value_list(x->arena);
    FOR_EACH (placed, report.findings)
        PUSH(x->arena, diagnostics->items, lsp_diagnostic(x, &report, placed));
    uint64_t hash = 0;
    if (diagnostics->items.len)
        hash = hash_bytes(json_text(x->arena, diagnostics, JSON_COMPACT), 0);
    show_error(x, report.error);
    if (hash != buffer->published || (buffer->state == BUFFER_EDITED && report.is_known))
        send_diagnostics(x, buffer, diagnostics);
    buffer->published = hash;
    buffer->state = BUFFER_CURRENT;
}

void lsp_publish_edited(LspServer *server)
{
    for (Buffer *buffer = server->buffers; buffer; buffer = buffer->next) {
        if (buffer->state != BUFFER_EDITED)
            continue;
        Arena arena = workbench_arena(server->workbench);
        LspExchange x = lsp_exchange(&arena, server);
        // Somebody who types without a pause leaves no idle time for it.
        if (x.context.now > server->looked_at_disk + 1)
            lsp_look_at_disk(&x);
        lsp_publish(&x, buffer);
        arena_free(&arena);
    }
}

void lsp_withdraw(const LspExchange *x, const Buffer *buffer)
{
    if (buffer->published)
        send_diagnostics(x, buffer, value_list(x->arena));
}
