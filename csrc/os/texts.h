/* Texts from the system, in the caller's memory. All text that enters or leaves csrc/os/ is UTF-8. */
#ifndef CLINFO_OS_TEXTS_H
#define CLINFO_OS_TEXTS_H

#include <stddef.h>

/* Each text is ended by a NUL. If `size` comes out larger than `room`, ask again with that much. */
typedef struct os_texts {
    char *start;
    size_t room, size;
} os_texts;

void os_add_text(os_texts *texts, const char *text);

#endif
