// `loadout lsp`: the Language Server Protocol on standard input and output, in front of
// ops/open_file.h. server.c reads messages and decides when to check, protocol.c answers each, and
// the other files turn one kind of result into the protocol's JSON.
#pragma once

#include "base/mirror.h"
#include "base/workbench.h"
#include "lsp/frames.h"
#include "lsp/positions.h"
#include "ops/open_file.h"
#include "rpc/message.h"

#define ACK_COMMAND "loadout.ack"
#define FIX_ALL_KIND "source.fixAll.loadout"
#define REQUEST_FAILED "-32803"

// A file that is open in the editor.
typedef struct Buffer {
    Arena arena; // Of this version
    Str uri;
    Str path; // As the editor names it
    Str real_path;
    Str text;
    Str version;                                                // A whole number, or empty
    enum { BUFFER_CURRENT, BUFFER_STALE, BUFFER_EDITED } state; // Of its diagnostics
    uint64_t published; // A hash of the last ones; 0 for none
    struct Buffer *next;
} Buffer;

typedef struct {
    const Context *context;
    bool (*send)(void *state, Str bytes); // False if the client no longer reads
    void *send_state;

    enum { LSP_STARTING, LSP_SERVING, LSP_SHUT_DOWN } phase;
    bool has_ended;
    PositionUnit unit;
    Arena folder_arena;
    Strs folders; // Of the workspace; real
    Buffer *buffers;
    Mirror *mirror;
    Workbench workbench;    // For checking an edit
    int64_t looked_at_disk; // When, as Context.now
    bool has_shown_error;   // The user knows that something keeps files from being checked
} LspServer;

// One message's work.
typedef struct {
    Arena *arena;
    LspServer *server;
    Context context; // Reads through the mirror
    RpcCall call;
} LspExchange;

// server.c

// Returns the exit code.
int lsp_serve(const Context *context);
LspServer lsp_server_new(const Context *context, bool (*send)(void *state, Str bytes), void *state);
void lsp_server_free(LspServer *server);
LspExchange lsp_exchange(Arena *arena, LspServer *server);
void lsp_send(const LspExchange *x, const Value *message);
// Answers each whole message in `input`.
void lsp_read_input(LspServer *server, FrameReader *reader, Buf *input);

// protocol.c

void lsp_answer(LspExchange *x, Str body);
Value *lsp_invalid_params(const LspExchange *x, const char *expected);

// buffers.c. The notifications return what they expected if they are malformed, or else NULL.

const char *lsp_did_open(LspExchange *x);
const char *lsp_did_change(LspExchange *x);
const char *lsp_did_close(LspExchange *x);
const char *lsp_did_change_disk(LspExchange *x);
Buffer *lsp_find_buffer(LspServer *server, Str uri);
// The one that the call's `textDocument` names, if it is open.
Buffer *lsp_named_buffer(const LspExchange *x);
OpenFile lsp_open_file(const LspExchange *x, const Buffer *buffer);
// Empty unless it is the URI of a file.
Str lsp_uri_path(Arena *arena, Str uri);
// As the editor names the file, if it is open there.
Str lsp_path_uri(const LspExchange *x, Str path);
void lsp_look_at_disk(LspExchange *x);
void lsp_mark_all_stale(LspServer *server);

// diagnostics.c

void lsp_publish(const LspExchange *x, Buffer *buffer);
void lsp_publish_edited(LspServer *server);
void lsp_withdraw(const LspExchange *x, const Buffer *buffer);
Value *lsp_diagnostic(const LspExchange *x, const FileReport *report, PlacedFinding placed);
// For the editor to show on one line.
Str lsp_plain_line(Arena *arena, Str text);

// actions.c and help.c. Each returns the reply.

Value *lsp_code_actions(LspExchange *x);
Value *lsp_execute_command(LspExchange *x);
Value *lsp_hover(LspExchange *x);
Value *lsp_completion(LspExchange *x);
