/* Converting an array to another type. Numbers go through a block of 64-bit ones, so that each type needs one
 * loop in and one out, rather than one for each other type. */
#include "compute/array.h"

#include <CL/cl_half.h>
#include <string.h>

/* A multiple of every vector's width, so that a block holds whole elements. */
#define BLOCK 768

typedef struct block {
    scalar_kind kind; /* LONG, ULONG or DOUBLE */
    size_t count;
    union {
        cl_long longs[BLOCK];
        cl_ulong ulongs[BLOCK];
        cl_double doubles[BLOCK];
    };
} block;

#define INTEGER_TYPES(X)                                                                                     \
    X(CHAR, cl_char, INT8_MIN, INT8_MAX)                                                                     \
    X(UCHAR, cl_uchar, 0, UINT8_MAX)                                                                         \
    X(SHORT, cl_short, INT16_MIN, INT16_MAX)                                                                 \
    X(USHORT, cl_ushort, 0, UINT16_MAX)                                                                      \
    X(INT, cl_int, INT32_MIN, INT32_MAX)                                                                     \
    X(UINT, cl_uint, 0, UINT32_MAX)                                                                          \
    X(LONG, cl_long, INT64_MIN, INT64_MAX)                                                                   \
    X(ULONG, cl_ulong, 0, UINT64_MAX)

/* Host memory may come from anywhere, so nothing here assumes that it is aligned. */
#define GET(type, i) (*(type *)memcpy(&(type){0}, bytes + (i) * sizeof(type), sizeof(type)))
#define PUT(type, i, value) memcpy(bytes + (i) * sizeof(type), &(type){(type)(value)}, sizeof(type))

#define EACH(STATEMENT)                                                                                      \
    for (size_t i = 0; i < count; i++)                                                                       \
        (STATEMENT);                                                                                         \
    break

static void widen(block *self, scalar_kind kind, const char *bytes) {
    size_t count = self->count;
    self->kind = kind >= HALF ? DOUBLE : kind == ULONG ? ULONG : LONG;
#define WIDEN(name, type, ...)                                                                               \
    case name:                                                                                               \
        EACH(self->longs[i] = (cl_long)GET(type, i));
    switch (kind) {
        INTEGER_TYPES(WIDEN)
    case HALF:
        EACH(self->doubles[i] = cl_half_to_float(GET(cl_half, i)));
    case FLOAT:
        EACH(self->doubles[i] = GET(cl_float, i));
    default:
        EACH(self->doubles[i] = GET(cl_double, i));
    }
}

/* Each branch has the cast, since a 64-bit integer that went through a double would be rounded twice. */
#define NUMBER_AS(type, i)                                                                                   \
    (from == DOUBLE ? (type)self->doubles[i] : from == LONG ? (type)self->longs[i] : (type)self->ulongs[i])

static void narrow(const block *self, scalar_kind kind, char *bytes) {
    size_t count = self->count;
    scalar_kind from = self->kind;
#define NARROW(name, type, ...)                                                                              \
    case name:                                                                                               \
        EACH(PUT(type, i, NUMBER_AS(type, i)));
    switch (kind) {
        INTEGER_TYPES(NARROW)
    case HALF:
        EACH(PUT(cl_half, i, cl_half_from_double(NUMBER_AS(cl_double, i), CL_HALF_RTE)));
    case FLOAT:
        EACH(PUT(cl_float, i, NUMBER_AS(cl_float, i)));
    default:
        EACH(PUT(cl_double, i, NUMBER_AS(cl_double, i)));
    }
}

static bool fits(const block *self, size_t i, cl_long least, cl_ulong most) {
    if (self->kind == ULONG)
        return self->ulongs[i] <= most;
    if (self->kind == LONG)
        return self->longs[i] < 0 ? self->longs[i] >= least : self->ulongs[i] <= most;
    double number = self->doubles[i];
    double beyond = (double)most + 1; /* stored, since the x87 would keep the 1 that rounding must lose */
    if (!(number >= (double)least && number < beyond))
        return false;
    return number == (number < 0 ? (double)(cl_long)number : (double)(cl_ulong)number);
}

/* How many numbers at the block's start the type can hold. A floating type takes any, and rounds it. */
static size_t count_fitting(const block *self, scalar_kind kind) {
#define RANGE(name, type, least, most) [name] = {least, most},
    static const struct {
        cl_long least;
        cl_ulong most;
    } ranges[] = {INTEGER_TYPES(RANGE)};
    size_t count = kind >= HALF ? self->count : 0;
    while (count < self->count && fits(self, count, ranges[kind].least, ranges[kind].most))
        count++;
    return count;
}

static char *element_with(const array *self, size_t component) {
    return (char *)self->base.id + component / self->element.width * self->element.size;
}

/* Copies vectors of 3 between the form with padding and the one without. */
static void copy_triples(char *to, size_t to_step, const char *from, size_t from_step, size_t components) {
    for (size_t i = 0; i < components / 3; i++)
        memcpy(to + i * to_step, from + i * from_step, to_step < from_step ? to_step : from_step);
}

static void read_block(block *self, const array *source, size_t component) {
    char packed[sizeof self->longs];
    const char *bytes = element_with(source, component);
    size_t size = source->element.size;
    if (source->element.width == 3) {
        copy_triples(packed, size / 4 * 3, bytes, size, self->count);
        bytes = packed;
    }
    widen(self, source->element.scalar, bytes);
}

static void write_block(const block *self, array *target, size_t component) {
    char packed[sizeof self->longs];
    char *bytes = element_with(target, component);
    size_t size = target->element.size;
    narrow(self, target->element.scalar, target->element.width == 3 ? packed : bytes);
    if (target->element.width == 3)
        copy_triples(bytes, size, packed, size / 4 * 3, self->count);
}

/* convertArray(target, source) -> nothing, or the offset of the first component that does not fit */
static int core_convert_array(lua_State *L) {
    array *target = reach_array(L, 1);
    const array *source = reach_array(L, 2);
    size_t total = source->count * source->element.width;
    if (total != target->count * target->element.width)
        fail(L, "the arrays do not have equally many numbers");
    block numbers;
    for (size_t done = 0; done < total; done += BLOCK) {
        numbers.count = total - done < BLOCK ? total - done : BLOCK;
        read_block(&numbers, source, done);
        size_t fitting = count_fitting(&numbers, target->element.scalar);
        if (fitting < numbers.count) {
            lua_pushinteger(L, (lua_Integer)done + (lua_Integer)fitting);
            return 1;
        }
        write_block(&numbers, target, done);
    }
    return 0;
}

void open_convert(lua_State *L) {
    lua_pushcfunction(L, core_convert_array);
    lua_setfield(L, -2, "convertArray");
}
