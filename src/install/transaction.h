// Whether a site has an interrupted change, for the MCP tools.
#pragma once

#include "change/transaction.h"
#include "install/site.h"

static inline bool state_is_interrupted(const Site *site)
{
    return transaction_is_unfinished(site->context, site->base);
}
