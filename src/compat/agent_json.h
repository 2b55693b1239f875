// The keys about one agent that `list`, `why` and `context` share.
#pragma once

#include "ops/items.h"
#include "secret/object.h"

// "starts" and "start_fault"
void put_start(Object o, const Agent *agent);
// "bill", and "uncounted" for what it cannot hold
void put_bill(Object top, const Agent *agent);
// "hooks", "settings" and "plugins"
void put_set_up(Object o, const Agent *agent);

void put_items(Object o, const char *key, Items items, void describe(Object, const Item *));
// "state", "reason", "scope" and "plugin"
void put_status(Object o, const Item *item);
void describe_plugin(Object o, PluginParts unit);
// Null where the cost cannot be known without running something.
void put_billed_tokens(Object o, const Item *item);
