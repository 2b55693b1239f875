// The tables of `list` that follow an agent's skills and servers. Each is cut to a few rows, with
// whatever is broken first, and then what loads at start.
#include "base/utf8.h"
#include "model/hook.h"
#include "model/subagent.h"
#include "render/formats.h"
#include "render/rows.h"

enum { DETAIL_WIDTH = 80 };

// A table of one kind of item. After the name come `detail` and `more`.
typedef struct {
    const char *title, *detail_title, *more_title;
    Str (*detail)(Arena *arena, const Item *item);
    Str (*more)(Arena *arena, const Item *item);
    bool is_priced;
} Section;

static Str when_loaded(Arena *arena, const Item *item)
{
    const InstructionFields *file = &item->instruction;
    if (!item_is_active(item))
        return S("");
    Str folder = item->nested_in.len ? shown(item->agent->loadout, item->nested_in) : S("");
    switch (file->loads) {
    case LOADS_FOR_PATTERNS:
        return fmt(arena, "for {}", strs_join(arena, file->patterns, ", "));
    case LOADS_IN_FOLDER:
        return fmt(arena, "for files in {}", folder);
    case LOADS_IF_STARTED_THERE:
        return fmt(arena, "if started in {}", folder);
    case LOADS_ON_REQUEST:
        return S("on request");
    default:
        return S("at start");
    }
}

static Str importer_of(Arena *arena, const Item *item)
{
    (void)arena;
    return item->instruction.importer ? item_label(item->instruction.importer) : S("");
}

static Str matcher_of(Arena *arena, const Item *item)
{
    (void)arena;
    return item->hook->matcher;
}

static Str tools_of(Arena *arena, const Item *item)
{
    const Subagent *subagent = item->subagent;
    if (!subagent || !item_is_active(item))
        return S("");
    if (!subagent->has_all_tools)
        return subagent->tools.len ? strs_join(arena, subagent->tools, ", ") : S("none");
    if (subagent->denied_tools.len)
        return fmt(arena, "all but {}", strs_join(arena, subagent->denied_tools, ", "));
    return S("all");
}

typedef struct {
    const Item *item;
    size_t faults;
} SetUpRow;

typedef VEC(SetUpRow) SetUpRows;

// How many faults lose something, by the identity of their item.
static Map count_faults(Arena *arena, const Agent *agent)
{
    Map counts = {0};
    FOR_EACH (fault, agent->faults)
        if (fault->item && fault->loses > LOSES_NOTHING && !fault->may_be_meant)
            ++*OBTAIN(arena, &counts, item_identity(arena, fault->item), size_t);
    return counts;
}

static Str note_on(Arena *arena, SetUpRow row)
{
    const Item *item = row.item;
    State state = item->status.state;
    // A file that merely loads later needs no note: its row says when.
    bool loads_later = state == STATE_HIDDEN && item->instruction.loads != LOADS_AT_START;
    Strs notes = {0};
    if (state != STATE_LOADED && !loads_later)
        PUSH(arena, notes, str(state_name(state)));
    if (row.faults && item_is_active(item))
        PUSH(arena, notes, fmt(arena, "{n} fault{s}", row.faults));
    return strs_join(arena, notes, ", ");
}

static size_t urgency(const SetUpRow *row)
{
    enum { OTHER, IN_USE, BROKEN };
    State state = row->item->status.state;
    if (row->faults || state == STATE_REJECTED)
        return BROKEN;
    return state == STATE_LOADED || state == STATE_UNTRUSTED ? IN_USE : OTHER;
}

static int most_urgent_first(const void *a, const void *b)
{
    return ORDER(urgency(b), urgency(a));
}

// The parts of a plugin that is off have its row to speak for them.
static SetUpRows rows_of(Arena *arena, Items items)
{
    SetUpRows rows = {0};
    if (!items.len)
        return rows;
    Map faults = count_faults(arena, items.at[0]->agent);
    FOR_EACH (item, items) {
        const size_t *count = map_get(&faults, item_identity(arena, item));
        if (!item->plugin || state_is_active(item->plugin->status.state))
            PUSH(arena, rows, (SetUpRow){.item = item, .faults = count ? *count : 0});
    }
    SORT(rows, most_urgent_first);
    return rows;
}

static Str detail_cell(Arena *arena, Str (*detail)(Arena *, const Item *), const Item *item)
{
    if (!detail)
        return S("");
    return excerpt(arena, utf8_one_line(arena, detail(arena, item)), DETAIL_WIDTH);
}

static void write_section(Page *page, Section section, Items items)
{
    const Column columns[] = {{.title = section.title, .narrowest = 24},
                              {.title = section.detail_title, .narrowest = 12},
                              {.title = section.more_title, .narrowest = 16},
                              {.title = "from", .narrowest = 10},
                              {.title = "sent", .right_aligned = true},
                              {.title = "notes"}};
    Arena *arena = page->out.arena;
    SetUpRows rows = rows_of(arena, items);
    if (!rows.len)
        return;
    Table table = TABLE(columns);
    for (size_t i = 0; i < rows_shown(page, rows.len); i++) {
        const Item *item = rows.at[i].item;
        table_add(page, &table, item_is_active(item) ? PLAIN : DIM, item_label(item));
        table_add(page, &table, PLAIN, detail_cell(arena, section.detail, item));
        table_add(page, &table, PLAIN, detail_cell(arena, section.more, item));
        table_add(page, &table, PLAIN,
                  item->plugin ? item->plugin->name : str(scope_name(item->level)));
        table_add(page, &table, PLAIN, section.is_priced ? item_cost_text(arena, item) : S(""));
        table_add(page, &table, item_is_active(item) ? YELLOW : state_ink(item->status.state),
                  note_on(arena, rows.at[i]));
    }
    page_end_line(page);
    table_write(page, &table, 2);
    rows_write_rest(page, rows.len);
}

static void write_plugins(Page *page, const Agent *agent)
{
    static const Column columns[] = {{.title = "plugin", .narrowest = 20},
                                     {.title = "holds", .narrowest = 16},
                                     {.title = "scope"},
                                     {.title = "sent", .right_aligned = true},
                                     {.title = "notes"}};
    Arena *arena = page->out.arena;
    Plugins plugins = agent_plugins(arena, agent);
    if (!plugins.len)
        return;
    Table table = TABLE(columns);
    FOR_EACH (unit, plugins) {
        State state = unit.plugin->status.state;
        table_add(page, &table, state_is_active(state) ? PLAIN : DIM, unit.plugin->id);
        table_add(page, &table, PLAIN, count_by_kind(arena, unit.parts));
        table_add(page, &table, PLAIN, str(scope_name(unit.plugin->level)));
        table_add(page, &table, PLAIN, subtotal_text(arena, unit.parts));
        table_add(page, &table, state_ink(state),
                  state == STATE_LOADED ? S("") : str(state_name(state)));
    }
    page_end_line(page);
    table_write(page, &table, 2);
}

void write_set_up(Page *page, const Agent *agent, bool with_tokens)
{
    write_section(page,
                  (Section){.title = "instructions",
                            .detail_title = "loads",
                            .detail = when_loaded,
                            .more_title = "imported by",
                            .more = importer_of,
                            .is_priced = with_tokens},
                  agent->instructions);
    write_section(page,
                  (Section){.title = "subagent",
                            .detail_title = "tools",
                            .detail = tools_of,
                            .is_priced = with_tokens},
                  agent->subagents);
    write_section(page,
                  (Section){.title = "hook",
                            .detail_title = "matcher",
                            .detail = matcher_of,
                            .more_title = "runs",
                            .more = hook_shown_action},
                  agent->hooks);
    write_section(page, (Section){.title = "settings"}, agent->settings);
    write_plugins(page, agent);
}
