/* Files and folders. */
#define _GNU_SOURCE
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool os_examine_file(const char *path, os_file *file) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *file = (os_file){.is_folder = S_ISDIR(status.st_mode),
                      .is_regular = S_ISREG(status.st_mode),
                      .is_readable = access(path, R_OK) == 0,
                      .is_writable = access(path, W_OK) == 0,
                      .size = status.st_size,
                      .modified = status.st_mtime};
    struct group entry, *group = NULL;
    char strings[16384];
    if ((status.st_mode & S_IRGRP) && (status.st_mode & S_IWGRP))
        getgrgid_r(status.st_gid, &entry, strings, sizeof strings, &group);
    if (group != NULL)
        snprintf(file->group, sizeof file->group, "%s", group->gr_name);
    return realpath(path, file->real_path) != NULL;
}

FILE *os_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool os_remove_file(const char *path) {
    return unlink(path) == 0;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

bool os_read_at(FILE *file, int64_t offset, void *target, size_t size) {
    enum { MOST_AT_ONCE = 1 << 30 }; /* macOS refuses more than INT_MAX */
    for (size_t done = 0; done < size;) {
        ssize_t length = pread(fileno(file), (char *)target + done, smaller(size - done, MOST_AT_ONCE),
                               offset + (int64_t)done);
        if (length == 0)
            errno = 0;
        if (length <= 0 && errno != EINTR)
            return false;
        done += length > 0 ? (size_t)length : 0;
    }
    return true;
}

bool os_list_folder(const char *path, os_texts *names) {
    DIR *folder = opendir(path);
    if (folder == NULL)
        return false;
    for (struct dirent *entry; (entry = readdir(folder)) != NULL;)
        os_add_text(names, entry->d_name);
    closedir(folder);
    return true;
}

bool os_make_folder(char *path) {
    return mkdtemp(path) != NULL;
}

void os_remove_folder(const char *path) {
    DIR *folder = opendir(path);
    if (folder == NULL)
        return;
    for (struct dirent *entry; (entry = readdir(folder)) != NULL;)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}

/* Where the system can, the disk starts on each stretch while the next is copied. */
static bool write_piece(FILE *file, const os_bytes *piece, bool must_reach_disk) {
    enum { STRETCH = 8 << 20 };
    for (size_t done = 0, length; done < piece->size; done += length) {
        length = smaller(piece->size - done, STRETCH);
        if (fwrite((const char *)piece->start + done, 1, length, file) != length)
            return false;
#ifdef SYNC_FILE_RANGE_WRITE
        if (must_reach_disk && length == STRETCH)
            sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
#else
        (void)must_reach_disk;
#endif
    }
    return true;
}

static bool write_and_close(FILE *file, const os_bytes *pieces, bool must_reach_disk) {
    while (pieces->start != NULL && write_piece(file, pieces, must_reach_disk))
        pieces++;
    bool written =
        pieces->start == NULL && fflush(file) == 0 && (!must_reach_disk || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

static int length_of_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (int)(slash + 1 - path) : 0;
}

/* The open descriptor of this process that a path such as /dev/fd/1 stands for, or -1. */
static int descriptor_at(const char *path) {
    char folder[OS_PATH_SIZE + 1], *end;
    int length = length_of_folder(path);
    long number = strtol(path + length, &end, 10);
    struct stat own, given;
    snprintf(folder, sizeof folder, "%.*s.", length, path);
    bool is_descriptor = end != path + length && *end == '\0' && number >= 0 && number <= INT_MAX &&
                         stat("/dev/fd/.", &own) == 0 && stat(folder, &given) == 0 &&
                         own.st_dev == given.st_dev && own.st_ino == given.st_ino;
    return is_descriptor ? (int)number : -1;
}

/* Not realpath, which fails on a link to a file that is yet to be made, and sees through a descriptor. */
static bool follow_links(const char *path, char target[OS_PATH_SIZE]) {
    enum { MOST_LINKS = 40 };
    char link[OS_PATH_SIZE];
    int kept = 0;
    for (int hops = 0; hops <= MOST_LINKS; hops++) {
        if (snprintf(target + kept, OS_PATH_SIZE - kept, "%s", path) >= OS_PATH_SIZE - kept) {
            errno = ENAMETOOLONG;
            return false;
        }
        ssize_t length = descriptor_at(target) < 0 ? readlink(target, link, sizeof link - 1) : -1;
        if (length < 0)
            return true;
        link[length] = '\0';
        kept = link[0] == '/' ? 0 : length_of_folder(target);
        path = link;
    }
    errno = ELOOP;
    return false;
}

/* Shares the descriptor's position and its appending, and comes after what the process has already printed.
 */
static bool write_to_descriptor(int descriptor, const os_bytes *pieces) {
    fflush(stdout);
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *file = copy >= 0 ? fdopen(copy, "wb") : NULL;
    if (file == NULL && copy >= 0)
        close(copy);
    return file != NULL && write_and_close(file, pieces, false);
}

static bool write_in_place(const char *path, const os_bytes *pieces) {
    FILE *file = fopen(path, "wb");
    return file != NULL && write_and_close(file, pieces, false);
}

/* Not mkstemp, whose files only their owner can read: a new file should follow the umask. */
static FILE *create_beside(const char *path, char *name, size_t size) {
    int folder_length = length_of_folder(path);
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, size, "%.*s.clinfo-%ld-%u", folder_length, path, (long)getpid(), attempt);
        FILE *file = fopen(name, "wbx");
        if (file != NULL || errno != EEXIST)
            return file;
    }
}

bool os_replace_file(const char *path, const os_bytes *pieces) {
    struct stat old;
    char target[OS_PATH_SIZE], temporary[OS_PATH_SIZE + 64];
    bool exists = stat(path, &old) == 0;
    if ((!exists && errno != ENOENT) || !follow_links(path, target))
        return false;
    int descriptor = descriptor_at(target);
    if (descriptor >= 0)
        return write_to_descriptor(descriptor, pieces);
    if (exists && !S_ISREG(old.st_mode))
        return write_in_place(path, pieces);
    if (exists && access(target, W_OK) != 0)
        return false;
    FILE *file = create_beside(target, temporary, sizeof temporary);
    if (file == NULL)
        return false;
    if (exists && fchown(fileno(file), old.st_uid, old.st_gid) != 0) {
        /* Only the file itself can keep an owner that this process cannot give. */
        fclose(file);
        unlink(temporary);
        return write_in_place(target, pieces);
    }
    if (exists)
        fchmod(fileno(file), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    if (write_and_close(file, pieces, true) && rename(temporary, target) == 0)
        return true;
    int reason = errno;
    unlink(temporary);
    errno = reason;
    return false;
}

bool os_make_link(const char *path, const char *target) {
    return symlink(target, path) == 0;
}

bool os_make_private_folders(const char *path) {
    char folder[OS_PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(folder, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    return mkdir(folder, S_IRWXU) == 0 || errno == EEXIST;
}

bool os_replace_private_file(const char *path, const char *text, size_t size) {
    char temporary[OS_PATH_SIZE + 8];
    snprintf(temporary, sizeof temporary, "%s-XXXXXX", path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return false;
    FILE *file = fdopen(descriptor, "wb");
    if (file == NULL)
        close(descriptor);
    else if (write_and_close(file, (os_bytes[]){{text, size}, {0}}, false) && rename(temporary, path) == 0)
        return true;
    int reason = errno;
    unlink(temporary);
    errno = reason;
    return false;
}

bool os_is_own_file(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void os_touch_file(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}
