// The page's grid: a row for each item and plugin, with its best state in each agent.
#include "base/path.h"
#include "render/html.h"

enum { LONGEST_ACTION = 40 };

typedef struct {
    size_t order;
    const char *kind;
    Str name, path;
    Strs aliases;         // Its names in its own file, and in other agents
    const Status **cells; // One for each agent; NULL where it does not meet the thing
} GridRow;

typedef struct {
    Arena *arena;
    size_t width;
    Map rows; // GridRow
} Grid;

static void add_cell(Grid *grid, GridRow *row, size_t column, Status status)
{
    if (!row->cells)
        row->cells = NEW_ARRAY(grid->arena, const Status *, grid->width);
    if (row->cells[column] && !state_is_better(status.state, row->cells[column]->state))
        return;
    Status *cell = NEW(grid->arena, Status);
    *cell = status;
    row->cells[column] = cell;
}

static Str row_name(Arena *arena, const Item *item)
{
    if (item->kind == ITEM_HOOK)
        return fmt(arena, "{}: {}", item->name,
                   excerpt(arena, hook_shown_action(arena, item), LONGEST_ACTION));
    Str label = item_label(item);
    return label.len ? label : path_name(path_parent(item->path));
}

static void add_alias(Arena *arena, GridRow *row, Str name)
{
    if (name.len && str_find(row->name, name) == NOT_FOUND && !strs_have(row->aliases, name))
        PUSH(arena, row->aliases, name);
}

static void add_item_cell(Grid *grid, const Item *item, size_t column)
{
    Arena *arena = grid->arena;
    GridRow *row = OBTAIN(arena, &grid->rows, item_identity(arena, item), GridRow);
    if (!row->kind)
        *row = (GridRow){.order = item->kind == ITEM_COMMAND ? ITEM_SKILL : item->kind,
                         .kind = item_kind_name(item->kind),
                         .name = row_name(arena, item),
                         .path = display_path(item->agent->loadout,
                                              item->asset ? item->asset->path : item->path)};
    if (item->kind == ITEM_SKILL && item->asset) {
        add_alias(arena, row, item->name);
        add_alias(arena, row, item->asset->name);
    }
    Status status = item->status;
    if (!status.reason.len && status.state == STATE_LOADED)
        status.reason = describe_sending(arena, item);
    add_cell(grid, row, column, status);
}

static void add_agent(Grid *grid, const Agent *agent, size_t column)
{
    Arena *arena = grid->arena;
    Items items = agent_items(arena, agent);
    FOR_EACH (item, items)
        add_item_cell(grid, item, column);
    FOR_EACH (plugin, agent->plugins) {
        if (plugin->status.cause == CAUSE_STALE)
            continue;
        GridRow *row = OBTAIN(arena, &grid->rows, fmt(arena, "plugin {}", plugin->id), GridRow);
        if (!row->kind)
            *row = (GridRow){.order = SIZE_MAX,
                             .kind = "plugin",
                             .name = plugin->id,
                             .path = display_path(agent->loadout, plugin->folder)};
        add_cell(grid, row, column, plugin->status);
    }
}

static int by_kind_then_name(const void *left, const void *right)
{
    const GridRow *a = *(GridRow *const *)left;
    const GridRow *b = *(GridRow *const *)right;
    return a->order == b->order ? str_cmp(a->name, b->name) : ORDER(a->order, b->order);
}

static void describe_row(Object o, const GridRow *row, size_t width)
{
    put_text(o, "kind", str(row->kind));
    put_shown(o, "name", row->name);
    put_shown(o, "aliases", strs_join(o.arena, row->aliases, ", "));
    put_shown(o, "path", row->path);
    Value *cells = put_list(o, "cells");
    for (size_t i = 0; i < width; i++) {
        if (!row->cells[i]) {
            PUSH(o.arena, cells->items, value_null(o.arena));
            continue;
        }
        Object cell = add_object(o.arena, cells);
        put_text(cell, "state", str(state_name(row->cells[i]->state)));
        put_shown(cell, "reason", row->cells[i]->reason);
    }
}

void put_page_items(Object top, Agents agents)
{
    Arena *arena = top.arena;
    Grid grid = {.arena = arena, .width = agents.len};
    FOR_EACH (agent, agents)
        add_agent(&grid, agent, agent_index);
    VEC(GridRow *) rows = {0};
    FOR_EACH (entry, grid.rows.items)
        PUSH(arena, rows, (GridRow *)entry.value);
    SORT(rows, by_kind_then_name);
    Value *list = put_list(top, "items");
    FOR_EACH (row, rows)
        describe_row(add_object(arena, list), row, grid.width);
}
