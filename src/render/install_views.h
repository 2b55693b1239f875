// The installer's text views. Each reads the document that --json prints.
#pragma once

#include "render/table.h"

typedef struct {
    Page *page;
    Arena *arena;
    const Value *document;
    bool is_verbose;
    bool has_stopped; // The reason is on stderr
} View;

// A list is cut to this many items without --verbose.
enum { SHORT_LIST = 10 };

size_t view_room(const View *v);
// Says how many of `count` items did not fit, if any.
void write_left_out(const View *v, size_t count);
// The strings of the list at `path`, as "a, b and 7 more".
Str view_sentence(const View *v, const Value *map, const char *path);
// Under a heading, one to a line. Nothing if there are none.
void write_lines(const View *v, const char *heading, Strs lines, Ink ink);
// The same for the list at `path`.
void write_list(const View *v, const char *heading, const char *path, Ink ink);
// The number at `path`.
size_t view_count(const Value *map, const char *path);

// The document's security findings, worst first.
void write_hazards(const View *v);

void write_changes(const View *v);
void write_export(const View *v);
void write_log(const View *v);
void write_status(const View *v);
void write_diff(const View *v);
void write_inspection(const View *v);
