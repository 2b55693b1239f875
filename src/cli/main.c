// The command line front: parses the arguments, runs one operation, and prints its result. Reports
// go to stdout or to --output, and all else to stderr.
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "base/write.h"
#include "cli/arguments.h"
#include "cli/confirm.h"
#include "cli/review.h"
#include "cli/shell_work.h"
#include "cli/terminal.h"
#include "lsp/server.h"
#include "mcp/server.h"

#include <errno.h>

static int print_output(const Context *context, Str output, int exit_code)
{
    if (print_text(stdout, output) || errno == EPIPE)
        return exit_code;
    Error error = system_error(context->arena);
    print_diagnostic(context,
                     fmt(context->arena, "cannot write to standard output: {}", error.cause));
    return EXIT_FAILED;
}

static int save_output(const Context *context, const Result *result, Str file, Str output)
{
    Arena *arena = context->arena;
    Str path = path_join(arena, context->cwd, file);
    Error error = {
        .cause = S("a report never replaces a ledger, a lockfile, a policy or git's own files")};
    if (!is_protected_output(arena, path))
        error = file_deliver(arena, path, output);
    if (failed(error)) {
        print_diagnostic(context, fmt(arena, "cannot write {}: {}", file, error.cause));
        return EXIT_FAILED;
    }
    print_diagnostic(context,
                     fmt(arena, "wrote {}: {}", file, render_tally(arena, result_report(result))));
    return result->exit_code;
}

static Result run_with_progress(Context *context, const Invocation *invocation)
{
    ProgressLine line = {0};
    // A team shares these reports, so they do not depend on whose machine wrote them.
    if (str_in(request_format(&invocation->request), "sarif github markdown"))
        context->arena->quoting = QUOTING_SH;
    context->progress =
        progress_start(context, &line, str_is(request_format(&invocation->request), "text"));
    Result result = run_operation(invocation->operation, context, &invocation->request);
    progress_clear(&line);
    context->progress = (Progress){0};
    return result;
}

static int present(const Context *context, Result *result, const Invocation *invocation)
{
    const Request *request = &invocation->request;
    const char *prefix = invocation->operation->error_prefix;
    if (result->kind == RESULT_REVIEW && !result->error.len)
        review_findings(context, request, result);
    FOR_EACH (notice, result->notices)
        print_diagnostic(context, notice);
    if (awaits_answer(result) && !request->json && person_is_present(context)) {
        result->notices = (Strs){0};
        Keyboard *keyboard = keyboard_open(context->arena);
        confirm_change(context, keyboard, result);
        keyboard_close(keyboard);
        FOR_EACH (notice, result->notices)
            print_diagnostic(context, notice);
    }
    if (result->error.len && prefix)
        print_text(stderr,
                   render_line(context->arena, fmt(context->arena, "{}{}", prefix, result->error)));
    else if (result->error.len)
        print_diagnostic(context, result->error);
    if (result->kind == RESULT_REVIEW || !result->answer)
        return result->exit_code;
    Str format = request_format(request);
    bool to_file = request->output.len && !str_is(request->output, "-");
    Str output = render(context->arena, result, format,
                        to_file ? (Look){0} : terminal_look(context, stdout));
    // These two formats have room for nothing but findings.
    if (result_report(result) && str_in(format, "json github")) {
        Strs caveats = render_caveats(context->arena, result_report(result));
        FOR_EACH (caveat, caveats)
            print_diagnostic(context, caveat);
    }
    if (to_file)
        return save_output(context, result, request->output, output);
    return print_output(context, output, result->exit_code);
}

static int run(Context *context, const Invocation *invocation)
{
    Arena *arena = context->arena;
    const Operation *operation = invocation->operation;
    if (invocation->error.len) {
        print_diagnostic(context, invocation->error);
        if (operation)
            print_text(stderr, fmt(arena, "Try 'loadout {} --help'.\n", operation->name));
        else
            print_text(stderr, S("Try 'loadout --help'.\n"));
        return EXIT_USAGE;
    }
    if (invocation->wants_version)
        return print_output(context, S("loadout " LOADOUT_VERSION "\n"), EXIT_OK);
    if (invocation->wants_help)
        return print_output(
            context,
            render_help(arena, operation, invocation->request.all, terminal_look(context, stdout)),
            EXIT_OK);

    if (operation->needs_terminal && !person_is_present(context)) {
        print_diagnostic(
            context,
            S("review needs a person at a terminal; use 'loadout scan' and 'loadout ack' instead"));
        return EXIT_FAILED;
    }
    Result result = run_with_progress(context, invocation);
    if (result.kind == RESULT_SERVE_EDITOR)
        return lsp_serve(context);
    if (result.kind == RESULT_SERVE && !result.error.len) {
        mcp_serve(&(McpServer){
            .context = context, .allowed = *result.permissions, .log = print_diagnostic});
        return EXIT_OK;
    }
    return present(context, &result, invocation);
}

int main(int argc, char **argv, char **variables)
{
    Arena arena = {0};
    Startup startup = program_start(&arena, argc, argv, variables);
    Context context = context_gather(&arena, startup.variables);
    Strs words = ON_WINDOWS ? with_home_filled_in(&context, startup.arguments) : startup.arguments;
    // Some MCP clients start the bare program.
    if (!words.len && input_is_pipe()) {
        print_text(
            stderr,
            S("loadout: no subcommand and stdin is a pipe; serving MCP (same as 'loadout mcp')\n"));
        PUSH(&arena, words, S("mcp"));
    }
    Invocation invocation = parse_arguments(&arena, words);
    if (ON_WINDOWS && invocation.operation &&
        str_has(str(invocation.operation->arguments), "PATH..."))
        invocation.request.arguments =
            with_wildcards_matched(&context, invocation.request.arguments);
    int exit_code = run(&context, &invocation);
    arena_free(&arena);
    return exit_code;
}
