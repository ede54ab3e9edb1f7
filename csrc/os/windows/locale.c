/* The C locale for a moment. Microsoft's Universal C library can keep that to the calling thread. With its
 * older msvcrt.dll, the whole process is in the C locale for that moment. */
#include "os/locale.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct thread_locale {
    int mode;
    char name[];
} thread_locale;

void *os_enter_c_locale(void) {
    const char *name = setlocale(LC_ALL, NULL);
    if (name == NULL || strcmp(name, "C") == 0)
        return NULL;
    size_t size = strlen(name) + 1;
    thread_locale *previous = malloc(sizeof *previous + size);
    if (previous == NULL)
        return NULL;
    memcpy(previous->name, name, size);
    previous->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return previous;
}

void os_leave_c_locale(void *previous) {
    thread_locale *locale = previous;
    if (locale == NULL)
        return;
    setlocale(LC_ALL, locale->name);
    if (locale->mode == _DISABLE_PER_THREAD_LOCALE)
        _configthreadlocale(locale->mode);
    free(locale);
}

/* The C library's texts are never translated here, but two of them would not name the cause. */
const char *os_error_text(int error) {
    return error == EILSEQ  ? "The name is not in UTF-8"
           : error == EBUSY ? "In use by another program"
                            : strerror(error);
}
