// Where git cannot make links, as on Windows by default, it checks each out as a small text file
// that holds the link's target.
#pragma once

#include "resolve/resolver.h"

// For a regular file that stands where a folder should. It reads the file.
bool file_is_link_as_text(Resolver *r, Str real_path);
// These record the fault and return true if it is such a file. The item's asset must be loaded, and
// the item becomes ignored.
bool report_if_link_as_text(Resolver *r, const Location *location, const Plugin *plugin);
bool lose_if_link_as_text(Resolver *r, Item *item);
