// libFuzzer targets, one for each reader; $FUZZ_TARGET chooses. Besides the sanitizers' checks, a
// target aborts when a property that must hold for every input does not.
#include "base/base64.h"
#include "base/utf8.h"
#include "check/orders.h"
#include "compat/drskill/canonical_yaml.h"
#include "compat/drskill/content_hash.h"
#include "format/archive.h"
#include "format/challenge.h"
#include "format/cursor.h"
#include "format/editor.h"
#include "format/env_file.h"
#include "format/file_names.h"
#include "format/limits.h"
#include "format/markdown.h"
#include "format/redirect.h"
#include "format/stream.h"
#include "format/text.h"
#include "format/tokens.h"
#include "format/toml.h"
#include "install/foreign.h"
#include "install/local_edits.h"
#include "install/origin.h"
#include "install/source_archive.h"
#include "lsp/server.h"
#include "mcp/server.h"
#include "model/permission.h"
#include "remote/stderr_cause.h"
#include "render/page.h"
#include "resolve/command_line.h"
#include "resolve/grants.h"
#include "resolve/reference_text.h"
#include "secret/secret.h"
#include "threat/encoded.h"
#include "threat/unmask.h"
#include "threat/wraps.h"
#include "usage/traces.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef void FuzzTarget(Arena *arena, Str input);

static void require(bool property)
{
    if (!property)
        abort();
}

static void frontmatter(Arena *arena, Str input)
{
    Document document = document_parse(arena, input);
    require(utf8_valid_prefix(document.text) == document.text.len);
    require(document_content_hash(arena, &document).len == strlen("sha256:") + 64);
}

static void canonical(Arena *arena, Str input)
{
    Yaml yaml = yaml_parse(arena, text_normalize(arena, input), 1);
    Buf out = buf_new(arena);
    if (value_is(yaml.root, VALUE_MAP) && !yaml.exotic && canonical_yaml(&out, yaml.root))
        require(utf8_valid_prefix(buf_str(&out)) == out.len);
}

static void json(Arena *arena, Str input)
{
    const Value *root = json_parse(arena, input).root;
    if (!root)
        return;
    Str text = json_text(arena, root, JSON_COMPACT);
    require(json_parse(arena, text).root);
    require(root->kind != VALUE_MAP || skim_is_whole(skim(text)));
}

static void toml(Arena *arena, Str input)
{
    Error error = {0};
    const Value *root = toml_parse(arena, input, &error);
    require(!root == failed(error));
}

// Each byte picks an entry one level down, and the last says what is done to it.
static void request_edit(Arena *arena, Editor *editor, Str choices)
{
    const Value *value = editor_root(editor);
    KeyPath path = {0};
    for (; choices.len > 1 && (value->members.len || value->items.len);
         choices = str_skip(choices, 1)) {
        size_t index = (unsigned char)choices.ptr[0] % (value->members.len + value->items.len);
        bool is_map = value->kind == VALUE_MAP;
        PUSH(arena, path, is_map ? fmt_str(value->members.at[index].key) : fmt_count(index));
        value = is_map ? value->members.at[index].value : value->items.at[index];
    }
    const Value *fresh = json_parse(arena, S("{\"k\": [\"a: b\", 1]}")).root;
    switch ((unsigned char)str_at(choices, 0) % 5) {
    case 0:
        editor_remove(editor, path);
        break;
    case 1:
        editor_rename(editor, path, S("new name"));
        break;
    case 2:
        editor_append(editor, path, fresh);
        break;
    case 3:
        editor_set(editor, path, fresh);
        break;
    default:
        PUSH(arena, path, fmt_str(S("new")));
        editor_set(editor, path, fresh);
    }
}

// Splices that are handed out unchecked must be the ones that pass the check.
static void edits(Arena *arena, Str input)
{
    Str requests = str_cut(&input, '\n');
    for (EditorSyntax syntax = EDITOR_JSON; syntax <= EDITOR_FRONTMATTER; syntax++) {
        Editor *editor = editor_open(arena, input, syntax);
        if (!editor_root(editor))
            continue;
        Splices splices;
        FOR_EACH_FIELD (choices, str_take(requests, 24), ' ')
            request_edit(arena, editor, choices);
        if (failed(editor_splices(editor, &splices)))
            continue;
        Str checked = {0};
        FOR_EACH_FIELD (choices, str_take(requests, 24), ' ')
            request_edit(arena, editor, choices);
        require(!failed(editor_apply(editor, &checked)));
        require(str_eq(checked, splices_apply(arena, input, splices)));
    }
}

static void markdown(Arena *arena, Str input)
{
    Str text = text_normalize(arena, input);
    MarkdownParts parts = markdown_parse(arena, text);
    FOR_EACH (part, parts)
        require(part.span.start <= part.span.end && part.span.end <= text.len);
    Document document = document_parse(arena, input);
    References found = find_references(arena, &document, true);
    References meant = confirm_references(arena, &document, found);
    FOR_EACH (reference, meant) {
        require(reference.span.end <= document.text.len);
        require(reference.line == text_line_at(document.text, reference.span.start));
        (void)is_placeholder(reference.target);
    }
    Orders orders = read_orders(arena, &document, true);
    FOR_EACH (order, orders)
        require(!orders_conflict(&order, &order));
}

static void tokens(Arena *arena, Str input)
{
    (void)arena;
    size_t count = count_tokens(input);
    require(count <= input.len && !count == !input.len);
    require(count_tokens_over(input, input.len / 4) == (count > input.len / 4 ? count : 0));
}

static Scanner *lasting_scanner(void)
{
    static Arena lasting;
    static Scanner *scanner;
    if (!scanner)
        scanner = scanner_new(&lasting);
    return scanner;
}

static void rules(Arena *arena, Str input)
{
    Scanner *scanner = lasting_scanner();
    Str text = text_normalize(arena, input);
    static const TextKind kinds[] = {IN_PROSE | IN_TOOL, IN_SCRIPT, IN_COMMAND};
    Scan scan = scan_text(arena, scanner, text, kinds[input.len % COUNT_OF(kinds)], 0);
    FOR_EACH (hit, scan.hits)
        require(hit.start <= hit.end && hit.end <= hit.text.len);
    require(utf8_is_showable(escaped(arena, mask_command_line(arena, input))));
    add_argument_secret_forms(arena, S("--token"), input, &(Strs){0});
}

static void traces(Arena *arena, Str input)
{
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++) {
        Arena scratch = {0};
        Trace t = {arena,
                   &scratch,
                   *reader,
                   .time = 1,
                   .query.written = buf_new(arena),
                   .reasoning.written = buf_new(arena)};
        size_t number = 0;
        FOR_EACH_FIELD (line, input, '\n')
            trace_read(&t, skim(str_copy(arena, line)), ++number);
        FOR_EACH (use, t.uses)
            require(use->name.len && use->time > 0);
    }
}

static size_t count_events(Arena *arena, Str input, size_t piece)
{
    EventReader reader = event_reader_new(arena);
    Buf bytes = buf_new(arena);
    size_t events = 0;
    for (; input.len; input = str_skip(input, piece))
        for (buf_add(&bytes, str_take(input, piece)); stream_next_event(&reader, &bytes);)
            events += 1 + reader.data.len;
    return events;
}

static void sse(Arena *arena, Str input)
{
    require(count_events(arena, input, SIZE_MAX) == count_events(arena, input, 1 + input.len % 7));
}

// It runs in an empty folder, which is its workspace.
static void json_rpc(Arena *arena, Str input)
{
    Context context = context_gather(arena, (char *[]){"LOADOUT_THREADS=1", NULL});
    McpServer server = {&context, {context.cwd}};
    FOR_EACH_FIELD (line, input, '\n') {
        Str reply = mcp_answer_line(arena, &server, line);
        require(!reply.len || (json_parse(arena, reply).root && !str_has(reply, "\n")));
    }
}

// Each body, or "!" for a fault, when the bytes arrive in pieces of that size.
static Strs frames_of(Arena *arena, Str input, size_t piece)
{
    Strs bodies = {0};
    Buf bytes = buf_new(arena);
    FrameReader reader = {0};
    for (; input.len; input = str_skip(input, piece)) {
        buf_add(&bytes, str_take(input, piece));
        for (Frame frame; frame_next(&reader, &bytes, &frame);)
            PUSH(arena, bodies, frame.fault ? S("!") : str_copy(arena, frame.body));
    }
    return bodies;
}

static void lsp_frames(Arena *arena, Str input)
{
    Strs whole = frames_of(arena, input, input.len);
    Strs pieced = frames_of(arena, input, 1 + input.len % 7);
    require(whole.len == pieced.len);
    FOR_EACH (body, whole)
        require(str_eq(body, pieced.at[body_index]));
}

static bool check_sent_frame(void *arena, Str bytes)
{
    Strs bodies = frames_of(arena, bytes, bytes.len);
    require(bodies.len == 1 && json_parse(arena, bodies.at[0]).root);
    return true;
}

// Whatever file a message names, it is given one in the working folder.
static Str in_working_folder(const Context *context, const Value *message)
{
    static const char *const files[] = {".claude/skills/a/SKILL.md", ".claude/settings.json",
                                        ".codex/config.toml", ".mcp.json"};
    Arena *arena = context->arena;
    size_t choice = value_get_text(message, "params.textDocument.uri").len % COUNT_OF(files);
    Object named = object(arena);
    put_text(put_object(put_object(named, "params"), "textDocument"), "uri",
             fmt(arena, "file://{}/{}", context->cwd, files[choice]));
    return json_text(arena, value_merge(arena, message, named.map), JSON_COMPACT);
}

// One message a line. Those about the workspace are left out, since they write or look elsewhere.
static void lsp_session(Arena *arena, Str input)
{
    Context context = context_gather(arena, (char *[]){NULL});
    context.home = context.system_root = context.cwd;
    LspServer server = lsp_server_new(&context, check_sent_frame, arena);
    server.phase = LSP_SERVING;
    server.unit = (PositionUnit)(input.len % 3);
    PUSH(arena, server.folders, context.cwd);
    FOR_EACH_FIELD (line, input, '\n') {
        const Value *message = json_parse_nested(arena, line, MAX_MESSAGE_NESTING).root;
        LspExchange exchange = lsp_exchange(arena, &server);
        if (!str_starts(value_get_text(message, "method"), "workspace/"))
            lsp_answer(&exchange, message ? in_working_folder(&context, message) : line);
    }
    lsp_server_free(&server);
}

static void cursors(Arena *arena, Str input)
{
    size_t offset = input.len - input.len / 8;
    for (CursorSyntax syntax = 0; syntax <= CURSOR_IN_FRONTMATTER; syntax++) {
        Span word = cursor_at(arena, input, offset, syntax).word;
        require(word.start <= offset && offset <= word.end && word.end <= input.len);
    }
    for (PositionUnit unit = 0; unit <= UNIT_UTF32; unit++) {
        size_t start = position_offset(input, position_at(input, offset, unit), unit);
        require(start <= input.len &&
                position_offset(input, position_at(input, start, unit), unit) == start);
    }
}

static void archives(Arena *arena, Str input)
{
    SourceArchive source;
    if (!failed(source_archive_open(arena, input, false, &source))) {
        Tree read = source_archive_read(arena, &source, source.overlay.folder, (TreeOptions){0});
        FOR_EACH (file, read.files)
            require(failed(read.error) || !path_fault(file.path));
    }
    Tree tree = archive_unpack(arena, input);
    if (failed(tree.error))
        return;
    FOR_EACH (file, tree.files)
        require(file.kind == TREE_FILE && file.path.len && file.path.ptr[0] != '/' &&
                !str_has(fmt(arena, "/{}/", file.path), "/../"));
    Str bytes = {0};
    if (tree.files.len && !failed(archive_pack(arena, &tree, &bytes)))
        require(str_eq(archive_unpack(arena, bytes).hash, tree.hash));
}

// Each reading is valid text, and leads back into its source. So do hits, plain and in base64.
static void disguises(Arena *arena, Str input)
{
    Str text = text_normalize(arena, input);
    Reading readings[] = {unmask(arena, text), unwrap(arena, text, (Span){.end = text.len})};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        Str read = buf_str(&readings[i].text);
        require(utf8_valid_prefix(read) == read.len);
        for (size_t at = 0; at < read.len; at++)
            require(reading_to_source(&readings[i], at) <= text.len);
    }
    require(str_eq(base64_decode(arena, to_base64(arena, input)), input));
    Str both = fmt(arena, "{}\n\n{}", text, to_base64(arena, input));
    Scan scan = scan_text(arena, lasting_scanner(), both, IN_PROSE, 0);
    FOR_EACH (hit, scan.hits)
        require(hit.start <= hit.end && hit.end <= hit.text.len && hit.line &&
                hit.line <= str_count(both, '\n') + 1);
}

static void bundles(Arena *arena, Str input)
{
    Scan scan = scan_file_content(arena, lasting_scanner(), input, CONTENT_ARCHIVE);
    FOR_EACH (hit, scan.hits)
        require(hit.origin.len && hit.start <= hit.end && hit.end <= hit.text.len);
}

// Git must never take a source for an option, and the lockfile must be able to name it again.
static void sources(Arena *arena, Str input)
{
    Context context = context_gather(arena, (char *[]){NULL});
    Overlay overlay = {.boundary = &(Boundary){context.cwd}};
    context.overlay = &overlay;
    Project *project = project_open(&context, (ProjectScope){.start = context.cwd});
    const InstallScope *scope = scope_new(&context, project, LEVEL_PROJECT);
    Origin origin;
    Origin again;
    if (failed(origin_parse(scope, input, S(""), scope->root, &origin)) || !origin_is_git(&origin))
        return;
    require(is_git_address(origin.address) && (!origin.ref.len || is_valid_ref(origin.ref)));
    require(!failed(origin_parse_canonical(scope, origin.canonical, origin.ref, &again)));
    require(str_eq(again.canonical, origin.canonical));
}

// A lockfile's edits never put a file outside the skill, and can be recorded again.
static void local_edits(Arena *arena, Str input)
{
    Tree upstream = {0};
    PUSH(arena, upstream.files, (TreeFile){.path = S("SKILL.md"), .bytes = S("a\nb\r\nc")});
    tree_seal(arena, &upstream);
    Tree edited = local_edits_apply(arena, upstream, json_parse(arena, input).root);
    FOR_EACH (file, edited.files)
        require(!str_starts(file.path, "/") && !str_has(fmt(arena, "/{}/", file.path), "/../"));
    const Value *edits = NULL;
    if (!failed(edited.error) && !failed(local_edits_record(arena, &upstream, &edited, &edits)))
        require(str_eq(local_edits_apply(arena, upstream, edits).hash, edited.hash));
}

// Another installer's lockfile leads nowhere but to a skill's folder and into a repository, and
// still holds the entry once its hash is set.
static void foreign_locks(Arena *arena, Str input)
{
    Context context = context_gather(arena, (char *[]){NULL});
    Overlay overlay = {.boundary = &(Boundary){context.cwd}};
    context.overlay = &overlay;
    Project *project = project_open(&context, (ProjectScope){.start = context.cwd});
    const InstallScope *scope = scope_new(&context, project, LEVEL_PROJECT);
    Str path = inventory_foreign_lock_path(scope);
    ForeignLock lock = foreign_lock_parse(arena, path, input);
    FOR_EACH (item, lock.entries.items) {
        ForeignEntry entry = *(const ForeignEntry *)item.value;
        require(entry.name.len && !str_any(entry.name, "/\\") && !str_starts(entry.name, "."));
        Origin origin;
        if (!failed(foreign_origin(scope, &entry, &origin)) && origin_is_git(&origin))
            require(is_git_address(origin.address) &&
                    !str_has(fmt(arena, "/{}/", origin.subpath), "/../"));
        Str text = input;
        entry.hash = S("00");
        if (item_index || failed(foreign_lock_set(&context, &text, &entry)))
            continue;
        ForeignLock again = foreign_lock_parse(arena, path, text);
        const ForeignEntry *written = map_get(&again.entries, entry.key);
        require(written && str_eq(written->hash, entry.hash));
    }
}

static void commands(Arena *arena, Str input)
{
    const Shell shell = {.folder = S("/p"), .home = S("/h"), .git_root = S("/p")};
    Scripts scripts = command_line_scripts(arena, input, &shell);
    FOR_EACH (script, scripts)
        require(str_starts(script.path, "/") && !str_has(script.path, "/../"));
    scripts = program_scripts(arena, S("env"), strs_split(arena, input, ' '), &shell);
    FOR_EACH (script, scripts)
        require(str_starts(script.path, "/"));
}

static void permissions(Arena *arena, Str input)
{
    PermissionRule rule = permission_rule_parse(input);
    PermissionRule again = permission_rule_parse(permission_rule_text(arena, rule));
    require(again.form != RULE_UNCLOSED && str_eq(again.tool, rule.tool));
    require(rule.form != RULE_SCOPED || str_eq(permission_rule_text(arena, rule), input));
}

static void command_rules(Arena *arena, Str input)
{
    CommandRules found = read_command_rules(arena, input);
    FOR_EACH (rule, found)
        require(rule.text.len && rule.line >= 1 && rule.line <= str_count(input, '\n') + 1);
}

// The input is read as every agent's settings. No grants are wider than themselves.
static void grants(Arena *arena, Str input)
{
    const Value *root = json_parse(arena, input).root;
    if (!root)
        return;
    Context context = context_gather(arena, (char *[]){NULL});
    Overlay overlay = {.boundary = &(Boundary){context.cwd}};
    context.overlay = &overlay;
    Project *project = project_open(&context, (ProjectScope){.start = context.cwd});
    ResolveOptions options = {.project = project, .root = context.cwd, .without_home = true};
    Disk *disk = disk_new(&context, &options);
    Collector c = {.arena = arena, .disk = disk, .loadout = disk->loadout, .overlay = &overlay};
    GrantSource source = {.path = path_join(arena, context.cwd, S("a")), .folder = context.cwd};
    FOR_ROWS (file, GRANT_FILES, harness) {
        source.harness = harness_find(str(file->harness));
        add_setting_grants(&c, &source, root, file->keys);
    }
    if (c.scanner)
        scanner_free(c.scanner);
    require(!grant_widenings(arena, c.loadout->grants, c.loadout->grants).len);
}

// Any text that is quoted as another parameter's value stays inside it.
static void challenges(Arena *arena, Str input)
{
    Challenge challenge = challenge_parse(arena, input);
    require(challenge.resource_metadata.len + challenge.scope.len + challenge.error.len <=
            input.len);
    Str quoted = str_replace(arena, str_replace(arena, input, "\\", S("\\\\")), "\"", S("\\\""));
    challenge =
        challenge_parse(arena, fmt(arena, "Bearer realm=\"{}\", scope=\"{}\"", quoted, quoted));
    require(str_eq(challenge.scope, input) && !challenge.resource_metadata.len &&
            !challenge.error.len);
}

// What is read from a request can be written as a form, and pasted back unchanged.
static void redirects(Arena *arena, Str input)
{
    Redirect read = redirect_of_request(arena, input);
    Buf form = buf_new(arena);
    form_add(&form, "code", read.code);
    form_add(&form, "state", read.state);
    form_add(&form, "error_description", input);
    Redirect again = redirect_of_address(arena, fmt(arena, "http://localhost/?{}", buf_str(&form)));
    require(str_eq(again.code, read.code) && str_eq(again.state, read.state));
    require(str_eq(again.error_description, input) && !again.has_issuer && !again.error.len);
    require(redirect_of_address(arena, input).code.len <= input.len);
}

// Quotes keep any plain line as it is.
static void env_files(Arena *arena, Str input)
{
    Map variables = env_file_parse(arena, input);
    FOR_EACH (variable, variables.items)
        require(variable.key.len && !str_has(*(const Str *)variable.value, "\n"));
    if (!str_all(input, ALNUM " #'\"=$"))
        return;
    variables = env_file_parse(arena, fmt(arena, "export A='{}'", input));
    require(variables.items.len == 1 && str_eq(*(const Str *)variables.items.at[0].value, input));
}

// Only what the program said is quoted.
static void last_words(Arena *arena, Str input)
{
    Strs lines = stderr_cause(arena, input);
    require(lines.len <= 3);
    FOR_EACH (line, lines)
        require(line.len && str_find(input, line) != NOT_FOUND);
}

static FuzzTarget *chosen_target(void)
{
    static const struct {
        const char *name;
        FuzzTarget *target;
    } targets[] = {{"frontmatter", frontmatter},
                   {"canonical-yaml", canonical},
                   {"json", json},
                   {"toml", toml},
                   {"editor", edits},
                   {"markdown", markdown},
                   {"tokens", tokens},
                   {"rules", rules},
                   {"traces", traces},
                   {"sse", sse},
                   {"challenges", challenges},
                   {"redirects", redirects},
                   {"env-files", env_files},
                   {"last-words", last_words},
                   {"json-rpc", json_rpc},
                   {"lsp-frames", lsp_frames},
                   {"lsp-session", lsp_session},
                   {"cursors", cursors},
                   {"archives", archives},
                   {"disguises", disguises},
                   {"bundles", bundles},
                   {"commands", commands},
                   {"permissions", permissions},
                   {"command-rules", command_rules},
                   {"grants", grants},
                   {"local-edits", local_edits},
                   {"foreign-locks", foreign_locks},
                   {"sources", sources}};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (str_is(str(getenv("FUZZ_TARGET")), targets[i].name))
            return targets[i].target;
    (void)fputs("FUZZ_TARGET names no target\n", stderr);
    _exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    chosen_target()(&arena, (Str){(const char *)data, size});
    arena_free(&arena);
    return 0;
}
