// What is different where the agents run on Windows. docs/windows.md says what was seen.
#pragma once

#include "base/context.h"

// The folder that a table's "/" or "~/" path starts from, with `path` cut to what follows. Empty if
// the path is another system's.
Str machine_folder(const Context *context, Str *path);
Str user_folder(const Context *context, Str *path);

// The variable in which the agents find the home folder.
Str home_variable(const Context *context);

// Whether a real path lies where only agents on Windows look, as was seen only under Wine.
bool is_in_windows_folder(const Context *context, Str path);

// A path from an agent's file, with forward slashes and without the \\?\ that Rust puts before it.
Str with_plain_slashes(const Context *context, Str path);

// The file that an agent would start for a bare name or an absolute path; on Windows by PATHEXT.
// `folders` is a list such as PATH. Empty if there is none.
Str agents_program(const Context *context, Str folders, Str program);
// The file that Windows takes for a bare name in that folder, by PATHEXT. Empty if there is none.
Str windows_program_in(const Context *context, const Overlay *overlay, Str folder, Str name);
// A path as "Copy as path" gives it, without its double quotes.
Str without_quotes(Str path);
// `endings` is space-separated, without dots, and compared in any case.
bool has_ending(Str program, const char *endings);
