// What installing from a marketplace would fetch, run or give away.
#include "check/marketplace_entry.h"
#include "format/url.h"
#include "secret/command_line.h"
#include "secret/secret.h"

static void judge_pinning(const Entry *e)
{
    if (!e->type)
        return;
    Checker *c = e->c;
    size_t line = e->source->line;
    FOR_EACH_FIELD (key, S("url repo registry"), ' ')
        if (str_eq_nocase(url_parse(value_text(value_key(e->source, key))).scheme, S("http")))
            flag_entry(e, "insecure-url:{}", S(""),
                       FAULT(c, line, "the source is fetched over plain http"), S("Use https"));
    if (e->type->is_git && !is_pinned_commit(value_get_text(e->source, "sha"))) {
        bool has_ref = value_get_text(e->source, "ref").len;
        flag_entry(e, has_ref ? "ref-only:{}" : "unpinned:{}", S(""),
                   FAULT(c, line,
                         has_ref ? "the source is a branch or a tag, which can move"
                                 : "the source is whatever its repository holds at install time"),
                   S("Add the commit's 40 hex digits as 'sha'"))
            ->severity = has_ref ? SEVERITY_NOTE : SEVERITY_WARNING;
    }
    Str version = value_get_text(e->source, "version");
    if (str_is(str(e->type->type), "npm") && !str_any(version, DIGITS))
        flag_entry(e, "npm-unpinned:{}", S(""),
                   FAULT(c, line, "the source is the package's newest version"),
                   S("Give its number as 'version'"));
    if (str_is(str(e->type->type), "archive") && !value_get_text(e->source, "sha256").len)
        flag_entry(e, "archive-unpinned:{}", S(""), FAULT(c, line, "the archive has no checksum"),
                   S("Add its 'sha256'"));
}

static void unpinned_source(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_pinning);
}

static void flag_command(const Entry *e, const char *reason, const Value *command)
{
    Arena *arena = e->c->arena;
    if (value_text(command).len)
        flag_entry(e, reason, S(""),
                   FAULT(e->c, command->line, "a command runs on each user's machine: {}",
                         mask_command_line(arena, command->text)),
                   S("Read the command, and ack this if it is meant"));
}

static void judge_commands(const Entry *e)
{
    if (str_is(value_get_text(e->source, "source"), "command"))
        flag_command(e, "command:{}", value_get(e->source, "command"));
    flag_command(e, "headers-helper:{}", value_get(e->value, "headersHelper"));
}

static void command_source(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_commands);
}

static void judge_secrets(const Entry *e)
{
    FOR_EACH_FIELD (key, S("source.url source.repo source.registry headers mcpServers"), ' ') {
        const Value *value = value_get(e->value, str_c(e->c->arena, key));
        bool is_url = value_is(value, VALUE_STRING);
        if (value &&
            (is_url ? url_has_credential(value->text) : find_credentials(e->c->arena, value).len))
            flag_entry(e, "secret:{}:{}", key,
                       FAULT(e->c, value->line, "'{}' has a credential written out", key),
                       S("Remove it, and revoke it if the marketplace was ever shared"));
    }
}

static void secret(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_secrets);
}

static void judge_presence(const Entry *e)
{
    Checker *c = e->c;
    if (!e->folder.len || str_has(e->folder, "://"))
        return;
    if (manifest_probe(c->arena, e->manifest, e->folder).kind != FILE_FOLDER) {
        flag_entry(e, "missing:{}:{}", e->source->text,
                   FAULT(c, e->source->line, "the source '{}' is not a folder in the marketplace",
                         e->folder),
                   S("Add the plugin's folder, or correct the path"));
        return;
    }
    FOR_EACH_FIELD (field, S("skills commands agents"), ' ') {
        Values paths = claude_pointer_paths(c->arena, e->value, field);
        FOR_EACH (path, paths)
            if (manifest_probe(c->arena, e->manifest, fmt(c->arena, "{}/{}", e->folder, path->text))
                    .kind == FILE_MISSING)
                flag_entry(
                    e, "missing-component:{}:{}", path->text,
                    FAULT(c, path->line, "the path '{}' in '{}' does not exist", path->text, field),
                    S("Add it to the plugin, or take it out of the entry"));
    }
}

static void entry_missing(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_presence);
}

const Check MARKETPLACE_SOURCE_CHECKS[] = {
    {"marketplace-unpinned-source", SEVERITY_WARNING, 0, "A marketplace entry's content can change",
     "Its source has no commit, version or checksum, or is fetched over plain http. With a branch "
     "or tag alone it is a note.",
     "Pin the source.", .each_manifest = unpinned_source},
    {"marketplace-command-source", SEVERITY_WARNING, 0, "A marketplace entry runs a command",
     "A source of the type 'command', or a headersHelper, runs on the machine of everyone who "
     "installs the plugin.",
     "Read the command, and ack the finding if it is meant.", .each_manifest = command_source},
    {"marketplace-secret", SEVERITY_ERROR, 0, "A credential is written into a marketplace",
     "An entry's source URL, headers or MCP servers hold what looks like a key, token or password. "
     "The value is never printed.",
     "Remove it, and revoke it.", .each_manifest = secret},
    {"marketplace-entry-missing", SEVERITY_ERROR, 0, "A marketplace entry points to nothing",
     "Its local source is not a folder, or a skill, command or subagent that it lists is not in "
     "that folder.",
     "Add what is missing, or correct the path.", .each_manifest = entry_missing},
    {0},
};
