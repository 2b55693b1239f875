// The server's loop. Messages come first, so a burst of keystrokes is checked once. Then the edited
// buffers are checked, and in a pause the others, whose findings may depend on them. Not every
// editor reports changes on disk, and none does for the home folder, so the server looks itself.
#include "lsp/server.h"

#include "base/console.h"

enum { PAUSE_MS = 100, DISK_INTERVAL_MS = 1000, WORKBENCH_BYTES = 16 * MIB };

LspServer lsp_server_new(const Context *context, bool (*send)(void *state, Str bytes), void *state)
{
    return (LspServer){.context = context,
                       .send = send,
                       .send_state = state,
                       .mirror = mirror_new(),
                       .workbench = workbench_new(context->arena, WORKBENCH_BYTES)};
}

void lsp_server_free(LspServer *server)
{
    while (server->buffers) {
        Arena arena = server->buffers->arena;
        server->buffers = server->buffers->next;
        arena_free(&arena);
    }
    mirror_free(server->mirror);
    arena_free(&server->folder_arena);
}

LspExchange lsp_exchange(Arena *arena, LspServer *server)
{
    LspExchange x = {.arena = arena, .server = server, .context = *server->context};
    context_use_arena(&x.context, arena);
    x.context.overlay = mirror_overlay(server->mirror);
    x.context.threads = 1;
    context_update_clock(&x.context);
    return x;
}

void lsp_send(const LspExchange *x, const Value *message)
{
    Str body = json_text(x->arena, message, JSON_COMPACT);
    Str frame = fmt(x->arena, "Content-Length: {}\r\n\r\n{}", body.len, body);
    if (!x->server->send(x->server->send_state, frame))
        x->server->has_ended = true;
}

void lsp_read_input(LspServer *server, FrameReader *reader, Buf *input)
{
    for (Frame frame; !server->has_ended && frame_next(reader, input, &frame);) {
        Arena arena = {0};
        LspExchange x = lsp_exchange(&arena, server);
        if (frame.fault)
            lsp_send(&x, rpc_error(&arena, NULL, RPC_PARSE_ERROR,
                                   fmt(&arena, "Parse error: {}", frame.fault)));
        else
            lsp_answer(&x, frame.body);
        arena_free(&arena);
    }
}

static Buffer *first_stale_buffer(const LspServer *server)
{
    Buffer *buffer = server->buffers;
    while (buffer && buffer->state == BUFFER_CURRENT)
        buffer = buffer->next;
    return buffer;
}

// Checks one stale buffer, or else looks at the disk.
static void do_idle_work(LspServer *server)
{
    Arena arena = {0};
    LspExchange x = lsp_exchange(&arena, server);
    Buffer *stale = first_stale_buffer(server);
    if (stale)
        lsp_publish(&x, stale);
    else
        lsp_look_at_disk(&x);
    arena_free(&arena);
}

static void work_until_input(LspServer *server)
{
    if (input_wait(0))
        return;
    lsp_publish_edited(server);
    if (input_wait(PAUSE_MS))
        return;
    while (server->buffers && !server->has_ended &&
           !input_wait(first_stale_buffer(server) ? 0 : DISK_INTERVAL_MS))
        do_idle_work(server);
}

static bool send_to_stdout(void *state, Str bytes)
{
    (void)state;
    return print_text(stdout, bytes);
}

int lsp_serve(const Context *context)
{
    LspServer server = lsp_server_new(context, send_to_stdout, NULL);
    Buf input = buf_new(context->arena);
    FrameReader reader = {0};
    while (!server.has_ended && input_read(&input)) {
        lsp_read_input(&server, &reader, &input);
        if (!server.has_ended && server.phase == LSP_SERVING)
            work_until_input(&server);
    }
    int exit_code = server.phase == LSP_SHUT_DOWN ? EXIT_OK : EXIT_FAILED;
    lsp_server_free(&server);
    return exit_code;
}
