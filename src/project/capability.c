// The table of capabilities.
#include "project/capability.h"

#include "base/utf8.h"

const Capability CAPABILITIES[] = {
    {"network", "net http", NULL, true},
    {"shell_exec", "shell exec", "subprocess. os.system os.popen child_process eval( exec(", true},
    {"filesystem_write", "fs_write file_write",
     "write_text write_bytes writeFile unlink rmtree makedirs", true},
    {"env_access", "env", "os.environ getenv process.env", true},
    {"script_exec", "script scripts", NULL, true},
    {"filesystem_read", "fs_read file_read", "read_text read_bytes"},
    {"subagent_fork"},
    {"hooks"},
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
