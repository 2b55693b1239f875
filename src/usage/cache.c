// An entry is one JSON object. Its uses are rows of indexes into one list of texts, since most of
// them share their session, project and prompt.
#include "usage/cache.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/write.h"
#include "format/json.h"
#include "secret/secret.h"

// Raise it whenever a reader would find something else in the same bytes.
enum { READERS_VERSION = 2 };
enum { LARGEST_ENTRY = 1024 * MIB };

// One description of the layout serves for both directions.
typedef struct {
    Arena *arena;
    bool is_loading, is_sound;
    Skim next; // Loading: the next number
    Strs texts;
    Map indexes; // Storing: each text's place in `texts`, from 1
    Map masked;  // Storing: Str, by the prompt that it stands for
    Buf numbers;
} Codec;

static size_t number(Codec *c, size_t value)
{
    if (!c->is_loading) {
        if (c->numbers.len)
            buf_char(&c->numbers, ',');
        buf_count(&c->numbers, value);
        return value;
    }
    c->is_sound &= is_digit(str_at(c->next.rest, 0));
    value = 0;
    for (size_t i = 0; is_digit(str_at(c->next.rest, i)); i++)
        value = value * 10 + (size_t)(c->next.rest.ptr[i] - '0');
    c->next = skim_next(c->next);
    return value;
}

static Moment moment(Codec *c, Moment value)
{
    size_t micros = number(c, (size_t)value);
    return moment_of_milliseconds(micros / 1000) + (Moment)(micros % 1000);
}

static Str text(Codec *c, Str value)
{
    if (c->is_loading) {
        size_t index = number(c, 0);
        c->is_sound &= index < c->texts.len;
        return c->is_sound ? c->texts.at[index] : S("");
    }
    size_t *index = OBTAIN(c->arena, &c->indexes, value, size_t);
    if (!*index) {
        PUSH(c->arena, c->texts, value);
        *index = c->texts.len;
    }
    number(c, *index - 1);
    return value;
}

// A person may have pasted a credential into a prompt. Many uses share a prompt, so each is masked
// once.
static Str prompt(Codec *c, Str value)
{
    if (c->is_loading)
        return text(c, value);
    Str *masked = OBTAIN(c->arena, &c->masked, value, Str);
    if (!masked->len)
        *masked = mask_secrets(c->arena, value);
    text(c, *masked);
    return value;
}

static void code_use(Codec *c, Use *use)
{
    Str *texts[] = {&use->name,     &use->server,  &use->file,   &use->call,
                    &use->identity, &use->session, &use->project};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = text(c, *texts[i]);
    use->query = prompt(c, use->query);
    use->reasoning = prompt(c, use->reasoning);
    use->time = moment(c, use->time);
    use->line = number(c, use->line);
    use->detection = (Detection)(number(c, use->detection) % (BY_COMMAND + 1));
    use->status = (UseStatus)(number(c, use->status) % (USE_IS_CONTACT + 1));
    use->sidechain = number(c, use->sidechain);
    use->is_subagent = number(c, use->is_subagent);
}

static void code_trace(Codec *c, Trace *t, TracePosition *position)
{
    size_t *counts[] = {&position->size,  &position->modified, &position->offset, &position->lines,
                        &position->edges, &t->long_lines,      &t->own_from,      &t->awaited};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        *counts[i] = number(c, *counts[i]);
    bool *flags[] = {&t->has_conversation, &t->has_unknown, &t->sidechain, &t->has_items};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        *flags[i] = number(c, *flags[i]);
    t->opened = moment(c, t->opened);
    t->time = moment(c, t->time);
    t->session = text(c, t->session);
    t->project = text(c, t->project);
    t->lineage = text(c, t->lineage);
    t->query.kept = prompt(c, latest_query(t));
    t->reasoning.kept = prompt(c, latest_reasoning(t));
    for (size_t i = 0, count = number(c, t->spans.items.len); i < count && c->is_sound; i++) {
        Str project = text(c, c->is_loading ? S("") : t->spans.items.at[i].key);
        Period *span = OBTAIN(t->arena, &t->spans, project, Period);
        span->first = moment(c, span->first);
        span->last = moment(c, span->last);
    }
    for (size_t i = 0, count = number(c, t->uses.len); i < count && c->is_sound; i++) {
        Use use = c->is_loading ? (Use){0} : *t->uses.at[i];
        code_use(c, &use);
        if (c->is_loading)
            trace_keep(t, use);
    }
}

Str trace_cache_folder(const Context *context)
{
    if (!context->home.len)
        return S("");
    return path_join(context->arena, context->home, S(".loadout/cache/audit"));
}

static Str entry_path(Arena *arena, Str folder, Str trace)
{
    return fmt(arena, "{}/{}.json", folder, sha256(arena, trace));
}

bool trace_cache_load(Trace *t, Str folder, TracePosition *position)
{
    Str path = entry_path(t->scratch, folder, t->path);
    Skim entry = skim(file_read(t->scratch, ON_DISK, path, LARGEST_ENTRY).bytes);
    if (!skim_is_whole(entry) ||
        skim_count(skim_get(entry, "adapter_version")) != READERS_VERSION ||
        !str_eq(skim_get_word(entry, "adapter"), reader_agent_id(t->reader)))
        return false;
    Codec c = {
        .is_loading = true, .is_sound = true, .next = skim_first(skim_get(entry, "numbers"))};
    SKIM_EACH (stored, skim_get(entry, "texts"))
        PUSH(t->scratch, c.texts, skim_text(t->arena, stored));
    Trace before = *t;
    code_trace(&c, t, position);
    if (!c.is_sound)
        *t = before;
    return c.is_sound;
}

void trace_cache_store(Trace *t, Str folder, TracePosition position)
{
    Arena *arena = t->scratch;
    Codec c = {.arena = arena, .is_sound = true, .numbers = buf_new(arena)};
    code_trace(&c, t, &position);
    Str head = fmt(arena, "{\"trace_path\":{},\"adapter\":\"{}\",\"adapter_version\":{}",
                   json_text(arena, value_string(arena, t->path), JSON_COMPACT),
                   reader_agent_id(t->reader), (size_t)READERS_VERSION);
    Str entry =
        fmt(arena, "{},\"texts\":{},\"numbers\":[{}]}\n", head,
            json_text(arena, value_strings(arena, c.texts), JSON_COMPACT), buf_str(&c.numbers));
    file_replace_private(arena, entry_path(arena, folder, t->path), entry);
}

// Entries, and the drafts of entries that a kill left behind.
static Strs entry_paths(Arena *arena, Str folder, bool with_drafts)
{
    Strs paths = {0};
    const Folder *listing = folder_at(&(Folders){.arena = arena}, folder);
    FOR_EACH (child, listing->children) {
        Str ending = str_skip(child.name, 64);
        if (child.kind == FILE_REGULAR && !child.is_link &&
            str_span(child.name, DIGITS "abcdef") == 64 &&
            (str_is(ending, ".json") || (with_drafts && str_starts(ending, ".json."))))
            PUSH(arena, paths, fmt(arena, "{}/{}", folder, child.name));
    }
    return paths;
}

size_t trace_cache_count(Arena *arena, Str folder)
{
    return entry_paths(arena, folder, false).len;
}

static bool has_live_trace(Str path)
{
    Arena scratch = {0};
    Skim entry = skim(file_read(&scratch, ON_DISK, path, LARGEST_ENTRY).bytes);
    bool keep = str_ends(path, ".json") && skim_is_whole(entry) &&
                file_exists(ON_DISK, skim_text(&scratch, skim_get(entry, "trace_path")));
    arena_free(&scratch);
    return keep;
}

void trace_cache_tidy(Arena *arena, Str folder, Strs live)
{
    Map wanted = {0};
    FOR_EACH (trace, live)
        map_add(arena, &wanted, entry_path(arena, folder, trace));
    Strs paths = entry_paths(arena, folder, true);
    FOR_EACH (path, paths)
        if (!map_get(&wanted, path) && !has_live_trace(path))
            remove_all(arena, ON_DISK, path);
}

size_t trace_cache_clear(Arena *arena, Str folder)
{
    size_t removed = 0;
    Strs paths = entry_paths(arena, folder, true);
    FOR_EACH (path, paths)
        removed += !failed(remove_all(arena, ON_DISK, path));
    return removed;
}
