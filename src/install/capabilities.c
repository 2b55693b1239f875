// Reads `capabilities` from the frontmatter, and infers more from words in the skill's scripts.
#include "install/capabilities.h"

#include "base/path.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/text.h"

enum { MOST_EVIDENCE = 8, LONGEST_CALL = 200 };

typedef struct {
    Arena *arena;
    Capabilities found;
    Str file;
    size_t line;
} Inference;

static void infer(Inference *in, const char *capability)
{
    Strs *places = OBTAIN(in->arena, &in->found.evidence, str(capability), Strs);
    if (places->len == MOST_EVIDENCE)
        return;
    Str place = fmt(in->arena, "{}:{}", in->file, in->line);
    if (!strs_have(*places, place))
        PUSH(in->arena, *places, place);
}

// Moves `rest` to just after the next `sign`.
static bool skip_past(Str *rest, const char *sign)
{
    size_t at = str_find(*rest, str(sign));
    *rest = at == NOT_FOUND ? S("") : str_skip(*rest, at + strlen(sign));
    return at != NOT_FOUND;
}

// Whether what follows "open(" has a mode such as "w", 'ab' or "r+".
static bool has_writing_mode(Str call)
{
    for (call = str_take(call, LONGEST_CALL); call.len;) {
        call = str_skip(call, str_span_not(call, "\"'") + 1);
        Str quoted = str_take(call, str_span_not(call, "\"'"));
        if (quoted.len <= 3 && str_all(quoted, "rwaxbt+") && str_any(quoted, "wax+"))
            return true;
        call = str_skip(call, quoted.len + 1);
    }
    return false;
}

static bool redirects_to_file(Str line)
{
    for (Str rest = line; skip_past(&rest, ">");) {
        bool is_arrow = rest.ptr - line.ptr > 1 && is_one_of(rest.ptr[-2], "-=");
        while (is_one_of(str_at(rest, 0), "> \t"))
            rest = str_skip(rest, 1);
        if (!is_arrow && rest.len && !is_one_of(rest.ptr[0], "&=") &&
            !str_starts(rest, "/dev/null"))
            return true;
    }
    return false;
}

static bool uses_secret_variable(Str rest)
{
    while (skip_past(&rest, "$")) {
        str_eat(&rest, "{");
        Str name = str_take(rest, str_span(rest, UPPER DIGITS "_"));
        if (str_ends(name, "_KEY") || str_ends(name, "_TOKEN") || str_ends(name, "_SECRET"))
            return true;
    }
    return false;
}

static void read_script_line(Inference *in, Str line, bool is_shell)
{
    FOR_ROWS (row, CAPABILITIES, name)
        FOR_EACH_FIELD (sign, str(row->signs), ' ')
            if (str_find(line, sign) != NOT_FOUND)
                infer(in, row->name);
    for (Str call = line; skip_past(&call, "open(");)
        infer(in, has_writing_mode(call) ? "filesystem_write" : "filesystem_read");
    if (is_shell && !str_starts(utf8_trim(line), "#") && redirects_to_file(line))
        infer(in, "filesystem_write");
    if (uses_secret_variable(line))
        infer(in, "env_access");
}

static bool is_shell_script(Str path, Str text)
{
    Str first = utf8_trim(str_cut(&text, '\n'));
    return str_in_nocase(str_skip(path_name(path), path_stem(path).len), ".sh .bash .zsh .ps1") ||
           (str_starts(first, "#!") && (str_ends(first, "sh") || str_has(first, "sh ")));
}

static void read_file(Inference *in, TreeFile file)
{
    Content content = classify_content(file.path, file.bytes);
    bool is_script = content == CONTENT_SCRIPT || str_starts(file.path, "scripts/");
    in->file = file.path;
    in->line = 1;
    if (is_script)
        infer(in, "script_exec");
    if (!content_is_text(content) || file.bytes.len > MAX_TEXT_BYTES)
        return;
    Str text = text_decode(in->arena, file.bytes);
    bool is_shell = is_shell_script(file.path, text);
    if (is_shell)
        infer(in, "shell_exec");
    FOR_EACH_FIELD (line, text, '\n') {
        if (str_has(line, "://") && (str_has(line, "curl ") || str_has(line, "wget ")))
            infer(in, "network");
        if (is_script)
            read_script_line(in, line, is_shell);
        in->line++;
    }
}

static void infer_at(Inference *in, Str file, size_t line, const char *capability)
{
    in->file = file;
    in->line = line;
    infer(in, capability);
}

static void read_skill(Inference *in, const Asset *skill)
{
    const Member *context = value_member(skill->document.fields, S("context"));
    const Member *hooks = value_member(skill->document.fields, S("hooks"));
    if (context && str_is(value_text(context->value), "fork"))
        infer_at(in, S("SKILL.md"), context->line, "subagent_fork");
    if (hooks)
        infer_at(in, S("SKILL.md"), hooks->line, "hooks");
    FOR_EACH (embedded, skill->commands) {
        infer_at(in, S("SKILL.md"), embedded.line, "shell_exec");
        if (embedded.threats & 1U << THREAT_EGRESS)
            infer(in, "network");
    }
}

static void declare(Arena *arena, Capabilities *c, Str word, bool is_granted)
{
    Str name = capability_find(arena, word);
    if (name.len && is_granted)
        PUSH(arena, c->declared, name);
    else if (name.len)
        PUSH(arena, c->denied, name);
    else if (utf8_trim(word).len)
        PUSH(arena, c->invalid, utf8_trim(word));
}

static void read_declaration(Arena *arena, const Value *fields, Capabilities *c)
{
    const Value *value = value_get(fields, "capabilities");
    if (value_is_absent(value))
        value = value_get(fields, "metadata.capabilities");
    c->has_declaration = !value_is_absent(value);
    Strs texts = value_texts(arena, value);
    FOR_EACH (text, texts)
        FOR_EACH_FIELD (word, text, ',')
            declare(arena, c, word, true);
    FOR_EACH (member, value_members(value)) {
        if (member.value->kind == VALUE_BOOL)
            declare(arena, c, member.key, value_is_true(member.value));
        else
            PUSH(arena, c->invalid, member.key);
    }
    c->declared = strs_unique(arena, c->declared);
    c->denied = strs_unique(arena, c->denied);
    c->invalid = strs_unique(arena, c->invalid);
}

Capabilities capabilities_of(Arena *arena, const Assessment *assessment)
{
    Inference in = {.arena = arena};
    Capabilities *c = &in.found;
    if (assessment->skill) {
        read_declaration(arena, assessment->skill->document.fields, c);
        read_skill(&in, assessment->skill);
    }
    FOR_EACH (finding, assessment->findings)
        if (finding.check->harm == HARM_EGRESS)
            infer_at(&in, finding.file, finding.line, "network");
    FOR_EACH (file, assessment->package->tree.files)
        if (file.kind == TREE_FILE)
            read_file(&in, file);
    FOR_ROWS (row, CAPABILITIES, name) {
        Str name = str(row->name);
        if (!map_get(&c->evidence, name))
            continue;
        PUSH(arena, c->inferred, name);
        if (strs_have(c->denied, name) ||
            (c->has_declaration && row->must_be_declared && !strs_have(c->declared, name)))
            PUSH(arena, c->undeclared, name);
    }
    c->inferred = strs_sorted(arena, c->inferred);
    c->undeclared = strs_sorted(arena, c->undeclared);
    return *c;
}
