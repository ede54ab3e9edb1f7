/* Files and folders. */
#include "os/file.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <wchar.h>

#include "os/windows/access.h"

#define SECONDS_BEFORE_1970 11644473600LL
#define UNIQUE_LENGTH 6

static HANDLE open_existing(const wchar_t *path, DWORD access) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileW(path, access, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool may_open(const wchar_t *path, DWORD access) {
    HANDLE file = open_existing(path, access);
    return file != INVALID_HANDLE_VALUE ? CloseHandle(file) : os_fail();
}

static bool is_folder(const wchar_t *path) {
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

/* With forward slashes, and without the prefix of long paths. A device has no name but the one given. */
static bool find_real_path(HANDLE file, const wchar_t *given, char real[OS_PATH_SIZE]) {
    wchar_t final[OS_PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW(file, final, OS_PATH_SIZE, VOLUME_NAME_DOS);
    if (!os_narrow(length > 0 && length < OS_PATH_SIZE ? final : given, real, OS_PATH_SIZE))
        return false;
    for (char *slash = real; (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    if (strncmp(real, "//?/UNC/", 8) == 0)
        memmove(real + 2, real + 8, strlen(real + 8) + 1);
    else if (strncmp(real, "//?/", 4) == 0)
        memmove(real, real + 4, strlen(real + 4) + 1);
    return true;
}

bool os_examine_file(const char *path, os_file *file) {
    wchar_t wide[OS_PATH_SIZE];
    if (!os_widen_path(path, wide))
        return false;
    HANDLE handle = open_existing(wide, FILE_READ_ATTRIBUTES);
    if (handle == INVALID_HANDLE_VALUE)
        return os_fail();
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool is_on_disk = GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts);
    bool holds_files = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    *file = (os_file){.is_folder = holds_files,
                      .is_regular = is_on_disk && !holds_files,
                      .is_readable = !is_on_disk || may_open(wide, FILE_READ_DATA),
                      .is_writable = !is_on_disk || may_open(wide, FILE_WRITE_DATA),
                      .size = (int64_t)((uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow),
                      .modified = os_ticks(facts.ftLastWriteTime) / 10000000 - SECONDS_BEFORE_1970};
    bool is_named = find_real_path(handle, wide, file->real_path);
    CloseHandle(handle);
    return is_named;
}

FILE *os_open_file(const char *path, const char *mode) {
    wchar_t wide[OS_PATH_SIZE], wide_mode[8];
    if (!os_widen_path(path, wide) || !os_widen(mode, wide_mode, sizeof wide_mode / sizeof *wide_mode))
        return NULL;
    FILE *file = _wfopen(wide, wide_mode);
    if (file == NULL && is_folder(wide))
        errno = EISDIR;
    return file;
}

bool os_remove_file(const char *path) {
    wchar_t wide[OS_PATH_SIZE];
    return os_widen_path(path, wide) && (DeleteFileW(wide) || os_fail());
}

bool os_read_at(FILE *file, int64_t offset, void *target, size_t size) {
    DWORD length = 0;
    for (size_t done = 0; done < size; done += length) {
        uint64_t place = (uint64_t)offset + done;
        OVERLAPPED at = {.Offset = (DWORD)place, .OffsetHigh = (DWORD)(place >> 32)};
        DWORD wanted = (DWORD)min(size - done, OS_MOST_AT_ONCE);
        if (!ReadFile(os_handle_of(file), (char *)target + done, wanted, &length, &at) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return os_fail();
        if (length == 0)
            return os_fail_with(0);
    }
    return true;
}

static bool widen_inside(const char *folder, const char *name, wchar_t wide[OS_PATH_SIZE]) {
    char path[OS_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return os_fail_with(ENAMETOOLONG);
    return os_widen_path(path, wide);
}

/* A drive's empty top folder has no entry at all, not even a dot. */
bool os_list_folder(const char *path, os_texts *names) {
    os_file folder;
    wchar_t pattern[OS_PATH_SIZE];
    if (!os_examine_file(path, &folder) || !widen_inside(folder.real_path, "*", pattern))
        return false;
    if (!folder.is_folder)
        return os_fail_with(ENOTDIR);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || os_fail();
    do
        os_add_wide(names, entry.cFileName);
    while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

void os_remove_folder(const char *path) {
    wchar_t wide[OS_PATH_SIZE];
    char name[MAX_PATH * 3];
    WIN32_FIND_DATAW entry;
    HANDLE search = widen_inside(path, "*", wide) ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return;
    do
        if (os_narrow(entry.cFileName, name, sizeof name) && widen_inside(path, name, wide))
            DeleteFileW(wide);
    while (FindNextFileW(search, &entry));
    FindClose(search);
    if (os_widen_path(path, wide))
        RemoveDirectoryW(wide);
}

/* Writes over the last characters of `path`. The caller tries again if the name is taken. */
static void vary_name(char *path) {
    static atomic_uint turn;
    unsigned long number = (GetCurrentProcessId() * 2654435761UL + GetTickCount() + turn++) & 0xFFFFFF;
    snprintf(strchr(path, '\0') - UNIQUE_LENGTH, UNIQUE_LENGTH + 1, "%06lx", number);
}

static bool make_private_folder(const char *path) {
    wchar_t wide[OS_PATH_SIZE];
    if (!os_widen_path(path, wide))
        return false;
    SECURITY_ATTRIBUTES security = {sizeof security, os_private_access(), FALSE};
    if (security.lpSecurityDescriptor == NULL)
        return os_fail();
    bool is_made = CreateDirectoryW(wide, &security) || os_fail();
    LocalFree(security.lpSecurityDescriptor);
    return is_made;
}

bool os_make_folder(char *path) {
    for (;;) {
        vary_name(path);
        if (make_private_folder(path))
            return true;
        if (errno != EEXIST)
            return false;
    }
}

bool os_make_private_folders(const char *path) {
    char folder[OS_PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder)
        return os_fail_with(ENAMETOOLONG);
    if (make_private_folder(folder) || errno == EEXIST)
        return true;
    for (char *slash = strpbrk(folder, "/\\"); slash != NULL; slash = strpbrk(slash + 1, "/\\")) {
        *slash = '\0';
        make_private_folder(folder);
        *slash = '\\';
    }
    return make_private_folder(folder) || errno == EEXIST;
}

static bool write_and_close(HANDLE file, const os_bytes *pieces, bool must_reach_disk) {
    while (pieces->start != NULL && os_write_all(file, pieces->start, pieces->size))
        pieces++;
    bool is_written = pieces->start == NULL && (!must_reach_disk || FlushFileBuffers(file) || os_fail());
    return (CloseHandle(file) || os_fail()) && is_written;
}

static bool write_in_place(const wchar_t *path, const os_bytes *pieces) {
    HANDLE file =
        CreateFileW(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_ALWAYS, 0, NULL);
    return file != INVALID_HANDLE_VALUE ? write_and_close(file, pieces, false) : os_fail();
}

/* Writes a new file that is named as `start` and six characters, and moves it to `target`. Frees `access`;
 * without one, the file gets its folder's. */
static bool write_and_move(const char *start, const wchar_t *target, const os_bytes *pieces,
                           PSECURITY_DESCRIPTOR access, bool must_reach_disk) {
    char name[OS_PATH_SIZE + 32];
    wchar_t temporary[OS_PATH_SIZE];
    snprintf(name, sizeof name, "%s-XXXXXX", start);
    SECURITY_ATTRIBUTES security = {sizeof security, access, FALSE};
    HANDLE file = INVALID_HANDLE_VALUE;
    do {
        vary_name(name);
        if (os_widen_path(name, temporary) &&
            (file = CreateFileW(temporary, GENERIC_WRITE, 0, &security, CREATE_NEW, 0, NULL)) ==
                INVALID_HANDLE_VALUE)
            os_fail();
    } while (file == INVALID_HANDLE_VALUE && errno == EEXIST);
    LocalFree(access);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    if (write_and_close(file, pieces, must_reach_disk) &&
        (MoveFileExW(temporary, target, MOVEFILE_REPLACE_EXISTING) || os_fail()))
        return true;
    DeleteFileW(temporary);
    return false;
}

bool os_replace_file(const char *path, const os_bytes *pieces) {
    os_file old = {0};
    wchar_t target[OS_PATH_SIZE];
    bool exists = os_examine_file(path, &old);
    if ((!exists && errno != ENOENT) ||
        !os_widen_path(exists && old.is_regular ? old.real_path : path, target))
        return false;
    if (exists && old.is_folder)
        return os_fail_with(EISDIR);
    bool is_dangling_link = !exists && GetFileAttributesW(target) != INVALID_FILE_ATTRIBUTES;
    if (exists ? !old.is_regular : is_dangling_link)
        return write_in_place(target, pieces);
    if (exists && !may_open(target, FILE_WRITE_DATA))
        return false;
    char start[OS_PATH_SIZE + 16];
    snprintf(start, sizeof start, "%s/../.clinfo", exists ? old.real_path : path);
    return write_and_move(start, target, pieces, exists ? os_access_of(target) : NULL, true);
}

bool os_replace_private_file(const char *path, const char *text, size_t size) {
    wchar_t target[OS_PATH_SIZE];
    if (!os_widen_path(path, target))
        return false;
    PSECURITY_DESCRIPTOR access = os_private_access();
    return access != NULL ? write_and_move(path, target, (os_bytes[]){{text, size}, {0}}, access, false)
                          : os_fail();
}

bool os_make_link(const char *path, const char *target) {
    (void)path, (void)target;
    return os_fail_with(EPERM);
}

void os_touch_file(const char *path) {
    wchar_t wide[OS_PATH_SIZE];
    HANDLE file =
        os_widen_path(path, wide) ? open_existing(wide, FILE_WRITE_ATTRIBUTES) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
}
