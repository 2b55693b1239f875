// A file's kind and permissions in one number, as stat(), git and tar all write it.
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#ifdef _WIN32
#define S_IFLNK 0120000
#define S_ISLNK(mode) (((mode)&S_IFMT) == S_IFLNK)
enum { HAS_EXECUTE_BITS = 0 };
#else
enum { HAS_EXECUTE_BITS = 1 };
#endif

// Windows and musl lack these.
#ifndef ALLPERMS
#define ALLPERMS 07777
#define ACCESSPERMS 0777
#endif
