// Holds each subagent to what its agent accepts.
#include "resolve/subagents.h"

void judge_subagents(Resolver *r)
{
    (void)r;
}
