// Prices the text around instruction files. The agents' own words are kept as measured counts, and
// only what comes from the set-up, such as a file's path, is counted here.
#include "resolve/bill_framing.h"

#include "base/path.h"
#include "format/tokens.h"
#include "model/rules/listing.h"
#include "resolve/bill.h"

static size_t header_cost(const Header *header, const Item *item)
{
    Str path = item->path;
    const Item *importer = item->instruction.importer;
    if (header->is_relative && importer && path_within(path, path_parent(importer->path)))
        path = path_below(path, path_parent(importer->path));
    return header->tokens + header->paths * count_tokens(path);
}

static size_t file_framing(const InstructionFraming *framing, const Item *item)
{
    if (!item->asset) // The text of a setting
        return 0;
    switch (item->instruction.kind) {
    case INSTRUCTION_STYLE:
        return framing->style_tokens;
    case INSTRUCTION_IMPORT:
        return header_cost(&framing->import, item);
    case INSTRUCTION_RULE:
        return header_cost(&framing->rule, item);
    default:
        return header_cost(&framing->file, item);
    }
}

static size_t sent_files_framing(const Agent *agent, bool once_trusted)
{
    const InstructionFraming *framing = &agent->harness->listing->instructions;
    size_t tokens = 0;
    unsigned levels = 0;
    FOR_EACH (item, agent->instructions) {
        if (!item_is_billed(item, once_trusted) || !item->tokens)
            continue;
        tokens += file_framing(framing, item);
        if (item->asset && item->instruction.kind != INSTRUCTION_STYLE)
            levels |= item->level;
    }
    if (!levels)
        return tokens;
    if (levels & LEVEL_USER)
        tokens += framing->user_tokens;
    if (levels & LEVEL_PROJECT)
        tokens += header_cost(&framing->project, &(Item){.path = agent->loadout->root});
    if (levels & LEVEL_USER && levels & LEVEL_PROJECT)
        tokens += framing->divider_tokens;
    return tokens + framing->tokens;
}

static size_t scoped_row_cost(const Item *rule)
{
    Arena scratch = {0};
    Str root = rule->agent->loadout->root;
    Str path = path_within(rule->path, root) ? path_below(rule->path, root) : rule->path;
    Str patterns = strs_join(&scratch, rule->instruction.patterns, ", ");
    Str description = value_get_text(rule->asset->document.fields, "description");
    size_t tokens =
        count_tokens(fmt(&scratch, "| {} | '{}' | {} |\n", patterns, path, description));
    arena_free(&scratch);
    return tokens;
}

static size_t scoped_table_cost(const Agent *agent)
{
    size_t heading = agent->harness->listing->instructions.scoped_table_tokens;
    if (!heading)
        return 0;
    size_t rows = 0;
    FOR_EACH (item, agent->instructions)
        if (item->status.state == STATE_HIDDEN && item->instruction.kind == INSTRUCTION_RULE &&
            item->instruction.loads == LOADS_FOR_PATTERNS && !item->nested_in.len)
            rows += scoped_row_cost(item);
    return rows ? heading + rows : 0;
}

static size_t lost_imports_cost(const Agent *agent, bool once_trusted)
{
    const Header *error = &agent->harness->listing->instructions.lost_import;
    if (!error->tokens)
        return 0;
    size_t tokens = 0;
    FOR_EACH (fault, agent->faults)
        if (fault->kind == FAULT_IMPORT && fault->item && item_is_billed(fault->item, once_trusted))
            tokens += header_cost(error, fault->item);
    return tokens;
}

size_t instructions_framing(const Agent *agent, bool once_trusted)
{
    return sent_files_framing(agent, once_trusted) + lost_imports_cost(agent, once_trusted) +
           scoped_table_cost(agent);
}
