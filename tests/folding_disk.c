// Preloaded, it makes a skill.md answer to SKILL.md, as a disk that folds case would.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

int fstatat(int fd, const char *file, struct stat *buf, int flag)
{
    int (*real)(int, const char *, struct stat *, int) = dlsym(RTLD_NEXT, "fstatat");
    const char *name = strstr(file, "SKILL.md");
    int status = real(fd, file, buf, flag);
    if (status == 0 || !name)
        return status;
    char folded[PATH_MAX];
    (void)snprintf(folded, sizeof folded, "%.*sskill.md", (int)(name - file), file);
    return real(fd, folded, buf, flag);
}
