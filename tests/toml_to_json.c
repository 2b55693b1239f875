// For the tests in JavaScript, which has no TOML reader.
#include "base/file.h"
#include "format/config.h"
#include "format/json.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    Arena arena = {0};
    Config config = config_read(&arena, ON_DISK, str(argc == 2 ? argv[1] : ""), SYNTAX_TOML);
    if (config.root)
        puts(str_c(&arena, json_text(&arena, config.root, JSON_COMPACT)));
    else
        (void)fprintf(stderr, "%s\n", str_c(&arena, error_text(&arena, config.error)));
    arena_free(&arena);
    return !config.root;
}
