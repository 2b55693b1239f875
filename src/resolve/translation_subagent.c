// Writes one agent's subagent in another's dialect. Tools go by the job that they do. A limit on
// them is never quietly widened, and a model is never guessed.
#include "base/file.h"
#include "base/utf8.h"
#include "model/rules/dialects.h"
#include "resolve/subagents.h"
#include "resolve/translation.h"
#include "secret/secret.h"

#define KNOWN_KEYS "name description tools disallowedTools model mode prompt developer_instructions"
#define READ_ONLY "read-only"

enum { EVERY_JOB = (1U << TOOL_JOB_COUNT) - 1 };
enum { WRITING_JOBS = 1U << TOOL_EDIT | 1U << TOOL_WRITE };

typedef struct {
    Resolver *r;
    Arena *arena;
    const Subagent *old;
    const SubagentDialect *from, *to;
    Translation result;
    Value *fields;
} Translator;

static void lose(Translator *t, Str what)
{
    PUSH(t->arena, t->result.losses, what);
}

// Tools

static unsigned jobs_of(const SubagentDialect *dialect, Str tool)
{
    unsigned jobs = 0;
    for (ToolJob job = 0; job < TOOL_JOB_COUNT; job++)
        if (str_in_nocase(tool, dialect->tools[job]))
            jobs |= 1U << job;
    return jobs;
}

// Empty unless it is one tool of a server, and both agents have a form for that.
static Str server_tool(const Translator *t, Str name)
{
    if (!t->from->server_tool || !t->to->server_tool)
        return S("");
    Str form = str(t->from->server_tool);
    const char *prefix = str_c(t->arena, str_cut(&form, '$'));
    str_eat(&form, "server");
    Str separator = str_cut(&form, '$');
    size_t split = str_eat(&name, prefix) ? str_find(name, separator) : NOT_FOUND;
    if (split == NOT_FOUND || !str_all(name, ALNUM "_-./"))
        return S("");
    Str written = str_replace(t->arena, str(t->to->server_tool), "$server", str_take(name, split));
    return str_replace(t->arena, written, "$tool", str_skip(name, split + separator.len));
}

// What the first agent lets it do. A denial counts for the whole tool, and a tool that is allowed
// only in part, as in Bash(git *), is left out.
static unsigned allowed_jobs(Translator *t, Strs *server_tools)
{
    unsigned jobs = t->old->has_all_tools ? EVERY_JOB : 0;
    FOR_EACH (tool, t->old->tools) {
        Str other = server_tool(t, tool);
        jobs |= jobs_of(t->from, tool);
        if (other.len)
            PUSH(t->arena, *server_tools, other);
        else if (!jobs_of(t->from, tool) && !t->old->has_all_tools)
            lose(t, fmt(t->arena, "the tool {}", tool));
    }
    FOR_EACH (tool, t->old->denied_tools) {
        Str rest = tool;
        unsigned denied = str_is(tool, "*") ? EVERY_JOB : jobs_of(t->from, str_cut(&rest, '('));
        jobs &= ~denied;
        if (!denied)
            lose(t, fmt(t->arena, "the ban on {}", tool));
    }
    if (str_is(value_get_text(t->old->fields, "sandbox_mode"), READ_ONLY))
        jobs &= ~(WRITING_JOBS | 1U << TOOL_SHELL);
    return jobs;
}

static Str tool_for(const Translator *t, ToolJob job)
{
    Str names = str(t->to->tools[job]);
    return str_cut(&names, ' ');
}

static void list_tools(Translator *t, unsigned jobs, Strs server_tools)
{
    Strs tools = {0};
    for (ToolJob job = 0; job < TOOL_JOB_COUNT; job++) {
        Str known_as = str(t->from->tools[job]);
        if (jobs & 1U << job && t->to->tools[job])
            PUSH(t->arena, tools, tool_for(t, job));
        else if (jobs & 1U << job && !t->old->has_all_tools)
            lose(t, fmt(t->arena, "the tool {}", str_cut(&known_as, ' ')));
    }
    FOR_EACH (tool, server_tools)
        PUSH(t->arena, tools, tool);
    if (t->old->has_all_tools)
        lose(t, S("servers' tools, since the others have to be listed"));
    if (!tools.len)
        t->result.error = new_error(t->arena, "{} has none of its tools", t->r->harness->name);
    value_put(t->arena, t->fields, "tools", value_strings(t->arena, tools));
}

// "allow" would also lift the user's own "ask", so only denials are written.
static void deny_tools(Translator *t, unsigned jobs)
{
    Value *permission = value_put_map(t->arena, t->fields, "permission");
    for (ToolJob job = 0; job < TOOL_JOB_COUNT; job++) {
        Str tool = tool_for(t, job);
        if (!(jobs_of(t->to, tool) & jobs) && !value_key(permission, tool))
            value_put_text(t->arena, permission, str_c(t->arena, tool), S("deny"));
    }
    if (jobs & WRITING_JOBS && ~jobs & WRITING_JOBS)
        lose(t, S("the difference between editing and writing, so it may do both"));
    if (!t->old->has_all_tools)
        lose(t, S("the limit on servers' tools, so it has them all"));
}

static void write_tools(Translator *t)
{
    Strs server_tools = {0};
    unsigned jobs = allowed_jobs(t, &server_tools);
    if (jobs == EVERY_JOB && t->old->has_all_tools)
        return;
    switch (t->to->limit) {
    case LIMITS_BY_LIST:
        list_tools(t, jobs, server_tools);
        break;
    case LIMITS_BY_PERMISSION:
        deny_tools(t, jobs);
        break;
    case LIMITS_BY_SANDBOX:
        if (jobs & WRITING_JOBS) {
            lose(t, S("the limit on its tools, so it has them all"));
            break;
        }
        value_put_text(t->arena, t->fields, "sandbox_mode", S(READ_ONLY));
        lose(t, S("the limit on its tools, so it has them all, in a read-only sandbox"));
        break;
    }
}

// Only a vendor's full id means the same to two agents.
static void write_model(Translator *t)
{
    Str model = t->old->model;
    Str id = model;
    Str provider = t->from->names_provider ? str_cut(&id, '/') : str(t->from->provider);
    if (!model.len || str_in(model, "inherit auto default"))
        return;
    if (t->to->names_provider && provider.len && str_starts(id, t->from->model_prefix))
        value_put_text(t->arena, t->fields, "model", fmt(t->arena, "{}/{}", provider, id));
    else if (t->to->provider && str_is(provider, t->to->provider))
        value_put_text(t->arena, t->fields, "model", id);
    else
        lose(t, fmt(t->arena, "the model {}, so it uses the session's", model));
}

static bool only_denies(const Value *permission)
{
    FOR_EACH (rule, value_members(permission))
        if (!str_is(value_text(rule.value), "deny"))
            return false;
    return value_is(permission, VALUE_MAP);
}

static void name_other_keys(Translator *t)
{
    FOR_EACH (member, value_members(t->old->fields)) {
        bool is_in_tools = (str_is(member.key, "permission") && only_denies(member.value)) ||
                           str_is(member.value->text, READ_ONLY);
        if (!str_in(member.key, KNOWN_KEYS) && !is_in_tools)
            lose(t, fmt(t->arena, "{Q}", member.key));
    }
}

static Str prompt_of(const Subagent *subagent)
{
    Str prompt = utf8_trim(subagent->body);
    FOR_EACH_FIELD (key, S("developer_instructions prompt"), ' ')
        if (!prompt.len)
            prompt = utf8_trim(value_text(value_key(subagent->fields, key)));
    return prompt;
}

static bool fits_literal_string(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (((unsigned char)text.ptr[i] < ' ' && !is_one_of(text.ptr[i], "\t\n")) ||
            text.ptr[i] == '\x7F')
            return false;
    return !str_has(text, "'''");
}

// In TOML too, a prompt keeps its lines if it can.
static Error file_text(Translator *t, Str prompt, Str *text)
{
    const char *key = t->r->harness->subagents->prompt_key;
    Str tail = fmt(t->arena, "{}\n", prompt);
    if (key && fits_literal_string(prompt)) {
        tail = fmt(t->arena, "{} = '''\n{}'''\n", key, tail);
    } else if (key) {
        value_put_text(t->arena, t->fields, key, prompt);
        tail = S("");
    }
    Editor *editor = editor_open(t->arena, S(""), key ? EDITOR_TOML : EDITOR_FRONTMATTER);
    FOR_EACH (field, t->fields->members)
        editor_set(editor, KEY_PATH(field.key), field.value);
    Str head = {0};
    Error error = editor_apply(editor, &head);
    *text = fmt(t->arena, "{}{}", head, tail);
    return error;
}

static void write_file(Translator *t, Str prompt)
{
    Translation *result = &t->result;
    Str file = shown(t->r->loadout, result->file);
    Str text = {0};
    TRY(result->error, file_text(t, prompt, &text));
    if (file_mode(t->r->overlay, result->file))
        result->error = new_error(t->arena, "{} is in the way", file);
    if (may_be_committed(t->r, result->file) && !str_eq(mask_secrets(t->arena, text), text))
        result->error = new_error(t->arena, "it holds a credential, and {} may be committed", file);
    PUSH(t->arena, result->edits, (Edit){.kind = EDIT_WRITE, .path = result->file, .bytes = text});
}

Translation translate_subagent(Resolver *r, const Item *source, SwitchScope scope)
{
    const Dialects *from = source->agent->harness->dialect;
    Translator t = {.r = r,
                    .arena = r->arena,
                    .old = source->subagent,
                    .from = from ? &from->subagents : &(const SubagentDialect){0},
                    .to = &r->harness->dialect->subagents,
                    .result.scope = scope,
                    .fields = value_map(r->arena)};
    Str name = translated_name(r, source);
    Str folder = file_to_write(r, t.to->folders[scope]);
    if (!folder.len)
        return (Translation){.error = new_error(r->arena, "there is no such folder here")};
    t.result.file = fmt(r->arena, "{}/{}{}", folder, name, t.to->extension);
    if (!t.to->is_named_by_file)
        value_put_text(r->arena, t.fields, "name", name);
    value_put_text(r->arena, t.fields, "description", source->description);
    if (t.to->mode)
        value_put_text(r->arena, t.fields, "mode", str(t.to->mode));
    write_model(&t);
    write_tools(&t);
    name_other_keys(&t);
    write_file(&t, prompt_of(t.old));
    return t.result;
}
