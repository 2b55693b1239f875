// Hover and completion. Their text is plain, never Markdown, since it may quote a stranger's file.
#include "lsp/server.h"
#include "ops/file_help.h"

static void put_plain_text(Object holder, const char *key, Strs lines)
{
    Strs escaped = {0};
    FOR_EACH (line, lines)
        PUSH(holder.arena, escaped, lsp_plain_line(holder.arena, line));
    Object markup = put_object(holder, key);
    put_text(markup, "kind", S("plaintext"));
    put_text(markup, "value", strs_join(holder.arena, escaped, "\n"));
}

static bool read_cursor(const LspExchange *x, const Buffer *buffer, size_t *offset)
{
    return read_position(value_get(x->call.params, "position"), buffer ? buffer->text : S(""),
                         x->server->unit, offset);
}

Value *lsp_hover(LspExchange *x)
{
    const Buffer *buffer = lsp_named_buffer(x);
    size_t offset = 0;
    if (!read_cursor(x, buffer, &offset))
        return lsp_invalid_params(x, "a textDocument and a position");
    Explanation explanation = {0};
    if (buffer)
        explanation = explain_in_file(&x->context, lsp_open_file(x, buffer), offset);
    if (!explanation.lines.len)
        return rpc_result(x->arena, x->call.id, value_null(x->arena));
    Object hover = object(x->arena);
    put_plain_text(hover, "contents", explanation.lines);
    put_range(hover, buffer->text, explanation.span, x->server->unit);
    return rpc_result(x->arena, x->call.id, hover.map);
}

static void add_suggestion(const LspExchange *x, Value *items, const Value *range,
                           Suggestion suggestion)
{
    static const size_t kinds[] = {
        [TERM_KEY] = 10, [TERM_VALUE] = 12, [TERM_EVENT] = 23, [TERM_TOOL] = 3};
    Object item = add_object(x->arena, items);
    put_text(item, "label", suggestion.word);
    put_count(item, "kind", kinds[suggestion.kind]);
    put_plain_text(item, "documentation", suggestion.lines);
    Object edit = put_object(item, "textEdit");
    put_value(edit, "range", range);
    put_text(edit, "newText", suggestion.inserted);
}

Value *lsp_completion(LspExchange *x)
{
    const Buffer *buffer = lsp_named_buffer(x);
    size_t offset = 0;
    if (!read_cursor(x, buffer, &offset))
        return lsp_invalid_params(x, "a textDocument and a position");
    Value *items = value_list(x->arena);
    if (!buffer)
        return rpc_result(x->arena, x->call.id, items);
    Completion completion = complete_in_file(&x->context, lsp_open_file(x, buffer), offset);
    Object place = object(x->arena);
    put_range(place, buffer->text, completion.span, x->server->unit);
    FOR_EACH (suggestion, completion.suggestions)
        add_suggestion(x, items, value_get(place.map, "range"), suggestion);
    return rpc_result(x->arena, x->call.id, items);
}
