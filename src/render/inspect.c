// `inspect`: tables of a source's plugins and skills, the riskiest first, and then what the gate
// found.
#include "base/utf8.h"
#include "render/grants.h"
#include "render/install_lists.h"

static const Ink VERDICT_INKS[] = {
    [RECOMMEND_APPROVE] = GREEN, [RECOMMEND_CAUTION] = YELLOW, [RECOMMEND_REJECT] = RED};

static int riskiest_first(const void *a, const void *b)
{
    return ORDER((*(const Assessment *const *)b)->score, (*(const Assessment *const *)a)->score);
}

static void add_row(Page *page, Table *table, const Assessment *found)
{
    Arena *arena = page->out.arena;
    const Package *package = found->package;
    Recommendation verdict = assessment_recommendation(found);
    table_add(page, table, PLAIN, package->name);
    table_add(page, table, PLAIN, fmt(arena, "{}", found->score));
    table_add(page, table, VERDICT_INKS[verdict], str(recommendation_name(verdict)));
    table_add(page, table, PLAIN, fmt(arena, "{}", found->scripts.len));
    table_add(page, table, PLAIN,
              strs_join(arena, assessment_codes(arena, found, RISK_INFO), ", "));
    table_add(page, table, DIM, utf8_one_line(arena, package->description));
}

static void write_count(Page *page, const InspectResult *source, size_t count, const char *noun)
{
    PARAGRAPH(page, BOLD, 0, source->commit.len ? "{n} {}{s} in {} at {}" : "{n} {}{s} in {}",
              count, noun, source->origin.canonical, str_take(source->commit, SHORT_HASH));
}

static void write_skills(Page *page, const InspectResult *source)
{
    static const Column columns[] = {{.title = "skill"},
                                     {.title = "risk", .right_aligned = true},
                                     {.title = "verdict"},
                                     {.title = "scripts", .right_aligned = true},
                                     {.title = "findings", .narrowest = 24},
                                     {.title = "description", .narrowest = 20}};
    Table table = TABLE(columns);
    Assessments skills = {0};
    FOR_EACH (found, source->skills)
        PUSH(page->out.arena, skills, found);
    SORT(skills, riskiest_first);
    write_count(page, source, skills.len, "skill");
    for (size_t i = 0; i < skills.len && i < install_list_limit(page); i++)
        add_row(page, &table, skills.at[i]);
    table_write(page, &table, 2);
    install_write_omitted(page, skills.len);
}

// A verdict follows the score, and the gate has rules of its own.
static void write_gate(Page *page, const InspectResult *source)
{
    Arena *arena = page->out.arena;
    Strs blocked = {0};
    Strs let_in = {0};
    FOR_EACH (found, source->skills) {
        Strs reasons = assessment_obstacles(arena, found, source->limit);
        if (reasons.len)
            PUSH(arena, blocked,
                 fmt(arena, "{}: {}", found->package->name, strs_join(arena, reasons, ", ")));
        else if (assessment_recommendation(found) != RECOMMEND_APPROVE)
            PUSH(arena, let_in, found->package->name);
    }
    Str severity = str(risk_name(source->limit.severity));
    Str heading = fmt(
        arena, "'add' stops at a finding of {} or worse, or a file that is not scanned", severity);
    install_write_list(page, str_c(arena, heading), blocked, PLAIN);
    if (let_in.len)
        PARAGRAPH(page, PLAIN, 0,
                  "'add' would not stop {}: the findings add up, but none is {} or worse.",
                  strs_sentence(arena, let_in, install_list_limit(page)), severity);
}

static Str describe_contents(Arena *arena, const PluginAssessment *plugin)
{
    static const ItemKind kinds[] = {ITEM_SKILL, ITEM_COMMAND, ITEM_SUBAGENT};
    Strs parts = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t count = plugin_assets(arena, plugin, kinds[i]).len;
        if (count)
            PUSH(arena, parts, fmt(arena, "{n} {}{s}", count, item_kind_name(kinds[i])));
    }
    if (plugin->loadout->grants.len)
        PUSH(arena, parts, grants_summary(arena, plugin->loadout->grants));
    return strs_join(arena, parts, ", ");
}

static void write_plugin_table(Page *page, const PluginAssessments *plugins)
{
    static const Column columns[] = {{.title = "plugin"},
                                     {.title = "risk", .right_aligned = true},
                                     {.title = "verdict"},
                                     {.title = "holds", .narrowest = 30},
                                     {.title = "findings", .narrowest = 20}};
    Arena *arena = page->out.arena;
    Table table = TABLE(columns);
    for (size_t i = 0; i < MIN(plugins->assessed.len, install_list_limit(page)); i++) {
        const PluginAssessment *plugin = plugins->assessed.at[i];
        Strs codes = plugin_codes(arena, plugin);
        if (plugin->unread.len)
            PUSH(arena, codes, S("not all read"));
        table_add(page, &table, PLAIN, plugin->name);
        table_add(page, &table, PLAIN, fmt(arena, "{}", plugin->score));
        table_add(page, &table, VERDICT_INKS[plugin->verdict],
                  str(recommendation_name(plugin->verdict)));
        table_add(page, &table, PLAIN, describe_contents(arena, plugin));
        table_add(page, &table, PLAIN, strs_join(arena, codes, ", "));
    }
    table_write(page, &table, 2);
    install_write_omitted(page, plugins->assessed.len);
}

static void write_plugin_grants(Page *page, const PluginAssessments *plugins)
{
    size_t count = 0;
    FOR_EACH (plugin, plugins->assessed) {
        if (!plugin->loadout->grants.len || count++ >= install_list_limit(page))
            continue;
        if (count == 1)
            PARAGRAPH(page, BOLD, 0, "What they grant");
        page_paragraph(page, BOLD, 2, plugin->name);
        write_grants_briefly(page, grants_of_findings(plugin->loadout, plugin->findings), 4);
    }
    install_write_omitted(page, count);
}

static void write_plugins(Page *page, const InspectResult *source)
{
    Arena *arena = page->out.arena;
    const PluginAssessments *plugins = &source->plugins;
    write_count(page, source, plugins->assessed.len, "plugin");
    if (plugins->assessed.len)
        write_plugin_table(page, plugins);
    write_plugin_grants(page, plugins);
    Strs unread = {0};
    FOR_EACH (plugin, plugins->assessed)
        if (plugin->unread.len)
            PUSH(arena, unread,
                 fmt(arena, "{}: {}", plugin->name, strs_join(arena, plugin->unread, "; ")));
    install_write_list(page, "Not read", unread, PLAIN);
    Strs unseen = {0};
    FOR_EACH (plugin, plugins->unseen)
        PUSH(arena, unseen, fmt(arena, "{}: {}", plugin.name, plugin.reason));
    install_write_list(page, "Listed, but not looked into", unseen, PLAIN);
}

static Str risk_key(Arena *arena, Str folder, RiskFinding finding)
{
    return fmt(arena, folder.len ? "{} {}/{}" : "{} {}{}", finding.check->id, folder, finding.file);
}

// A plugin's skill is listed once, as a skill.
static NamedRisks all_risks(Arena *arena, const InspectResult *source)
{
    NamedRisks risks = {0};
    Map listed = {0};
    FOR_EACH (skill, source->skills) {
        add_named_risks(arena, &risks, skill->package->name, skill);
        FOR_EACH (finding, skill->findings)
            map_add(arena, &listed, risk_key(arena, skill->package->path, finding));
    }
    FOR_EACH (plugin, source->plugins.assessed)
        FOR_EACH (part, plugin->parts)
            FOR_EACH (finding, part->findings)
                if (map_add(arena, &listed, risk_key(arena, plugin->path, finding)))
                    PUSH(arena, risks, (NamedRisk){.owner = plugin->name, .finding = finding});
    return risks;
}

static bool has_plugins(const InspectResult *source)
{
    return source->plugins.assessed.len || source->plugins.unseen.len;
}

static void write_inspect(Page *page, const Result *result)
{
    const InspectResult *source = result->inspect;
    if (has_plugins(source))
        write_plugins(page, source);
    if (source->skills.len)
        write_skills(page, source);
    install_write_named_risks(page, all_risks(page->out.arena, source));
    write_gate(page, source);
    PARAGRAPH(page, DIM, 0, "A clean scan does not prove that a {} is safe.",
              has_plugins(source) ? "plugin" : "skill");
}

static void put_asset_names(Object o, const char *key, const PluginAssessment *plugin,
                            ItemKind kind)
{
    Value *names = put_list(o, key);
    Assets assets = plugin_assets(o.arena, plugin, kind);
    FOR_EACH (asset, assets)
        add_text(o.arena, names, asset->name);
}

static void put_plugin(Object o, const PluginAssessment *plugin)
{
    put_text(o, "name", plugin->name);
    put_text(o, "path", plugin->path.len ? plugin->path : S("."));
    put_count(o, "risk_score", plugin->score);
    put_text(o, "recommendation", str(recommendation_name(plugin->verdict)));
    put_asset_names(o, "skills", plugin, ITEM_SKILL);
    put_asset_names(o, "commands", plugin, ITEM_COMMAND);
    put_asset_names(o, "subagents", plugin, ITEM_SUBAGENT);
    put_value(o, "grants",
              grants_value(o.arena, plugin->loadout,
                           grants_of_findings(plugin->loadout, plugin->findings)));
    Value *findings = put_list(o, "findings");
    FOR_EACH (part, plugin->parts)
        FOR_EACH (finding, part->findings)
            skillporter_add_risk(o.arena, findings, &finding);
    put_texts(o, "unread", plugin->unread);
}

static const Value *inspect_json(Arena *arena, const Result *result)
{
    const InspectResult *source = result->inspect;
    Object o = {.arena = arena, .map = value_copy(arena, skillporter_inspect(arena, result))};
    if (!has_plugins(source))
        return o.map;
    Value *list = put_list(o, "plugins");
    FOR_EACH (plugin, source->plugins.assessed)
        put_plugin(add_object(arena, list), plugin);
    list = put_list(o, "plugins_not_inspected");
    FOR_EACH (plugin, source->plugins.unseen) {
        Object one = add_object(arena, list);
        put_text(one, "name", plugin.name);
        put_text(one, "reason", plugin.reason);
    }
    return o.map;
}

const View INSPECT_VIEW = {.write = write_inspect, .json = inspect_json};
const View ASSESS_VIEW = {.json = skillporter_assess};
