/* The C locale for a moment, on the calling thread alone. */
#define _GNU_SOURCE
#include "os/locale.h"

#include <errno.h>
#include <locale.h>
#include <string.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

/* glibc and musl keep the C locale ready, so this allocates nothing there. */
void *os_enter_c_locale(void) {
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    return c_locale != NULL ? uselocale(c_locale) : NULL;
}

void os_leave_c_locale(void *previous) {
    if (previous != NULL)
        freelocale(uselocale(previous));
}

const char *os_error_text(int error) {
    int kept = errno;
    void *previous = os_enter_c_locale();
    const char *text = strerror(error);
    os_leave_c_locale(previous);
    errno = kept;
    return text;
}
