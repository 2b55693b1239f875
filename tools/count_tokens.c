// For `make bench`: the token counter alone, on one core.
#include "base/file.h"
#include "format/tokens.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    Arena arena = {0};
    FileContent file = file_read(&arena, ON_DISK, str(argc == 2 ? argv[1] : ""), SIZE_MAX);
    if (failed(file.error))
        (void)fputs("usage: count_tokens FILE\n", stderr);
    else
        printf("%zu\n", count_tokens(file.bytes));
    arena_free(&arena);
    return failed(file.error);
}
