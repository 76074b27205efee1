/* Preloaded, it stands in for an awkward drive. LOCK and SYNC are the errno of locking and of syncing.
   As on Windows, a file can be neither renamed, replaced nor removed while it is open: in this process,
   or, if its name ends with HELD, in another. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int fail(int code) {
    errno = code;
    return code ? -1 : 0;
}

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

static int is_held(const char *path) {
    const char *held = getenv("HELD");
    return held && strlen(path) >= strlen(held) && !strcmp(path + strlen(path) - strlen(held), held);
}

static int is_open(int folder, const char *path) {
    struct stat named, opened;
    if (fstatat(folder, path, &named, AT_SYMLINK_NOFOLLOW) || !S_ISREG(named.st_mode)) return 0;
    for (int file = 3; file < 256; file++)
        if (!fstat(file, &opened) && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino) return 1;
    return 0;
}

int flock(int file, int how) { return fail(setting("LOCK")); }
int fdatasync(int file) { return fail(setting("SYNC")); }
int rename(const char *from, const char *to) {
    if (is_held(to) || is_open(AT_FDCWD, from) || is_open(AT_FDCWD, to)) return fail(EACCES);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
int unlinkat(int folder, const char *path, int flags) {
    return is_held(path) || is_open(folder, path) ? fail(EACCES) : syscall(SYS_unlinkat, folder, path, flags);
}
int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }
