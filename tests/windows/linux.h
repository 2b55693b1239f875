// A program under Wine is a Linux process too, and can ask that kernel for what Wine lacks.
#pragma once

#include <stdint.h>

// On x86-64.
enum {
    LINUX_READ = 0,
    LINUX_WRITE = 1,
    LINUX_OPEN = 2,
    LINUX_CLOSE = 3,
    LINUX_STAT = 4,
    LINUX_DUP2 = 33,
    LINUX_FORK = 57,
    LINUX_EXECVE = 59,
    LINUX_EXIT = 60,
    LINUX_WAIT4 = 61,
    LINUX_CHDIR = 80,
    LINUX_RENAME = 82,
    LINUX_RMDIR = 84,
    LINUX_UNLINK = 87,
    LINUX_SYMLINK = 88,
    LINUX_READLINK = 89,
    LINUX_PRCTL = 157,
    LINUX_GETDENTS = 217,
    LINUX_PIPE2 = 293
};

// A failure is a negative errno.
static inline intptr_t linux_call(intptr_t number, intptr_t a, intptr_t b, intptr_t c)
{
    register intptr_t d __asm__("r10") = 0;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(d)
                     : "rcx", "r11", "memory");
    return number;
}
