#include "resolve/agents/agents.h"
#include "resolve/resolver.h"

// Eve has no folder of its own: the sign is agent/ together with a dependency.
static bool is_in_use(Resolver *r)
{
    Str root = r->loadout->root;
    if (r->loadout->without_project ||
        !file_exists(r->overlay, path_join(r->arena, root, S("agent"))))
        return false;
    const Value *package =
        read_config(r, path_join(r->arena, root, S("package.json")), SYNTAX_BOM)->root;
    return value_get(package, "dependencies.eve") || value_get(package, "devDependencies.eve");
}

const Quirks EVE_QUIRKS = {.is_in_use = is_in_use};
