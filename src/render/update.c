// `update`: a table of the skills that are not up to date; for each, its diff or what holds it
// back; and what the whole change adds.
#include "ops/update.h"

#include "render/change_view.h"
#include "render/formats.h"
#include "render/install_lists.h"
#include "render/patch.h"
#include "secret/file_text.h"

enum { SHOWN_COMMIT = 8, MOST_NAMED = 3, SHORT_SIDE = 20 };

static Ink update_ink(const Update *update)
{
    if (update->state >= UPDATE_CONFLICT)
        return RED;
    return update->state >= UPDATE_BEHIND ? YELLOW : DIM;
}

static Str commits_text(Arena *arena, const Update *update)
{
    Str from = str_take(update->locked.commit, SHOWN_COMMIT);
    if (update->state < UPDATE_BEHIND || !update->commit.len)
        return from;
    return fmt(arena, "{} -> {}", from.len ? from : S("?"), str_take(update->commit, SHOWN_COMMIT));
}

static Str note_text(Arena *arena, const Update *update)
{
    if (update->state == UPDATE_PINNED)
        return S("it stays at this commit");
    if (update->state == UPDATE_NO_UPSTREAM)
        return S("its source is no git repository");
    if (!update->package.name.len)
        return S("");
    Str files = S("none of its files changed");
    if (update->changed.len)
        files = fmt(arena, "{n} file{s} changed: {}", update->changed.len,
                    strs_sentence(arena, update->changed, MOST_NAMED));
    if (update->state == UPDATE_MOVED)
        return fmt(arena, "{}; {}", update->reason, files);
    return files;
}

static Str tally(Arena *arena, Updates updates)
{
    Strs parts = {0};
    for (UpdateState state = 0; state < UPDATE_STATE_COUNT; state++) {
        size_t count = 0;
        FOR_EACH (update, updates)
            count += update->state == state;
        const char *word = update_state_name(state);
        if (state == UPDATE_CURRENT || state == UPDATE_CONFLICT)
            word = state == UPDATE_CURRENT ? "up to date" : "in conflict";
        if (count)
            PUSH(arena, parts, fmt(arena, "{n} {}", count, word));
    }
    return fmt(arena, "{n} locked skill{s}{}{}", updates.len, parts.len ? ": " : "",
               strs_join(arena, parts, ", "));
}

static void write_table(Page *page, Updates updates)
{
    static const Column columns[] = {{.title = "skill"},
                                     {.title = "state"},
                                     {.title = "commit"},
                                     {.title = "notes", .narrowest = 20, .is_prose = true}};
    Arena *arena = page->out.arena;
    Table table = TABLE(columns);
    page_paragraph(page, BOLD, 0, tally(arena, updates));
    FOR_EACH (update, updates) {
        if (update->state == UPDATE_CURRENT && !page->is_verbose)
            continue;
        table_add(page, &table, PLAIN, update->locked.name);
        table_add(page, &table, update_ink(update), str(update_state_name(update->state)));
        table_add(page, &table, PLAIN, commits_text(arena, update));
        table_add(page, &table, PLAIN, note_text(arena, update));
    }
    if (table.cells.len)
        table_write(page, &table, 2);
}

// A credential may be named on a line above the conflict.
static Str masked_side(Arena *arena, const Tree *tree, Str path, Str text)
{
    const TreeFile *file = tree_file(tree, path);
    Str whole = file ? file->bytes : S("");
    size_t start = text.len ? str_find(whole, text) : NOT_FOUND;
    return mask_file_part(arena, path, start == NOT_FOUND ? S("") : str_take(whole, start), text);
}

static void write_side(Page *page, Ink ink, const char *label, Str text)
{
    size_t count = 0;
    for (Str rest = text; rest.len; count++) {
        Str line = str_cut(&rest, '\n');
        str_eat_end(&line, "\r");
        if (page->is_verbose || count < SHORT_SIDE)
            LINE(page, ink, "    {} | {}", label, line);
    }
    if (count > SHORT_SIDE && !page->is_verbose)
        PARAGRAPH(page, DIM, 4, "and {n} more line{s}; --verbose shows all", count - SHORT_SIDE);
}

static void write_conflict(Page *page, const Update *update, Conflict conflict)
{
    Arena *arena = page->out.arena;
    Str name = update->locked.name;
    if (conflict.cause)
        PARAGRAPH(page, PLAIN, 2, "{}/{}: {}", name, conflict.path, conflict.cause);
    else if (!conflict.lines.local.len || !conflict.lines.upstream.len)
        PARAGRAPH(page, PLAIN, 2, "{}/{}:{}, which {} removed", name, conflict.path,
                  conflict.lines.line, conflict.lines.local.len ? "upstream" : "you");
    else
        PARAGRAPH(page, PLAIN, 2, "{}/{}:{}", name, conflict.path, conflict.lines.line);
    write_side(page, YELLOW, "local   ",
               masked_side(arena, &update->local, conflict.path, conflict.lines.local));
    write_side(page, BLUE, "upstream",
               masked_side(arena, &update->package.tree, conflict.path, conflict.lines.upstream));
}

static Strs remarks(Arena *arena, const Update *update)
{
    Strs sentences = {0};
    if (update->reason.len)
        PUSH(arena, sentences, update->reason);
    if (update->later_tag.len)
        PUSH(arena, sentences,
             fmt(arena, "it follows the tag {}, and upstream has released {}; to move on, {}",
                 update->origin.ref, update->later_tag,
                 update->is_foreign ? "use the installer that put it here"
                                    : "change its ref in the manifest"));
    if (update->is_tag && update->package.name.len && !update_changes_ref(update))
        PUSH(arena, sentences,
             fmt(arena, "upstream moved the tag {} to another commit", update->origin.ref));
    if (update->package.name.len && update_changes_ref(update))
        PUSH(arena, sentences,
             fmt(arena, "the manifest now has it follow {}",
                 update->origin.ref.len ? update->origin.ref : S("the default branch")));
    if (!update->has_base && update->package.name.len && update->locked.commit.len)
        PUSH(arena, sentences,
             S("upstream no longer gives the locked commit, as after a force-push"));
    if (update->kept.len && update->state == UPDATE_BEHIND)
        PUSH(arena, sentences,
             fmt(arena, "your edits of {} are kept{}", strs_sentence(arena, update->kept, SIZE_MAX),
                 update->locks_kept ? ", and written to loadout.lock" : ""));
    if (update->conflicts.len && update->state == UPDATE_BEHIND)
        PUSH(arena, sentences,
             fmt(arena, "--prefer settles {n} conflict{s}", update->conflicts.len));
    return sentences;
}

static void write_diff(Page *page, const Update *update)
{
    if (update->merged.hash.len)
        write_tree_patch(page, update->locked.name, &update->local, &update->merged);
}

static void write_skill(Page *page, const Update *update)
{
    Arena *arena = page->out.arena;
    Strs sentences = remarks(arena, update);
    bool has_diff =
        update->merged.hash.len && tree_changed_paths(arena, &update->local, &update->merged).len;
    if ((!sentences.len && !has_diff) || update->state == UPDATE_MOVED)
        return;
    page_end_line(page);
    write_diff(page, update);
    FOR_EACH (sentence, sentences)
        PARAGRAPH(page, update_ink(update), 0, "{}: {}.", update->locked.name, sentence);
    FOR_EACH (conflict, update->conflicts)
        write_conflict(page, update, conflict);
    if (update->assessment && update->state == UPDATE_BLOCKED) {
        const Assessment *assessment = update->assessment;
        install_write_risks(page, (Assessments){.at = &assessment, .len = 1});
    }
    FOR_EACH (command, update->advice)
        LINE(page, CYAN, "  {}", command);
}

static Str grant_file(const UpdateResult *answer, GrantChange change)
{
    return shown(answer->after, change.after ? change.after->path : change.before->path);
}

// Nothing that the user is asked to agree to is cut short.
static void write_grants(Page *page, const UpdateResult *answer)
{
    Arena *arena = page->out.arena;
    if (answer->commands.len || answer->grants.len)
        PARAGRAPH(page, BOLD, 0, "Commands and grants");
    FOR_EACH (sentence, answer->commands)
        LINE(page, PLAIN, "  {}", sentence);
    FOR_EACH (change, answer->grants) {
        PARAGRAPH(page, PLAIN, 2, "{} {}", grant_file(answer, change),
                  grant_change_sentence(arena, change));
        Strs lines = grant_change_diff(arena, change, false);
        FOR_EACH (line, lines)
            LINE(page, str_starts(line, "-") ? RED : GREEN, "    {}", line);
    }
}

static void write_review(Page *page, const UpdateResult *answer)
{
    page_end_line(page);
    write_grants(page, answer);
    if (answer->findings.len)
        PARAGRAPH(page, BOLD, 0, "New findings");
    FindingWriter writer = {.page = page, .loadout = answer->after, .in_full = page->is_verbose};
    FOR_EACH (finding, answer->findings)
        write_finding(&writer, finding);
    write_legend(&writer);
    write_effects(page, answer->change->effects);
}

void write_update_proposal(Page *page, const UpdateResult *answer)
{
    write_table(page, answer->updates);
    FOR_EACH (update, answer->updates)
        write_skill(page, update);
    if (answer->change)
        write_review(page, answer);
}

static void write_plugins(Page *page, OutdatedPlugins plugins)
{
    if (plugins.len)
        PARAGRAPH(page, BOLD, 0, "{n} plugin{s} behind the marketplace's copy on this disk",
                  plugins.len);
    FOR_EACH (plugin, plugins) {
        if (plugin.offered.len)
            PARAGRAPH(page, PLAIN, 2, "{} in {}: {} -> {}", plugin.id, plugin.harness->name,
                      plugin.installed, plugin.offered);
        else
            PARAGRAPH(page, PLAIN, 2, "{} in {}: it has no version, and its files differ",
                      plugin.id, plugin.harness->name);
        LINE(page, CYAN, "    {}", plugin.command);
    }
}

static void write_update(Page *page, const Result *result)
{
    const UpdateResult *answer = result->update;
    if (!answer->change || !answer->change->was_shown)
        write_update_proposal(page, answer);
    Strs behind = {0};
    Strs held = {0};
    size_t moved = 0;
    FOR_EACH (update, answer->updates) {
        moved += update->state == UPDATE_MOVED;
        if (update->state == UPDATE_BEHIND)
            PUSH(page->out.arena, behind, update->locked.name);
        else if (update_is_held(update))
            PUSH(page->out.arena, held, update->locked.name);
    }
    if (answer->is_check && behind.len)
        PARAGRAPH(page, PLAIN, 0, "'loadout update{}' shows the changes, and asks.",
                  scope_option(answer->scope));
    if (moved)
        PARAGRAPH(page, PLAIN, 0, "'loadout update --follow{}' also takes a skill that moved.",
                  scope_option(answer->scope));
    write_plugins(page, answer->plugins);
    if (!answer->is_check && held.len)
        PARAGRAPH(page, YELLOW, 0, "Not updated: {}.",
                  strs_sentence(page->out.arena, held, MOST_NAMED));
    if (answer->change)
        write_change_outcome(page, answer->change);
}

static void put_conflicts(Object o, const Update *update)
{
    Value *list = put_list(o, "conflicts");
    FOR_EACH (conflict, update->conflicts) {
        Object one = add_object(o.arena, list);
        put_text(one, "file", conflict.path);
        put_count(one, "line", conflict.lines.line);
        put_optional(one, "cause", str(conflict.cause));
        put_text(one, "local",
                 masked_side(o.arena, &update->local, conflict.path, conflict.lines.local));
        put_text(
            one, "upstream",
            masked_side(o.arena, &update->package.tree, conflict.path, conflict.lines.upstream));
    }
}

static void put_skill(Object o, const UpdateResult *answer, const Update *update)
{
    bool is_done = update->state == UPDATE_BEHIND && answer->change &&
                   answer->change->outcome == OUTCOME_APPLIED;
    put_text(o, "name", update->locked.name);
    put_text(o, "state", is_done ? S("updated") : str(update_state_name(update->state)));
    put_text(o, "source", update->locked.source);
    put_optional(o, "ref", update->locked.ref);
    put_optional(o, "from", update->locked.commit);
    put_optional(o, "to", update->commit);
    put_optional(o, "later_tag", update->later_tag);
    put_texts(o, "changed_files", update->changed);
    put_texts(o, "remarks", remarks(o.arena, update));
    put_texts(o, "advice", update->advice);
    if (answer->is_check)
        return;
    put_texts(o, "kept_edits", update->kept);
    put_conflicts(o, update);
    if (update->assessment) {
        put_count(o, "risk_score", update->assessment->score);
        put_texts(o, "finding_codes", assessment_codes(o.arena, update->assessment, RISK_INFO));
    }
    Page page = page_new(o.arena, (Look){0});
    write_diff(&page, update);
    put_text(o, "diff", buf_str(&page.out));
}

static void put_review(Object o, const UpdateResult *answer)
{
    const ChangeResult *change = answer->change ? answer->change : &(ChangeResult){0};
    put_change_outcome(o, change);
    put_texts(o, "commands", answer->commands);
    Value *list = put_list(o, "grants");
    FOR_EACH (grant, answer->grants) {
        Object one = add_object(o.arena, list);
        put_text(one, "file", grant_file(answer, grant));
        put_text(one, "change", grant_change_sentence(o.arena, grant));
        put_texts(one, "diff", grant_change_diff(o.arena, grant, false));
    }
    list = put_list(o, "new_findings");
    FOR_EACH (finding, answer->findings) {
        Object one = add_object(o.arena, list);
        put_text(one, "check_id", str(finding->check->id));
        put_text(one, "severity", str(severity_name(finding->severity)));
        put_text(one, "message", finding->message);
    }
    put_effects(o, change->effects);
}

static void put_plugins(Object o, OutdatedPlugins plugins)
{
    Value *list = put_list(o, "plugins");
    FOR_EACH (plugin, plugins) {
        Object one = add_object(o.arena, list);
        put_text(one, "id", plugin.id);
        put_text(one, "harness", str(plugin.harness->id));
        put_optional(one, "from", plugin.installed);
        put_optional(one, "to", plugin.offered);
        put_text(one, "command", plugin.command);
    }
}

static const Value *update_json(Arena *arena, const Result *result)
{
    const UpdateResult *answer = result->update;
    Object o = object(arena);
    put_count(o, "schema", JSON_SCHEMA);
    Value *list = put_list(o, "skills");
    FOR_EACH (update, answer->updates)
        put_skill(add_object(arena, list), answer, update);
    if (answer->is_check)
        put_plugins(o, answer->plugins);
    else
        put_review(o, answer);
    return o.map;
}

const View UPDATE_VIEW = {.write = write_update, .json = update_json};
