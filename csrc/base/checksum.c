/* A checksum that tells damaged or changed bytes. It is no defence against a forger. */
#include <inttypes.h>
#include <stdio.h>

#include "base/values.h"

/* checksum(bytes) -> 16 hexadecimal digits, by 64-bit FNV-1a */
static int core_checksum(lua_State *L) {
    size_t size;
    const char *bytes = check_string(L, 1, "the bytes", &size);
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, sum);
    lua_pushstring(L, digits);
    return 1;
}

void open_checksum(lua_State *L) {
    lua_pushcfunction(L, core_checksum);
    lua_setfield(L, -2, "checksum");
}
