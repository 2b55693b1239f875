// Eve has no folder of its own: its sign is agent/ together with a dependency in package.json.
#include "resolve/agents/agents.h"
#include "resolve/resolver.h"

static Str project_sign(Resolver *r)
{
    Str root = r->loadout->root;
    if (r->loadout->without_project ||
        !file_exists(r->overlay, path_join(r->arena, root, S("agent"))))
        return S("");
    const Value *package =
        read_config(r, path_join(r->arena, root, S("package.json")), SYNTAX_BOM)->root;
    if (value_get(package, "dependencies.eve") || value_get(package, "devDependencies.eve"))
        return S("package.json");
    return S("");
}

const Quirks EVE_QUIRKS = {.project_sign = project_sign};
