/* Moving an array's memory to and from a file, with no copy in between. */
#include <errno.h>
#include <string.h>

#include "compute/array.h"
#include "compute/copy.h"
#include "os/file.h"
#include "os/locale.h"

#define MOST_AXES 64

static size_t size_of(const array *self) {
    return self->count * self->element.size;
}

/* writeArray(path, header, array) -> true | nil, message, errno */
static int core_write_array(lua_State *L) {
    size_t header_size;
    const char *path = check_string(L, 1, "the path", NULL);
    const char *header = check_string(L, 2, "the header", &header_size);
    const array *self = reach_array(L, 3);
    os_bytes pieces[] = {{header, header_size}, {self->base.id, size_of(self)}, {0}};
    return push_file_result(L, os_replace_file(path, pieces), path);
}

typedef struct reading {
    FILE *file;
    int64_t offset;
    char *target;
} reading;

/* Beside the values of errno. */
enum { ENDED_EARLY = -1 };

static int read_stretch(const void *given, size_t start, size_t size) {
    const reading *self = given;
    if (os_read_at(self->file, self->offset + (int64_t)start, self->target + start, size))
        return 0;
    return errno != 0 ? errno : ENDED_EARLY;
}

/* readArray(file, offset, array) -> true | nil, reason */
static int core_read_array(lua_State *L) {
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    array *self = check_array(L, 3);
    if (stream->closef == NULL)
        fail(L, "the file is closed");
    int code = share_out(
        read_stretch, &(reading){stream->f, check_integer(L, 2, "the offset"), self->base.id}, size_of(self));
    if (code == 0)
        return push_file_result(L, true, NULL);
    const char *reason =
        code == ENDED_EARLY ? "the file shrank while it was being read" : os_error_text(code);
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

#define SWAP_EACH(bits)                                                                                      \
    for (uint##bits##_t word; next < end; next += sizeof word) {                                             \
        memcpy(&word, next, sizeof word);                                                                    \
        word = __builtin_bswap##bits(word);                                                                  \
        memcpy(next, &word, sizeof word);                                                                    \
    }

/* swapBytes(array, size): reverses the bytes of each scalar, which has that many */
static int core_swap_bytes(lua_State *L) {
    array *self = check_array(L, 1);
    size_t size = check_size(L, 2, "the size");
    char *next = self->base.id, *end = next + size_of(self);
    if (size == 2)
        SWAP_EACH(16)
    else if (size == 4)
        SWAP_EACH(32)
    else if (size == 8)
        SWAP_EACH(64)
    return 0;
}

typedef struct axis {
    size_t length, stride, at;
} axis;

/* Reads the shape at `index`, which must be that of `count` elements, with the strides of C's order. */
static size_t check_axes(lua_State *L, int index, size_t count, axis axes[MOST_AXES]) {
    size_t rank = (size_t)lua_rawlen(L, index), stride = 1;
    if (rank == 0 || rank > MOST_AXES)
        fail(L, "the shape must have 1 to %d axes", MOST_AXES);
    for (size_t i = rank; i-- > 0; stride *= axes[i].length) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        axes[i] = (axis){check_size(L, -1, "an axis"), stride, 0};
        lua_pop(L, 1);
    }
    if (stride != count || count == 0)
        fail(L, "the shape is not the array's");
    return rank;
}

/* storeColumnMajor(array, shape, offset, piece): the piece starts at `offset` of the same data in Fortran's
 * order, where the first axis runs fastest */
static int core_store_column_major(lua_State *L) {
    array *self = check_array(L, 1);
    const array *piece = check_array(L, 4);
    axis axes[MOST_AXES];
    size_t rank = check_axes(L, 2, self->count, axes);
    size_t size = self->element.size, place = 0;
    for (size_t i = 0, rest = check_size(L, 3, "the offset"); i < rank; rest /= axes[i++].length) {
        axes[i].at = rest % axes[i].length;
        place += axes[i].at * axes[i].stride;
    }
    for (size_t done = 0; done + size <= size_of(piece); done += size) {
        memcpy((char *)self->base.id + place * size, (const char *)piece->base.id + done, size);
        for (axis *next = axes; next < axes + rank; next++) {
            place += next->stride;
            if (++next->at < next->length)
                break;
            place -= next->length * next->stride;
            next->at = 0;
        }
    }
    return 0;
}

void open_array_file(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"writeArray", core_write_array},
        {"readArray", core_read_array},
        {"swapBytes", core_swap_bytes},
        {"storeColumnMajor", core_store_column_major},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
