/* The program and the single command line that Windows wants in place of a list of words. */
#include "os/windows/command.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

/* `folder` is "" for a name that has its own. */
static bool find_in(const char *folder, const char *name, wchar_t program[OS_PATH_SIZE]) {
    static const char *const endings[] = {".com", ".exe", ".bat", ".cmd", ""};
    /* A file without an ending on the PATH is a script for some other shell. */
    size_t count = sizeof endings / sizeof *endings - (folder[0] != '\0' && strchr(name, '.') == NULL);
    for (size_t i = 0; i < count; i++) {
        char path[OS_PATH_SIZE];
        int length =
            snprintf(path, sizeof path, "%s%s%s%s", folder, folder[0] != '\0' ? "\\" : "", name, endings[i]);
        if (length < (int)sizeof path && os_widen_path(path, program) &&
            (GetFileAttributesW(program) & FILE_ATTRIBUTE_DIRECTORY) == 0)
            return true;
    }
    return false;
}

/* As on other systems, and unlike cmd, it does not look in the current folder. */
static bool find_program(const char *name, wchar_t program[OS_PATH_SIZE]) {
    if (strpbrk(name, "/\\:") != NULL)
        return find_in("", name, program);
    wchar_t all[OS_LONGEST_TEXT] = L"";
    GetEnvironmentVariableW(L"PATH", all, OS_LONGEST_TEXT);
    for (wchar_t *next = all; *next != L'\0';) {
        bool is_quoted = *next == L'"';
        wchar_t *start = next + is_quoted, *end = start + wcscspn(start, is_quoted ? L"\"" : L";");
        next = end + (*end != L'\0');
        *end = L'\0';
        char folder[OS_PATH_SIZE];
        if (end > start && os_narrow(start, folder, sizeof folder) && find_in(folder, name, program))
            return true;
    }
    return false;
}

/* Past the end of the line, only the length grows. */
static void put(os_command *command, wchar_t character, size_t times) {
    for (; times > 0; times--, command->length++)
        if (command->length < OS_LONGEST_TEXT)
            command->line[command->length] = character;
}

static void put_text(os_command *command, const wchar_t *text) {
    while (*text != L'\0')
        put(command, *text++, 1);
}

/* Microsoft's C library, and so nearly every program, takes backslashes as they are unless a quote follows.
 */
static void put_word(os_command *command, const wchar_t *word, const wchar_t *needs_quotes) {
    if (word[0] != L'\0' && wcspbrk(word, needs_quotes) == NULL) {
        put_text(command, word);
        return;
    }
    put(command, L'"', 1);
    size_t backslashes = 0;
    for (; *word != L'\0'; word++) {
        put(command, L'\\', *word == L'"' ? backslashes + 1 : 0);
        put(command, *word, 1);
        backslashes = *word == L'\\' ? backslashes + 1 : 0;
    }
    put(command, L'\\', backslashes);
    put(command, L'"', 1);
}

/* cmd reads a batch file's arguments as part of a command. Quotes keep them text, except for these. */
#define UNSAFE_IN_BATCH L"%\"\r\n"
#define SPECIAL_IN_BATCH L" \t&|<>()^!,;=`'"

static bool put_argument(os_command *command, const wchar_t *word, bool is_for_batch) {
    if (is_for_batch && wcspbrk(word, UNSAFE_IN_BATCH) != NULL)
        return os_fail_with(EINVAL);
    put_word(command, word, is_for_batch ? SPECIAL_IN_BATCH : L" \t\n\v\"");
    return true;
}

static bool is_batch_file(const wchar_t *path) {
    const wchar_t *ending = wcsrchr(path, L'.');
    return ending != NULL && (_wcsicmp(ending, L".bat") == 0 || _wcsicmp(ending, L".cmd") == 0);
}

bool os_prepare_command(os_command *command, char *const words[]) {
    if (!find_program(words[0], command->program))
        return os_fail_with(ENOENT);
    bool is_batch = is_batch_file(command->program);
    command->length = 0;
    put_text(command, is_batch ? L"cmd.exe /d /v:off /s /c \"" : L"");
    if (!put_argument(command, command->program, is_batch))
        return false;
    for (char *const *next = words + 1; *next != NULL; next++) {
        wchar_t word[OS_LONGEST_TEXT];
        put(command, L' ', 1);
        if (!os_widen(*next, word, OS_LONGEST_TEXT) || !put_argument(command, word, is_batch))
            return false;
    }
    put(command, L'"', is_batch);
    put(command, L'\0', 1);
    if (command->length > OS_LONGEST_TEXT)
        return os_fail_with(E2BIG);
    return !is_batch || os_system_file(L"cmd.exe", command->program);
}
