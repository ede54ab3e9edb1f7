/* Files and folders. A function that returns false leaves the reason in errno. */
#ifndef CLINFO_OS_FILE_H
#define CLINFO_OS_FILE_H

#include <stdbool.h>
#include <stddef.h>

#define OS_PATH_SIZE 4096

typedef struct os_file {
    bool is_folder, is_regular, is_readable, is_writable;
    char group[64]; /* the group that may read and write it, or "" */
    char real_path[OS_PATH_SIZE];
} os_file;

bool os_examine_file(const char *path, os_file *file);

/* Writes a folder's names, each ended by a NUL, in the system's own order. `size` goes in as the room and
 * comes out as the room needed. */
bool os_list_folder(const char *path, char *names, size_t *size);

/* Makes a private folder, and writes its name over the final XXXXXX of `path`. */
bool os_make_folder(char *path);

/* Removes a folder that holds only files. */
void os_remove_folder(const char *path);

typedef struct os_bytes {
    const void *start;
    size_t size;
} os_bytes;

/* Writes a file so that a reader, or a failure, finds the whole old text or the whole new one. A link is
 * followed; a device or a pipe is simply written to. The list of pieces ends with one that starts at NULL. */
bool os_replace_file(const char *path, const os_bytes *pieces);

#endif
