// A finding's choices stand in for the edits of its fixes.
#include "check/fixable.h"

Fixes offered_fixes(Arena *arena, const Finding *finding)
{
    Fixes offered = {0};
    FOR_EACH (choice, finding->choices)
        if (!choice.obstacle.len)
            PUSH(arena, offered, choice);
    FOR_EACH (fix, finding->fixes)
        if (fix.edits.len && !fix.obstacle.len && !finding->choices.len)
            PUSH(arena, offered, fix);
    return offered;
}

bool finding_is_fixable(const Finding *finding)
{
    FOR_EACH (fix, finding->fixes)
        if (fix.is_certain)
            return true;
    return false;
}
