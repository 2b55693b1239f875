// Fixes that change one value in a file. Each has a sentence for people and, where it can be worked
// out, the Edit that the sentence describes. Without one it is plain advice.
#pragma once

#include "check/checker.h"
#include "format/editor.h"

// Sets a key at the top of a skill's frontmatter.
Fix edit_frontmatter_fix(Checker *c, Str sentence, const Asset *skill, const char *key, Str value);
// For other changes there: NULL if too much has been edited already, which the second accepts.
Editor *open_frontmatter(Checker *c, const Asset *skill);
Fix frontmatter_editor_fix(Checker *c, Str sentence, const Asset *skill, Editor *editor);

// These two are for configs and manifests, where a credential may be on the same line. So they have
// no shell command, which would quote that line.

// Sets a key at the top of the file.
Fix edit_config_fix(Checker *c, Str sentence, Str path, const Config *config, const char *key,
                    Str value);
// Turns the "http" of a URL into "https", and repeats nothing else of it.
Fix edit_https_fix(Checker *c, Str sentence, Str path, const Config *config, const Value *url);
