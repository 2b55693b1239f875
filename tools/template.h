// The main() of a generator that fills in a template at build time.
#pragma once

#include "base/buf.h"
#include "base/file.h"
#include "base/write.h"

#include <stdio.h>

static inline int fill_template(int argc, char **argv, Str (*fill)(Arena *arena, Str text))
{
    if (argc != 3) {
        (void)fprintf(stderr, "usage: %s TEMPLATE OUTPUT\n", argv[0]);
        return 2;
    }
    Arena arena = {0};
    FileContent input = file_read(&arena, ON_DISK, str(argv[1]), SIZE_MAX);
    Error error = input.error;
    TRY(error, file_deliver(&arena, str(argv[2]), fill(&arena, input.bytes)));
    if (failed(error))
        (void)fprintf(stderr, "%s: %s\n", argv[0], str_c(&arena, error.cause));
    arena_free(&arena);
    return failed(error);
}
