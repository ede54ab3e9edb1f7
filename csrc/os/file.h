/* Files and folders. A function that returns false leaves the reason in errno. */
#ifndef CLINFO_OS_FILE_H
#define CLINFO_OS_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "os/texts.h"

#define OS_PATH_SIZE 4096

typedef struct os_file {
    bool is_folder, is_regular, is_readable, is_writable;
    int64_t size;
    int64_t modified; /* in seconds */
    char group[64];   /* the group that may read and write it, or "" */
    char real_path[OS_PATH_SIZE];
} os_file;

bool os_examine_file(const char *path, os_file *file);

/* As fopen, which gives NULL on a failure. */
FILE *os_open_file(const char *path, const char *mode);
bool os_remove_file(const char *path);

/* Reads at an offset, from any thread. If the file ends too soon, errno is 0. The stream's position is
 * unknown afterwards. */
bool os_read_at(FILE *file, int64_t offset, void *target, size_t size);

/* A folder's names, in the system's own order. */
bool os_list_folder(const char *path, os_texts *names);

/* Makes a private folder, and writes its name over the final XXXXXX of `path`. */
bool os_make_folder(char *path);

/* Removes a folder that holds only files. */
void os_remove_folder(const char *path);

typedef struct os_bytes {
    const void *start;
    size_t size;
} os_bytes;

/* Writes a file so that a reader, or a failure, finds the whole old text or the whole new one, with the old
 * owner and permissions. A link is followed. A device, a pipe, an open descriptor and a file whose owner
 * cannot be given to another are simply written to. The list of pieces ends with one that starts at NULL. */
bool os_replace_file(const char *path, const os_bytes *pieces);

/* Makes a link to a file or folder. It fails on Windows, where few users may. */
bool os_make_link(const char *path, const char *target);

/* Makes a folder, and those above it that are missing, for this user alone. */
bool os_make_private_folders(const char *path);

/* Replaces whatever is at `path`, in one step, with a file for this user alone. It is written as `path`, a
 * dash and six characters. It is not forced to the disk, so after a power cut it may be damaged. */
bool os_replace_private_file(const char *path, const char *text, size_t size);

/* Whether it belongs to this user, and no other may write it. */
bool os_is_own_file(FILE *file);

/* Sets the time of the last change to now. */
void os_touch_file(const char *path);

#endif
