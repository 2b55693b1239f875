// The protocol's life cycle and its table of methods. A request always gets a reply. A notification
// cannot have one, so a malformed one is written to the editor's log.
#include "base/file.h"
#include "lsp/server.h"

#define NOT_INITIALIZED "-32002"

static const char *const UNIT_NAMES[] = {
    [UNIT_UTF16] = "utf-16", [UNIT_UTF8] = "utf-8", [UNIT_UTF32] = "utf-32"};

Value *lsp_invalid_params(const LspExchange *x, const char *expected)
{
    return rpc_error(x->arena, x->call.id, RPC_INVALID_PARAMS,
                     fmt(x->arena, "Invalid params: expected {}", expected));
}

// The client lists them by its preference.
static PositionUnit agree_on_unit(const Value *offered)
{
    FOR_EACH (name, value_items(offered))
        for (PositionUnit unit = 0; unit < COUNT_OF(UNIT_NAMES); unit++)
            if (str_is(value_text(name), UNIT_NAMES[unit]))
                return unit;
    return UNIT_UTF16;
}

static void add_folder_at(Arena *arena, Str uri, Strs *folders)
{
    Str path = lsp_uri_path(arena, uri);
    if (path.len)
        PUSH(arena, *folders, file_real_path(arena, ON_DISK, path));
}

static Strs listed_folders(Arena *arena, const Value *list)
{
    Strs folders = {0};
    FOR_EACH (folder, value_items(list))
        add_folder_at(arena, value_get_text(folder, "uri"), &folders);
    return folders;
}

static void set_folders(LspServer *server, Strs folders)
{
    Arena arena = {0};
    server->folders = (Strs){0};
    FOR_EACH (folder, folders)
        PUSH(&arena, server->folders, str_copy(&arena, folder));
    arena_free(&server->folder_arena);
    server->folder_arena = arena;
    lsp_mark_all_stale(server);
}

static const char *did_change_folders(LspExchange *x)
{
    Strs removed = listed_folders(x->arena, value_get(x->call.params, "event.removed"));
    Strs added = listed_folders(x->arena, value_get(x->call.params, "event.added"));
    Strs folders = strs_without(x->arena, x->server->folders, removed);
    FOR_EACH (folder, added)
        PUSH(x->arena, folders, folder);
    set_folders(x->server, strs_unique(x->arena, folders));
    return NULL;
}

static void put_words(Object o, const char *key, const char *words)
{
    put_texts(o, key, strs_split(o.arena, str(words), ' '));
}

static void describe_capabilities(Object o, PositionUnit unit)
{
    enum { SYNC_INCREMENTAL = 2 };
    put_text(o, "positionEncoding", str(UNIT_NAMES[unit]));
    Object sync = put_object(o, "textDocumentSync");
    put_flag(sync, "openClose", true);
    put_count(sync, "change", SYNC_INCREMENTAL);
    put_flag(sync, "save", true);
    put_flag(o, "hoverProvider", true);
    put_words(put_object(o, "completionProvider"), "triggerCharacters", "\" |");
    put_words(put_object(o, "codeActionProvider"), "codeActionKinds", "quickfix " FIX_ALL_KIND);
    put_words(put_object(o, "executeCommandProvider"), "commands", ACK_COMMAND);
    Object folders = put_object(put_object(o, "workspace"), "workspaceFolders");
    put_flag(folders, "supported", true);
    put_flag(folders, "changeNotifications", true);
}

static Value *initialize(LspExchange *x)
{
    const Value *params = x->call.params;
    if (!value_is(params, VALUE_MAP))
        return lsp_invalid_params(x, "an object");
    Strs folders = listed_folders(x->arena, value_get(params, "workspaceFolders"));
    if (!folders.len)
        add_folder_at(x->arena, value_get_text(params, "rootUri"), &folders);
    set_folders(x->server, folders);
    x->server->unit = agree_on_unit(value_get(params, "capabilities.general.positionEncodings"));
    x->server->phase = LSP_SERVING;

    Object result = object(x->arena);
    describe_capabilities(put_object(result, "capabilities"), x->server->unit);
    Object info = put_object(result, "serverInfo");
    put_text(info, "name", S("loadout"));
    put_text(info, "version", S(LOADOUT_VERSION));
    return rpc_result(x->arena, x->call.id, result.map);
}

static Value *shut_down(LspExchange *x)
{
    x->server->phase = LSP_SHUT_DOWN;
    return rpc_result(x->arena, x->call.id, value_null(x->arena));
}

typedef struct {
    const char *name;
    Value *(*request)(LspExchange *x);
    const char *(*notification)(LspExchange *x);
} Method;

static const Method METHODS[] = {
    {.name = "shutdown", .request = shut_down},
    {.name = "textDocument/codeAction", .request = lsp_code_actions},
    {.name = "textDocument/completion", .request = lsp_completion},
    {.name = "textDocument/hover", .request = lsp_hover},
    {.name = "workspace/executeCommand", .request = lsp_execute_command},
    {.name = "textDocument/didOpen", .notification = lsp_did_open},
    {.name = "textDocument/didChange", .notification = lsp_did_change},
    {.name = "textDocument/didClose", .notification = lsp_did_close},
    {.name = "textDocument/didSave", .notification = lsp_did_change_disk},
    {.name = "workspace/didChangeWatchedFiles", .notification = lsp_did_change_disk},
    {.name = "workspace/didChangeWorkspaceFolders", .notification = did_change_folders},
    {0},
};

// The last row if there is none.
static const Method *find_method(Str name)
{
    const Method *method = METHODS;
    while (method->name && !str_is(name, method->name))
        method++;
    return method;
}

static Value *answer_request(LspExchange *x)
{
    bool is_initialize = str_is(x->call.method, "initialize");
    if (x->server->phase == LSP_STARTING && is_initialize)
        return initialize(x);
    if (x->server->phase == LSP_STARTING)
        return rpc_error(x->arena, x->call.id, NOT_INITIALIZED,
                         S("The first request must be initialize"));
    if (x->server->phase == LSP_SHUT_DOWN)
        return rpc_error(x->arena, x->call.id, RPC_INVALID_REQUEST,
                         S("Invalid Request: only exit may follow shutdown"));
    if (is_initialize)
        return rpc_error(x->arena, x->call.id, RPC_INVALID_REQUEST,
                         S("Invalid Request: initialize has been sent before"));
    // A reply may refer to the diagnostics of the text as it is now.
    lsp_publish_edited(x->server);
    const Method *method = find_method(x->call.method);
    if (!method->request)
        return rpc_unknown_method(x->arena, x->call.id, x->call.method);
    return method->request(x);
}

static void take_notification(LspExchange *x)
{
    enum { LOG_ERROR = 1 };
    if (str_is(x->call.method, "exit"))
        x->server->has_ended = true;
    const Method *method = find_method(x->call.method);
    if (x->server->phase != LSP_SERVING || !method->notification)
        return;
    const char *expected = method->notification(x);
    if (!expected)
        return;
    Object params = object(x->arena);
    put_count(params, "type", LOG_ERROR);
    put_text(params, "message",
             fmt(x->arena, "{} was ignored: expected {}", method->name, expected));
    lsp_send(x, rpc_notification(x->arena, "window/logMessage", params.map));
}

// Refusing a response could start an endless exchange of refusals.
static bool is_response(const Value *message)
{
    return !value_get(message, "method") &&
           (value_get(message, "result") || value_get(message, "error"));
}

void lsp_answer(LspExchange *x, Str body)
{
    const Value *message = NULL;
    Value *refusal = rpc_parse(x->arena, body, "message", &message);
    if (is_response(message))
        return;
    if (!refusal)
        refusal = rpc_read_call(x->arena, message, &x->call);
    if (refusal)
        lsp_send(x, refusal);
    else if (x->call.id)
        lsp_send(x, answer_request(x));
    else
        take_notification(x);
}
