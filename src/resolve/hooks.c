// Finds the hooks of an agent.
#include "resolve/hooks.h"

#include "model/rules/hooks.h"
#include "resolve/agents/plugins.h"

void add_hooks(Resolver *r, const Value *events, const Location *location, const Plugin *plugin)
{
    FOR_EACH (event, value_members(events))
        FOR_EACH (group, value_items(event.value)) {
            Values hooks = value_items(value_get(group, "hooks"));
            FOR_EACH (hook, hooks) {
                const Value *text = value_get(hook, "command");
                if (!value_text(text).len)
                    continue;
                Item *item = add_item(r, ITEM_HOOK, location, plugin);
                item->name = event.key;
                item->description = text->text;
                item->line = text->line;
                apply_switches(r, item);
            }
        }
}
void add_plugin_hooks(Resolver *r, const Plugin *plugin, const Value *declared, Str file)
{
    Location location = declaration_location(plugin, file);
    const Value *hooks = declared;
    if (value_text(declared).len) {
        location = plugin_location(r, plugin, declared->text);
        const Config *config = read_config(r, location.path, SYNTAX_JSONC);
        if (failed(config->error) && !r->loadout->is_authored)
            add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                     .path = location.path,
                                     .error = config->error,
                                     .plugin = plugin});
        hooks = config->root;
    }
    if (value_get(hooks, "hooks"))
        hooks = value_get(hooks, "hooks");
    add_hooks(r, hooks, &location, plugin);
    FOR_EACH (item, value_items(declared))
        add_plugin_hooks(r, plugin, item, file);
}

static void add_hook_files(Resolver *r)
{
    Locations locations = find_locations(
        r, &(Place){.paths = "~/.codex/hooks.json;.codex/hooks.json", .climb = CLIMB_TO_ROOT});
    FOR_EACH (location, locations) {
        location.status =
            (Status){.state = STATE_UNTRUSTED,
                     .reason = S("Codex runs a hook only once it has been reviewed and trusted")};
        add_hooks(r, value_get(read_state(r, location.path), "hooks"), &location, NULL);
    }
}

const Fault *validate_settings_hooks(Resolver *r, const Item *settings)
{
    (void)r;
    (void)settings;
    return NULL;
}

void resolve_hooks(Resolver *r)
{
    if (r->harness->hooks == &CODEX_HOOKS)
        add_hook_files(r);
    if (!r->harness->hooks || !r->harness->hooks->in_settings)
        return;
    Settings hooks = find_settings(r, "hooks", S(""));
    FOR_EACH (found, hooks)
        add_hooks(r, found.value, &(Location){.path = found.file, .level = found.level}, NULL);
}

void judge_hooks(Resolver *r)
{
    (void)r;
}
