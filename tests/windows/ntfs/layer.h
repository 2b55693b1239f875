// A layer between loadout and Wine. It takes the place of some Win32 calls in the program's table
// of imports, and answers them as Microsoft documents for NTFS. All of loadout runs above it,
// src/base/windows included. These variables steer it:
//
//   NTFS=symbolic   Developer Mode is on. With any other value, only junctions can be made.
//   NTFS_SHARE      The folder of Linux whose real name is \\files\team.
//   NTFS_FAULT      A fault and the number of the change that meets it: see faults.c.
//   NTFS_CALLS      A file that gets a line for each change.
#pragma once

#include "base/windows/win32.h"
#include "windows/linux.h"

typedef struct {
    char text[SYSTEM_PATH_LIMIT];
} LinuxPath;

// `REAL(CreateFileW)` declares real_CreateFileW, which `HOOK(CreateFileW, mine)` fills.
#define REAL(name) static __typeof__(name) *real_##name
#define HOOK(name, replacement) \
    (real_##name = (__typeof__(name) *)hook(#name, (AnyCall *)(1 ? (replacement) : real_##name)))

typedef void AnyCall(void);
// Returns what was there, so hooks can be stacked.
AnyCall *hook(const char *name, AnyCall *replacement);
BOOL refuse(DWORD error);

// Empty if a folder on the way is missing. The last name is not followed.
LinuxPath linux_path(const wchar_t *name);
// Empty if it is no link.
LinuxPath linux_link_target(const char *path);
// With every link followed. Empty if it leads nowhere.
LinuxPath linux_real_path(const char *path);
// Its type and permissions, or 0.
unsigned linux_mode(const char *path);

// What the program has open. A link's own handle is an event that stands for it.
typedef struct {
    HANDLE handle;
    LinuxPath path; // Real
    bool is_link;
    intptr_t listing; // Linux's descriptor, once the folder is being listed
} HeldFile;

// NULL for any other handle.
HeldFile *held_file(HANDLE handle);
DWORD link_attributes(const char *path);

void hook_handles(void);
void hook_links(void);
void hook_faults(void);
