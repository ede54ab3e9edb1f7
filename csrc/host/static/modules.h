/* The Lua modules inside the static library. scripts/embed writes the table. */
#ifndef CLINFO_MODULES_H
#define CLINFO_MODULES_H

#include <stddef.h>

typedef struct embedded_module {
    const char *name; /* NULL ends the table */
    const char *chunk_name;
    size_t size;
    const char *source;
} embedded_module;

extern const embedded_module embedded_modules[];

#endif
