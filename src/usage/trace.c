// What the readers share. Most records hold no use, so a record is checked for being whole, and its
// time and session are read, only when a reader first needs them.
#include "usage/trace.h"

#include "base/utf8.h"

enum { OPENING_BYTES = 4096, LONGEST_REASONING = 200 };

bool trace_examine(Trace *t)
{
    if (t->is_examined)
        return t->is_whole;
    t->is_examined = true;
    t->is_whole = skim_is_whole(t->record);
    if (t->is_whole && t->reader->read_context)
        t->reader->read_context(t, t->record);
    if (!t->opened)
        t->opened = t->time;
    return t->is_whole;
}

void trace_read(Trace *t, Skim record, size_t line)
{
    if (!record.rest.len)
        return;
    t->record = record;
    t->line = line;
    t->is_examined = false;
    t->record_id = S("");
    if (!t->opened)
        trace_examine(t);
    RecordKind kind = t->reader->read_record(t, record);
    t->has_unknown |= kind == RECORD_UNKNOWN;
    if (kind == RECORD_CONVERSATION && !t->has_conversation)
        t->has_conversation = trace_examine(t);
    arena_free(t->scratch);
}

void trace_stamp(Trace *t, Skim record, const char *id_key)
{
    t->time = moment_parse(skim_get_word(record, "timestamp"));
    t->record_id = id_key ? skim_get_word(record, id_key) : S("");
}

void trace_set(Trace *t, Str *field, Skim value)
{
    Str word = skim_word(value);
    if (str_eq(word, *field))
        return;
    Str text = str_has(word, "\\") ? skim_text(t->scratch, value) : word;
    if (text.len && !str_eq(text, *field))
        *field = str_copy(t->arena, text);
}

// Notes that the agent was at work at the current time.
static void trace_activity(Trace *t)
{
    if (!trace_examine(t) || !t->time)
        return;
    period_widen(OBTAIN(t->arena, &t->spans, t->project, Period),
                 (Period){.first = t->time, .last = t->time});
}

static void set_latest(LatestText *latest, Skim text)
{
    latest->written.len = 0;
    latest->kept = S("");
    buf_add(&latest->written, skim_source(text));
}

void trace_query(Trace *t, Skim text)
{
    if (!skim_starts(text, '"') || !trace_examine(t))
        return;
    set_latest(&t->query, text);
    t->awaited = 0;
    trace_activity(t);
}

static bool is_blank(Str written)
{
    while (str_eat(&written, " ") || str_eat(&written, "\\n") || str_eat(&written, "\\t") ||
           str_eat(&written, "\\r"))
        continue;
    return !written.len || written.ptr[0] == '"';
}

void trace_reasoning(Trace *t, Skim text)
{
    if (skim_starts(text, '"') && !is_blank(str_skip(text.rest, 1)))
        set_latest(&t->reasoning, text);
}

Str latest_query(Trace *t)
{
    if (!t->query.kept.len)
        t->query.kept = skim_text(t->arena, (Skim){buf_str(&t->query.written)});
    return t->query.kept;
}

Str latest_reasoning(Trace *t)
{
    if (t->reasoning.kept.len)
        return t->reasoning.kept;
    Skim written = {buf_str(&t->reasoning.written)};
    Str text = {0};
    // Usually the first few hundred bytes are enough, but they may be mostly white space.
    for (size_t most = LONGEST_REASONING + 32;; most *= 4) {
        Buf opening = buf_new(t->scratch);
        skim_decode(&opening, written, most);
        text = utf8_one_line(t->scratch, buf_str(&opening));
        if (opening.len < most || utf8_take(text, LONGEST_REASONING + 4).len < text.len)
            break;
    }
    if (utf8_take(text, LONGEST_REASONING).len < text.len)
        t->reasoning.kept = fmt(t->arena, "{}…", utf8_take(text, LONGEST_REASONING - 1));
    else
        t->reasoning.kept = str_copy(t->arena, text);
    return t->reasoning.kept;
}

void trace_keep(Trace *t, Use use)
{
    Use *kept = NEW(t->arena, Use);
    *kept = use;
    kept->trace = t;
    PUSH(t->arena, t->uses, kept);
    if (use.call.len)
        GROUP(t->arena, &t->by_call, use.call, Uses, kept);
}

// A copy has the same record id and, unless the reader tracks its lineage, the same time. One
// record may hold several uses that are alike.
static Str identity_of(Trace *t, Str name)
{
    if (!t->record_id.len)
        return S("");
    const Use *previous = trace_last_use(t);
    bool follows = previous && t->line && previous->line == t->line;
    uint64_t seed = hash_bytes(name, t->lineage.len ? 0 : (uint64_t)t->time);
    return fmt(t->arena, "{}",
               (size_t)hash_bytes(follows ? previous->identity : t->record_id, seed));
}

Use *trace_use(Trace *t, Use use)
{
    if (!use.name.len || !trace_examine(t) || !t->time)
        return NULL;
    trace_activity(t);
    Str *texts[] = {&use.name, &use.server, &use.file, &use.call};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = str_copy(t->arena, *texts[i]);
    use.identity = identity_of(t, use.name);
    use.session = t->session;
    use.project = t->project;
    use.sidechain = t->sidechain;
    use.time = t->time;
    use.line = t->line;
    use.query = latest_query(t);
    use.reasoning = use.detection == BY_COMMAND ? S("") : latest_reasoning(t);
    t->awaited += use.call.len > 0;
    trace_keep(t, use);
    return LAST(t->uses);
}

void trace_subagent(Trace *t, Str name, Str call)
{
    trace_use(t, (Use){.name = name, .call = call, .is_subagent = true});
}

void trace_mcp_name(Trace *t, Str name, Str call, UseStatus status)
{
    if (!str_eat(&name, "mcp__"))
        return;
    size_t separator = str_find(name, S("__"));
    if (separator != NOT_FOUND && separator > 0)
        trace_use(t, (Use){.server = str_take(name, separator),
                           .name = str_skip(name, separator + 2),
                           .call = call,
                           .status = status});
}

Uses trace_uses_of(const Trace *t, Str call)
{
    const Uses *uses = map_get(&t->by_call, call);
    return uses ? *uses : (Uses){0};
}

Use *trace_last_use(const Trace *t)
{
    return t->uses.len ? LAST(t->uses) : NULL;
}

Skim first_text(Skim content)
{
    SKIM_EACH (block, content) {
        Skim text = skim_get(block, "text");
        if (skim_starts(text, '"'))
            return text;
    }
    return skim_starts(content, '"') ? content : (Skim){0};
}

Str trace_text(Trace *t, Skim map, const char *path)
{
    return skim_text(t->scratch, skim_get(map, path));
}

Str trace_opening(Trace *t, Skim text)
{
    Buf opening = buf_new(t->scratch);
    skim_decode(&opening, text, OPENING_BYTES);
    return buf_str(&opening);
}

Str text_between(Str text, const char *open, const char *close)
{
    size_t start = str_find(text, str(open));
    if (start == NOT_FOUND)
        return S("");
    text = str_skip(text, start + strlen(open));
    size_t end = str_find(text, str(close));
    return end == NOT_FOUND ? S("") : str_take(text, end);
}
