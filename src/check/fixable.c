// A finding's fixes go together, unless one of them is marked as a choice.
#include "check/fixable.h"

Fixes offered_fixes(Arena *arena, const Finding *finding)
{
    Fixes offered = {0};
    FOR_EACH (fix, finding->fixes)
        if (fix.edits.len && !fix.obstacle.len)
            PUSH(arena, offered, fix);
    return offered;
}

bool fixes_are_choices(Fixes offered)
{
    FOR_EACH (fix, offered)
        if (fix.is_choice)
            return offered.len > 1;
    return false;
}

bool finding_is_fixable(const Finding *finding)
{
    FOR_EACH (fix, finding->fixes)
        if (fix.is_certain)
            return true;
    return false;
}
