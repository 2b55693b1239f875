// The table of capabilities.
#include "project/capability.h"

#include "base/utf8.h"

const Capability CAPABILITIES[] = {
    {.name = "network", .aliases = "net http", .must_be_declared = true},
    {.name = "shell_exec",
     .aliases = "shell exec",
     .signs = "subprocess. os.system os.popen child_process eval( exec(",
     .must_be_declared = true},
    {.name = "filesystem_write",
     .aliases = "fs_write file_write",
     .signs = "write_text write_bytes writeFile unlink rmtree makedirs",
     .must_be_declared = true},
    {.name = "env_access",
     .aliases = "env",
     .signs = "os.environ getenv process.env",
     .must_be_declared = true},
    {.name = "script_exec", .aliases = "script scripts", .must_be_declared = true},
    {.name = "filesystem_read", .aliases = "fs_read file_read", .signs = "read_text read_bytes"},
    {.name = "subagent_fork"},
    {.name = "hooks"},
    {0},
};

Str capability_find(Arena *arena, Str word)
{
    word = str_swap(arena, str_lower(arena, utf8_trim(word)), "- ", '_');
    FOR_ROWS (row, CAPABILITIES, name)
        if (str_is(word, row->name) || str_in(word, row->aliases))
            return str(row->name);
    return S("");
}
