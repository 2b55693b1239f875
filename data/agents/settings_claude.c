// What Claude Code accepts in a settings file.
#include "model/rules/settings.h"

const Shape CLAUDE_SETTINGS_SHAPE = {
    .name = "an object",
    .kinds = KIND(MAP),
    .fields = FIELDS({"cleanupPeriodDays", &A_NUMBER, .loses = LOSES_FILE},
                     {"model", &A_STRING, .loses = LOSES_FILE})};
