// The two examples of a check are stored as one diff, whose format the file's first lines give.
#include "ops/check_example.h"

extern const unsigned char CHECK_EXAMPLES[];

static void add_line(Arena *arena, CheckExample *example, Str line)
{
    char mark = line.ptr[0];
    ExampleLine added = {.text = str_skip(line, 1), .differs = mark != ' '};
    if (mark != '+')
        PUSH(arena, example->wrong, added);
    if (mark != '-')
        PUSH(arena, example->right, added);
}

CheckExample check_example(Arena *arena, const Check *check)
{
    CheckExample example = {0};
    FOR_EACH_FIELD (line, str((const char *)CHECK_EXAMPLES), '\n') {
        if (example.command.len && !line.len)
            break;
        if (example.command.len)
            add_line(arena, &example, line);
        else if (str_eat(&line, "@ ") && str_is(str_cut(&line, ':'), check->id))
            example.command = fmt(arena, "loadout{}", line.len ? line : S(" scan"));
    }
    if (check->rests_on == FACT_WINDOWS && !quotes_for_powershell(arena))
        example.command = fmt(arena, "LOADOUT_SYSTEM=windows {}", example.command);
    return example;
}
