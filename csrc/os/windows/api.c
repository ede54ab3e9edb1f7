/* Windows's UTF-16 texts and its error codes. */
#include "os/windows/api.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

/* A program without a console has standard streams with no descriptor. */
HANDLE os_handle_of(FILE *file) {
    return _fileno(file) >= 0 ? os_handle(_get_osfhandle(_fileno(file))) : NULL;
}

void os_close(HANDLE handle) {
    if (handle != NULL)
        CloseHandle(handle);
}

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH:
        return ENOEXEC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return EIO;
    }
}

bool os_fail_with(int error) {
    errno = error;
    return false;
}

bool os_fail(void) {
    return os_fail_with(errno_of(GetLastError()));
}

bool os_widen(const char *utf8, wchar_t *wide, size_t count) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, utf8, -1, wide, (int)count) > 0 || os_fail();
}

bool os_narrow(const wchar_t *wide, char *utf8, size_t size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, (int)size, NULL, NULL) > 0 || os_fail();
}

void os_add_wide(os_texts *texts, const wchar_t *text) {
    size_t size = (size_t)WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    if (texts->size + size <= texts->room)
        os_narrow(text, texts->start + texts->size, size);
    texts->size += size;
}

wchar_t *os_wide_copy(const char *text, UINT code_page) {
    int count = MultiByteToWideChar(code_page, 0, text, -1, NULL, 0);
    wchar_t *copy = count > 0 ? malloc((size_t)count * sizeof *copy) : NULL;
    if (copy != NULL)
        MultiByteToWideChar(code_page, 0, text, -1, copy, count);
    return copy;
}

static bool join(wchar_t *whole, size_t count, const wchar_t *start, const wchar_t *end) {
    size_t length = wcslen(start);
    if (length + wcslen(end) >= count)
        return os_fail_with(ENAMETOOLONG);
    wmemmove(whole, start, length);
    wmemcpy(whole + length, end, wcslen(end) + 1);
    return true;
}

bool os_full_path(const wchar_t *path, wchar_t full[OS_PATH_SIZE]) {
    DWORD length = GetFullPathNameW(path, OS_PATH_SIZE, full, NULL);
    return (length > 0 && length < OS_PATH_SIZE) || os_fail_with(length == 0 ? ENOENT : ENAMETOOLONG);
}

bool os_widen_path(const char *path, wchar_t wide[OS_PATH_SIZE]) {
    enum { LONGEST_PLAIN_FOLDER = MAX_PATH - 13 };
    wchar_t full[OS_PATH_SIZE];
    if (!os_widen(path, wide, OS_PATH_SIZE) || !os_full_path(wide, full))
        return false;
    if (wcslen(full) <= LONGEST_PLAIN_FOLDER || full[2] == L'?' || full[2] == L'.')
        return join(wide, OS_PATH_SIZE, L"", full);
    bool is_share = full[0] == L'\\';
    return join(wide, OS_PATH_SIZE, is_share ? L"\\\\?\\UNC" : L"\\\\?\\", full + is_share);
}

bool os_system_file(const wchar_t *name, wchar_t path[MAX_PATH]) {
    UINT length = GetSystemDirectoryW(path, MAX_PATH);
    if (length == 0 || length >= MAX_PATH)
        return os_fail_with(ENOENT);
    return join(path, MAX_PATH, path, L"\\") && join(path, MAX_PATH, path, name);
}

bool os_write_all(HANDLE file, const void *start, size_t size) {
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(file, (const char *)start + done, (DWORD)min(size - done, OS_MOST_AT_ONCE), &written,
                       NULL))
            return os_fail();
    return true;
}
