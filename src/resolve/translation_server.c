// Writes one agent's server in another's dialect. Each string is read with the first agent's
// references to variables, and written with the second's. A credential that is spelt out becomes
// such a reference wherever the file may be committed.
#include "format/json.h"
#include "model/rules/dialects.h"
#include "model/windows.h"
#include "resolve/server_definition.h"
#include "resolve/translation.h"
#include "secret/secret.h"

// Those that are carried over, or that mean nothing once it is on.
#define KNOWN_KEYS                                                                          \
    "type command args env environment url httpUrl serverUrl headers http_headers enabled " \
    "disabled"
#define NAMED_VARIABLE_KEYS "env_vars env_http_headers bearer_token_env_var"
#define PLUGIN_FOLDERS                                               \
    "CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA PLUGIN_ROOT PLUGIN_DATA " \
    "COPILOT_PLUGIN_ROOT COPILOT_PLUGIN_DATA extensionPath"
#define BEARER "Bearer "

enum { MOST_NOTICES = 20 };

typedef struct {
    Resolver *r;
    Arena *arena;
    const Item *source;
    const Value *old; // Its entry, with all that its agent merges in
    const McpRules *from, *to;
    const ServerDialect *dialect;
    bool hides_secrets, copies_secret;
    Translation result;
    Value *entry;
} Translator;

// A variable or a header, with the references that count in its text.
typedef struct {
    Str key, text;
    unsigned expands;
} Pair;

typedef VEC(Pair) Pairs;

static void refuse(Translator *t, Str cause)
{
    TRY(t->result.error, (Error){.cause = cause});
}

static void lose(Translator *t, Str what)
{
    if (!strs_have(t->result.losses, what))
        PUSH(t->arena, t->result.losses, what);
}

static Str variable_named_after(Arena *arena, Str words)
{
    Buf name = buf_new(arena);
    if (is_digit(str_at(words, 0)))
        buf_char(&name, '_');
    for (size_t i = 0; i < words.len; i++) {
        char c = words.ptr[i];
        if (is_lower(c))
            c = (char)(c - 'a' + 'A');
        buf_char(&name, (char)(is_alnum(c) ? c : '_'));
    }
    return buf_str(&name);
}

// Variables

typedef struct {
    Str name; // Empty if it is no reference that the first agent fills in
    Str fallback;
    bool has_fallback;
    size_t length;
} Variable;

static Variable variable_at(Translator *t, Str text, unsigned expands)
{
    Substitution found = substitution_at(text);
    Variable variable = {.name = found.inside, .length = MAX(found.length, 1)};
    if (str_in(found.inside, PLUGIN_FOLDERS))
        refuse(t, S("it runs from its plugin's folder, which moves at each update"));
    if (!(found.form & expands))
        return (Variable){.length = found.form ? 1 : variable.length};
    if (str_eat(&variable.name, "input:")) {
        variable.name = variable_named_after(t->arena, variable.name);
        lose(t, fmt(t->arena, "the prompt for {}, which is now a variable", variable.name));
    } else if (str_is(variable.name, "userHome")) {
        variable.name = home_variable(t->r->context);
    } else if (found.form == EXPANDS_EDITOR && !str_eat(&variable.name, "env:")) {
        refuse(t, fmt(t->arena, "only an editor fills in {}", str_take(text, found.length)));
    }
    size_t split = str_find(variable.name, S(":-"));
    variable.has_fallback = split != NOT_FOUND;
    if (variable.has_fallback) {
        variable.fallback = str_skip(variable.name, split + 2);
        variable.name = str_take(variable.name, split);
    }
    return variable;
}

// False if the agent has no way to say it.
static bool write_variable(Translator *t, Buf *out, Variable variable)
{
    Str name = variable.name;
    if (!t->dialect->variable && variable.has_fallback) {
        lose(t, fmt(t->arena, "the variable {}, whose default is written instead", name));
        buf_add(out, variable.fallback);
        return true;
    }
    if (!t->dialect->variable)
        return false;
    if (variable.has_fallback && t->to->expands & EXPANDS_BRACES)
        name = fmt(t->arena, "{}:-{}", name, variable.fallback);
    else if (variable.fallback.len)
        lose(t, fmt(t->arena, "the default of {}", name));
    buf_add(out, str_replace(t->arena, str(t->dialect->variable), "$name", name));
    return true;
}

static void notice(Translator *t, Str sentence)
{
    if (t->result.needs.len < MOST_NOTICES && !strs_have(t->result.needs, sentence))
        PUSH(t->arena, t->result.needs, sentence);
}

// What is plain text for the first agent may make the second send a variable's value.
static void note_new_reference(Translator *t, Str text)
{
    Substitution found = substitution_at(text);
    if (found.form & t->to->expands && found.inside.len)
        notice(t, fmt(t->arena, "{} is plain text in {}, but {} fills it in",
                      str_take(text, found.length), shown(t->r->loadout, t->source->path),
                      t->r->harness->name));
}

// NULL if it has a variable that the agent would not fill in.
static const Value *translated(Translator *t, Str text, unsigned expands)
{
    if (str_has(text, "{file:") && (expands | t->to->expands) & EXPANDS_OPENCODE)
        refuse(t, S("it has a {file:…}, which one agent replaces with that file and the other does "
                    "not"));
    Buf out = buf_new(t->arena);
    while (text.len) {
        Variable variable = {.length = str_span_not(text, "${")};
        if (!variable.length)
            variable = variable_at(t, text, expands);
        if (!variable.name.len) {
            note_new_reference(t, text);
            buf_add(&out, str_take(text, variable.length));
        } else if (!write_variable(t, &out, variable)) {
            return NULL;
        }
        text = str_skip(text, variable.length);
    }
    return value_string(t->arena, buf_str(&out));
}

// The name, if `text` is one reference and nothing else.
static Str lone_variable(Translator *t, Str text, unsigned expands)
{
    Variable variable = variable_at(t, text, expands);
    if (variable.length != text.len)
        return S("");
    if (variable.fallback.len)
        lose(t, fmt(t->arena, "the default of {}", variable.name));
    return variable.name;
}

// The command line and the address

static void note_copied_secret(Translator *t)
{
    if (t->hides_secrets)
        refuse(t, fmt(t->arena,
                      "its command line or address holds a credential, and {} may be committed",
                      shown(t->r->loadout, t->result.file)));
    else if (!t->copies_secret)
        PUSH(t->arena, t->result.needs,
             fmt(t->arena, "A credential is copied to {}", shown(t->r->loadout, t->result.file)));
    t->copies_secret = true;
}

static const Value *needed_word(Translator *t, Str previous, Str text)
{
    if (url_has_credential(text) || argument_has_credential(previous, text))
        note_copied_secret(t);
    const Value *word = translated(t, text, t->from->expands);
    if (word)
        return word;
    refuse(t, fmt(t->arena, "its command line or address has a variable, and {} fills in none",
                  t->r->harness->name));
    return value_string(t->arena, text);
}

static void write_command(Translator *t, const ServerDefinition *server)
{
    Value *words = value_list(t->arena);
    const Value *program = needed_word(t, S(""), server->command);
    if (t->to->command_is_list)
        PUSH(t->arena, words->items, program);
    Str previous = server->command;
    FOR_EACH (argument, server->args) {
        const Value *word = needed_word(t, previous, argument);
        PUSH(t->arena, words->items, word);
        previous = argument;
    }
    if (t->dialect->local_type)
        value_put_text(t->arena, t->entry, "type", str(t->dialect->local_type));
    value_put(t->arena, t->entry, "command", t->to->command_is_list ? words : program);
    if (!t->to->command_is_list && words->items.len)
        value_put(t->arena, t->entry, "args", words);
}

// An entry that does not name its transport leaves only the address to go by.
static bool uses_sse(const Translator *t, Str url)
{
    Str type = value_get_text(t->old, "type");
    if (str_in(type, "http streamable-http") || value_get(t->old, "httpUrl"))
        return false;
    return str_is(type, "sse") || str_ends(str_cut(&url, '?'), "/sse");
}

static void write_address(Translator *t, const ServerDefinition *server)
{
    const ServerDialect *dialect = t->dialect;
    bool is_sse = uses_sse(t, server->url);
    if (is_sse && dialect->lacks_sse)
        refuse(t, fmt(t->arena, "{} has no SSE transport", t->r->harness->name));
    if (str_is(value_get_text(t->old, "type"), "ws"))
        refuse(t, fmt(t->arena, "{} has no WebSocket transport", t->r->harness->name));
    const char *type = is_sse ? dialect->sse_type : dialect->http_type;
    if (type)
        value_put_text(t->arena, t->entry, "type", str(type));
    value_put(t->arena, t->entry, dialect->http_url && !is_sse ? dialect->http_url : "url",
              needed_word(t, S(""), server->url));
}

// Variables and headers

static Pair reference_to(Translator *t, Str key, const char *scheme, Str variable)
{
    return (Pair){.key = key,
                  .text = fmt(t->arena, "{}{}{}{}", scheme, "${", variable, "}"),
                  .expands = EXPANDS_BRACES};
}

static Pairs pairs_of(Translator *t, Members written, bool are_headers)
{
    Pairs pairs = {0};
    FOR_EACH (member, written)
        PUSH(t->arena, pairs,
             (Pair){.key = member.key, .text = member.value->text, .expands = t->from->expands});
    if (!t->from->passes_named_variables)
        return pairs;
    Strs names = value_texts(t->arena, value_get(t->old, "env_vars"));
    FOR_EACH (name, names)
        PUSH(t->arena, pairs, reference_to(t, name, "", name));
    FOR_EACH (header, value_members(value_get(t->old, "env_http_headers")))
        PUSH(t->arena, pairs, reference_to(t, header.key, "", value_text(header.value)));
    Str token = value_get_text(t->old, "bearer_token_env_var");
    if (token.len && are_headers)
        PUSH(t->arena, pairs, reference_to(t, S("Authorization"), BEARER, token));
    return pairs;
}

// A short or plain value under a secret's name counts too: a false alarm here costs little.
static bool holds_secret(Translator *t, Pair pair)
{
    if (header_has_credential(pair.key, pair.text) || url_has_credential(pair.text) ||
        structure_has_credential(pair.text) ||
        !str_eq(mask_secrets(t->arena, pair.text), pair.text))
        return true;
    return name_is_secret(pair.key) && pair.text.len && !str_any(pair.text, "${");
}

static Pair without_secret(Translator *t, Pair pair, bool is_header)
{
    if (!holds_secret(t, pair))
        return pair;
    if (!t->hides_secrets) {
        note_copied_secret(t);
        return pair;
    }
    bool is_bearer = is_header && str_starts(pair.text, BEARER);
    Str name = pair.key;
    if (is_header)
        name = fmt(t->arena, "{}_{}", t->source->name, is_bearer ? S("token") : pair.key);
    if (is_header || !str_all(name, ALNUM "_"))
        name = variable_named_after(t->arena, name);
    PUSH(t->arena, t->result.needs,
         fmt(t->arena,
             "Set {} in your environment: its value in {} is a credential, and {} may be committed",
             name, shown(t->r->loadout, t->source->path), shown(t->r->loadout, t->result.file)));
    return reference_to(t, pair.key, is_bearer ? BEARER : "", name);
}

static Value *part_of_entry(Translator *t, const char *key, ValueKind kind)
{
    if (!value_get(t->entry, key))
        value_put(t->arena, t->entry, key, value_new(t->arena, kind, S("")));
    return (Value *)value_get(t->entry, key);
}

// For an agent that takes the name of a variable under a key of its own.
static bool pass_by_name(Translator *t, Pair pair, bool is_header)
{
    Str text = pair.text;
    bool is_bearer =
        is_header && str_eq_nocase(pair.key, S("Authorization")) && str_eat(&text, BEARER);
    Str name = lone_variable(t, text, pair.expands);
    if (!name.len || (!is_header && !str_eq(name, pair.key)))
        return false;
    if (is_bearer) {
        value_put_text(t->arena, t->entry, "bearer_token_env_var", name);
    } else if (is_header) {
        value_put_text(t->arena, part_of_entry(t, "env_http_headers", VALUE_MAP),
                       str_c(t->arena, pair.key), name);
    } else {
        Value *names = part_of_entry(t, "env_vars", VALUE_LIST);
        PUSH(t->arena, names->items, value_string(t->arena, name));
    }
    return true;
}

static void write_pairs(Translator *t, Members written, bool are_headers)
{
    const char *key = are_headers ? t->dialect->headers : t->dialect->env;
    Pairs pairs = pairs_of(t, written, are_headers);
    FOR_EACH (pair, pairs) {
        if (t->from->runs_bang_values && str_starts(pair.text, "!")) {
            lose(t, fmt(t->arena, "{}, which a command supplies", pair.key));
            continue;
        }
        if (t->to->runs_bang_values && str_starts(pair.text, "!"))
            refuse(t, fmt(t->arena, "the value of {} would be run as a command", pair.key));
        pair = without_secret(t, pair, are_headers);
        if (t->to->passes_named_variables && pass_by_name(t, pair, are_headers))
            continue;
        const Value *value = translated(t, pair.text, pair.expands);
        if (value)
            value_put(t->arena, part_of_entry(t, key, VALUE_MAP), str_c(t->arena, pair.key), value);
        else
            lose(t, fmt(t->arena, "{}, which is made from another variable", pair.key));
    }
}

// The other keys

static bool is_key(Member member, const char *key)
{
    return key && str_is(member.key, key);
}

// Its key in the new entry; NULL if there is none.
static const char *key_for(const Translator *t, Member member)
{
    if (is_key(member, t->from->only_tools))
        return t->to->only_tools ? t->to->only_tools : t->dialect->all_tools;
    if (is_key(member, "tools") && member.value->kind == VALUE_LIST)
        return t->to->only_tools;
    if (is_key(member, t->from->except_tools))
        return t->to->except_tools;
    return is_key(member, "cwd") ? t->dialect->cwd : NULL;
}

static void write_other_keys(Translator *t)
{
    FOR_EACH (member, t->old->members) {
        Strs texts = value_texts(t->arena, member.value);
        if (str_in(member.key, KNOWN_KEYS) ||
            (is_key(member, "tools") && strs_have(texts, S("*"))) ||
            (t->from->passes_named_variables && str_in(member.key, NAMED_VARIABLE_KEYS)))
            continue;
        const char *key = key_for(t, member);
        bool is_text = member.value->kind == VALUE_STRING;
        bool limits_tools = member.value->kind == VALUE_LIST &&
                            (is_key(member, t->from->only_tools) ||
                             is_key(member, t->from->except_tools) || is_key(member, "tools"));
        if (key)
            value_put(t->arena, t->entry, key,
                      is_text ? needed_word(t, S(""), member.value->text)
                              : value_strings(t->arena, texts));
        else
            lose(t,
                 fmt(t->arena, limits_tools ? "{Q}, so every tool is offered" : "{Q}", member.key));
    }
    if (t->dialect->all_tools && !value_get(t->entry, t->dialect->all_tools))
        value_put(t->arena, t->entry, t->dialect->all_tools,
                  value_strings(t->arena, strs_split(t->arena, S("*"), ' ')));
}

static void add_to_file(Translator *t, const char *key, Str name)
{
    KeyPath at = {0};
    FOR_EACH_FIELD (part, str(key), '.')
        PUSH(t->arena, at, fmt_str(str_is(part, "$project") ? project_folder(t->r) : part));
    PUSH(t->arena, at, fmt_str(name));
    FileChanges changes = {0};
    FileChange *change = file_change_of(t->r, &changes, t->result.file);
    Str file = shown(t->r->loadout, t->result.file);
    if (file_change_value(change, at))
        refuse(t, fmt(t->arena, "{} has an entry of that name already", file));
    file_change_set(change, at, t->entry);
    Error error = file_change_finish(change, &t->result.edits);
    if (failed(error))
        refuse(t, fmt(t->arena, "{} cannot be edited: {}", file, error_text(t->arena, error)));
}

Translation translate_server(Resolver *r, const Item *source, Translation to, const char *key)
{
    const ServerDefinition *server = &source->server->effective;
    Translator t = {.r = r,
                    .arena = r->arena,
                    .source = source,
                    .old = source->server->merged,
                    .from = source->agent->harness->mcp,
                    .to = r->harness->mcp,
                    .dialect = &r->harness->dialect->servers,
                    .hides_secrets = may_be_committed(r, to.file),
                    .result = to,
                    .entry = value_map(r->arena)};
    t.entry->layout = LAYOUT_SECTION;
    if (server->is_remote)
        write_address(&t, server);
    else
        write_command(&t, server);
    write_pairs(&t, server->is_remote ? server->headers : server->env, server->is_remote);
    write_other_keys(&t);
    // Whatever the steps above missed, such as a variable's default.
    Str written = json_text(r->arena, t.entry, JSON_TERSE);
    if (t.hides_secrets && !str_eq(mask_secrets(r->arena, written), written))
        refuse(&t, fmt(r->arena, "it holds a credential, and {} may be committed",
                       shown(r->loadout, to.file)));
    add_to_file(&t, key, translated_name(r, source));
    return t.result;
}
