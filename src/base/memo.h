// Keeps what was worked out from one file alone, for as long as a Mirror sees no change in it.
// Without a mirror nothing is kept, and the work is simply done:
//
//     Memo memo = MEMO(overlay, path, "words", arena, &words);
//     if (!memo_recall(memo)) {
//         words = split(memo.arena, text);
//         memo_keep(memo);
//     }
//
// The value may point only into `memo.arena`, or into another memo of that file, and nobody may
// change what it points to.
#pragma once

#include "base/overlay.h"

typedef struct MemoList MemoList;

typedef struct {
    Arena *arena;
    Str path;         // It lasts as long as the arena
    const char *name; // Compared by its address
    uint64_t variant; // Whatever else than the file the value depends on
    void *value;
    size_t size;
    MemoList *list; // NULL if nothing is kept
} Memo;

Memo memo_open(const Overlay *overlay, Memo memo);
// Fills in the value, if it is known.
bool memo_recall(Memo memo);
void memo_keep(Memo memo);

#define MEMO(overlay, file, what, own_arena, place) \
    memo_open(overlay, (Memo){.arena = (own_arena), \
                              .path = (file),       \
                              .name = (what),       \
                              .value = (place),     \
                              .size = sizeof *(place)})

// As a `variant`, for what depends on a whole folder: a number that changes with anything below it.
// It is 0 if the memo keeps nothing.
uint64_t memo_folder_version(const Overlay *overlay, Memo memo, Str real_folder);
