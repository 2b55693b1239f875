// Finds the links, paths and package scripts in a text. Nothing here touches the disk.
#pragma once

#include "format/frontmatter.h"
#include "model/reference.h"

// All that looks like one, in the order of the text. It does not parse Markdown, so it is quick,
// and some of them are no references at all.
References find_references(Arena *arena, const Document *document, bool with_scripts);
// Those of them that Markdown agrees with, and that are neither examples nor files to be made. They
// get their lines.
References confirm_references(Arena *arena, const Document *document, References references);
// As "path/to/file", "my-task.ts", "MyComponent.tsx" and "src/.../index.ts" are.
bool is_placeholder(Str path);
// In the text: after any frontmatter.
size_t body_start(const Document *document);
