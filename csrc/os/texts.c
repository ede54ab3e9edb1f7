/* Texts from the system, in the caller's memory. */
#include "os/texts.h"

#include <string.h>

void os_add_text(os_texts *texts, const char *text) {
    size_t size = strlen(text) + 1;
    if (texts->size + size <= texts->room)
        memcpy(texts->start + texts->size, text, size);
    texts->size += size;
}
