// What installing from a marketplace would fetch, run or give away.
#include "check/edits.h"
#include "check/marketplace_entry.h"
#include "format/url.h"
#include "secret/secret.h"

static void judge_scheme(const MarketplaceEntry *e, const Value *url)
{
    if (!str_eq_nocase(url_parse(value_text(url)).scheme, S("http")))
        return;
    const Manifest *manifest = e->manifest;
    ENTRY_REPORT(e, .reason = S("insecure-url"),
                 .error = ERROR_AT(e->c, e->source->line, "the source is fetched over plain http"),
                 .fix =
                     edit_https_fix(e->c, S("Use https"), manifest->path, &manifest->config, url));
}

static void judge_git_pinning(const MarketplaceEntry *e)
{
    if (is_pinned_commit(value_get_text(e->source, "sha")))
        return;
    size_t line = e->source->line;
    Fix fix = fix_advice(S("Add the commit's 40 hex digits as 'sha'"));
    if (value_get_text(e->source, "ref").len)
        ENTRY_REPORT(e, .reason = S("ref-only"),
                     .error =
                         ERROR_AT(e->c, line, "the source is a branch or a tag, which can move"),
                     .fix = fix, .severity = SEVERITY_NOTE);
    else
        ENTRY_REPORT(e, .reason = S("unpinned"),
                     .error = ERROR_AT(
                         e->c, line, "the source is whatever its repository holds at install time"),
                     .fix = fix);
}

static void judge_pinning(const MarketplaceEntry *e)
{
    if (!e->type)
        return;
    Checker *c = e->c;
    size_t line = e->source->line;
    FOR_EACH_FIELD (key, S("url repo registry"), ' ')
        judge_scheme(e, value_key(e->source, key));
    if (e->type->kind == ENTRY_GIT)
        judge_git_pinning(e);
    if (e->type->kind == ENTRY_NPM && !str_any(value_get_text(e->source, "version"), DIGITS))
        ENTRY_REPORT(e, .reason = S("npm-unpinned"),
                     .error = ERROR_AT(c, line, "the source is the package's newest version"),
                     .fix = fix_advice(S("Give its number as 'version'")));
    if (e->type->kind == ENTRY_ARCHIVE && !value_get_text(e->source, "sha256").len)
        ENTRY_REPORT(e, .reason = S("archive-unpinned"),
                     .error = ERROR_AT(c, line, "the archive has no checksum"),
                     .fix = fix_advice(S("Add its 'sha256'")));
}

static void unpinned_source(Checker *c, const Manifest *manifest)
{
    marketplace_each_entry(c, manifest, judge_pinning);
}

static void report_command(const MarketplaceEntry *e, Str reason, const Value *command)
{
    if (!value_text(command).len)
        return;
    Str masked = mask_command_line(e->c->arena, command->text);
    ENTRY_REPORT(
        e, .reason = reason,
        .error = ERROR_AT(e->c, command->line, "a command runs on each user's machine: {}", masked),
        .fix = fix_advice(S("Read the command, and ack this if it is meant")));
}

static void judge_commands(const MarketplaceEntry *e)
{
    if (e->type && e->type->kind == ENTRY_COMMAND)
        report_command(e, S("command"), value_get(e->source, "command"));
    report_command(e, S("headers-helper"), value_get(e->value, "headersHelper"));
}

static void command_source(Checker *c, const Manifest *manifest)
{
    marketplace_each_entry(c, manifest, judge_commands);
}

static bool holds_credential(Arena *arena, const Value *value)
{
    if (value->kind == VALUE_STRING)
        return url_has_credential(value->text);
    return manifest_credentials(arena, value).len > 0;
}

static void judge_secrets(const MarketplaceEntry *e)
{
    Str advice = S("Remove it, and revoke it if the marketplace was ever shared");
    FOR_EACH_FIELD (key, S("source.url source.repo source.registry headers mcpServers"), ' ') {
        const Value *value = value_get(e->value, str_c(e->c->arena, key));
        if (value && holds_credential(e->c->arena, value))
            ENTRY_REPORT_ON(
                e, key, .reason = S("secret"),
                .error = ERROR_AT(e->c, value->line, "'{}' has a credential written out", key),
                .fix = fix_advice(advice));
    }
}

static void secret(Checker *c, const Manifest *manifest)
{
    marketplace_each_entry(c, manifest, judge_secrets);
}

static void judge_presence(const MarketplaceEntry *e)
{
    Checker *c = e->c;
    if (!e->folder.len || str_has(e->folder, "://"))
        return;
    if (manifest_probe(c->arena, e->manifest, e->folder).kind != FILE_FOLDER) {
        Error error = ERROR_AT(c, e->source->line,
                               "the source '{}' is not a folder in the marketplace", e->folder);
        ENTRY_REPORT_ON(e, e->source->text, .reason = S("missing"), .error = error,
                        .fix = fix_advice(S("Add the plugin's folder, or correct the path")));
        return;
    }
    FOR_EACH_FIELD (field, S("skills commands agents"), ' ') {
        Values paths = claude_pointer_paths(c->arena, e->value, field);
        FOR_EACH (path, paths) {
            Str from_root = fmt(c->arena, "{}/{}", e->folder, path->text);
            if (manifest_probe(c->arena, e->manifest, from_root).kind != FILE_MISSING)
                continue;
            Error error =
                ERROR_AT(c, path->line, "the path '{}' in '{}' does not exist", path->text, field);
            ENTRY_REPORT_ON(e, path->text, .reason = S("missing-component"), .error = error,
                            .fix =
                                fix_advice(S("Add it to the plugin, or take it out of the entry")));
        }
    }
}

static void entry_missing(Checker *c, const Manifest *manifest)
{
    marketplace_each_entry(c, manifest, judge_presence);
}

const Check MARKETPLACE_SOURCE_CHECKS[] = {
    {.id = "marketplace-unpinned-source",
     .severity = SEVERITY_WARNING,
     .summary = "A marketplace entry's content can change",
     .cause = "Its source has no commit, version or checksum, or is fetched over plain http. With "
              "a branch or tag alone it is a note.",
     .cure = "Pin the source.",
     .each_manifest = unpinned_source},
    {.id = "marketplace-command-source",
     .severity = SEVERITY_WARNING,
     .summary = "A marketplace entry runs a command",
     .cause = "A source of the type 'command', or a headersHelper, runs on the machine of everyone "
              "who installs the plugin.",
     .cure = "Read the command, and ack the finding if it is meant.",
     .each_manifest = command_source},
    {.id = "marketplace-secret",
     .severity = SEVERITY_ERROR,
     .summary = "A credential is written into a marketplace",
     .cause = "An entry's source URL, headers or MCP servers hold what looks like a key, token or "
              "password. The value is never printed.",
     .cure = "Remove it, and revoke it.",
     .each_manifest = secret},
    {.id = "marketplace-entry-missing",
     .severity = SEVERITY_ERROR,
     .summary = "A marketplace entry points to nothing",
     .cause = "Its local source is not a folder, or a skill, command or subagent that it lists is "
              "not in that folder.",
     .cure = "Add what is missing, or correct the path.",
     .each_manifest = entry_missing},
    {0},
};
