/* OpenCL C's scalar and vector types, and their conversion to and from Lua values. */
#include "compute/element.h"

#include <CL/cl_half.h>
#include <stdlib.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Values fetched from a table between two pops; it fits the stack room that Lua promises a C function. */
#define BATCH 12

static const struct scalar {
    const char *name;
    unsigned char size;
    lua_Integer least, most;
} scalars[] = {
    [CHAR] = {"char", 1, INT8_MIN, INT8_MAX},
    [UCHAR] = {"uchar", 1, 0, UINT8_MAX},
    [SHORT] = {"short", 2, INT16_MIN, INT16_MAX},
    [USHORT] = {"ushort", 2, 0, UINT16_MAX},
    [INT] = {"int", 4, INT32_MIN, INT32_MAX},
    [UINT] = {"uint", 4, 0, UINT32_MAX},
    [LONG] = {"long", 8, INT64_MIN, INT64_MAX},
    [ULONG] = {"ulong", 8, INT64_MIN, INT64_MAX},
    [HALF] = {"half", 2, 0, 0},
    [FLOAT] = {"float", 4, 0, 0},
    [DOUBLE] = {"double", 8, 0, 0},
};

static const struct {
    const char *suffix;
    unsigned char width, room;
} widths[] = {{"", 1, 1}, {"2", 2, 2}, {"3", 3, 4}, {"4", 4, 4}, {"8", 8, 8}, {"16", 16, 16}};

/* Runs STATEMENT with a constant kind, so that each loop is compiled without a switch inside. */
#define FOR_KIND(scalar, STATEMENT)                                                                          \
    switch (scalar) {                                                                                        \
    case CHAR:                                                                                               \
        STATEMENT(CHAR);                                                                                     \
    case UCHAR:                                                                                              \
        STATEMENT(UCHAR);                                                                                    \
    case SHORT:                                                                                              \
        STATEMENT(SHORT);                                                                                    \
    case USHORT:                                                                                             \
        STATEMENT(USHORT);                                                                                   \
    case INT:                                                                                                \
        STATEMENT(INT);                                                                                      \
    case UINT:                                                                                               \
        STATEMENT(UINT);                                                                                     \
    case LONG:                                                                                               \
        STATEMENT(LONG);                                                                                     \
    case ULONG:                                                                                              \
        STATEMENT(ULONG);                                                                                    \
    case HALF:                                                                                               \
        STATEMENT(HALF);                                                                                     \
    case FLOAT:                                                                                              \
        STATEMENT(FLOAT);                                                                                    \
    default:                                                                                                 \
        STATEMENT(DOUBLE);                                                                                   \
    }

element_type element_parse(const char *name) {
    for (size_t kind = 0; kind < sizeof scalars / sizeof *scalars; kind++) {
        size_t length = strlen(scalars[kind].name);
        if (strncmp(name, scalars[kind].name, length) != 0)
            continue;
        for (size_t i = 0; i < sizeof widths / sizeof *widths; i++)
            if (strcmp(name + length, widths[i].suffix) == 0)
                return (element_type){(unsigned char)kind, widths[i].width,
                                      scalars[kind].size * widths[i].room, NULL};
    }
    return (element_type){0};
}

description element_name(element_type type) {
    description name;
    snprintf(name.text, sizeof name.text, "%s%.0d", scalars[type.scalar].name,
             type.width > 1 ? type.width : 0);
    return name;
}

/* Host memory may come from anywhere, so nothing here assumes that it is aligned. */
#define PUT(type, value) memcpy(out, &(type){(type)(value)}, sizeof(type))
#define GET(type) (*(type *)memcpy(&(type){0}, bytes, sizeof(type)))

ALWAYS_INLINE bool store_number(lua_State *L, int index, scalar_kind kind, void *out) {
    if (kind >= HALF) {
        lua_Number number = lua_tonumber(L, index);
        if (kind == FLOAT)
            PUT(cl_float, number);
        else if (kind == DOUBLE)
            PUT(cl_double, number);
        else
            PUT(cl_half, cl_half_from_double(number, CL_HALF_RTE));
        return true;
    }
    int is_integer;
    lua_Integer integer = lua_tointegerx(L, index, &is_integer);
    if (!is_integer) {
        lua_Number number = lua_tonumber(L, index);
        return kind == ULONG && number >= 0x1p63 && number < 0x1p64 && PUT(cl_ulong, number);
    }
    if (integer < scalars[kind].least || integer > scalars[kind].most)
        return false;
    if (scalars[kind].size == 1)
        PUT(cl_uchar, integer);
    else if (scalars[kind].size == 2)
        PUT(cl_ushort, integer);
    else if (scalars[kind].size == 4)
        PUT(cl_uint, integer);
    else
        PUT(cl_ulong, integer);
    return true;
}

ALWAYS_INLINE void push_scalar(lua_State *L, scalar_kind kind, const void *bytes) {
    /* clang-format off */
    switch (kind) {
    case CHAR: lua_pushinteger(L, GET(cl_char)); break;
    case UCHAR: lua_pushinteger(L, GET(cl_uchar)); break;
    case SHORT: lua_pushinteger(L, GET(cl_short)); break;
    case USHORT: lua_pushinteger(L, GET(cl_ushort)); break;
    case INT: lua_pushinteger(L, GET(cl_int)); break;
    case UINT: lua_pushinteger(L, GET(cl_uint)); break;
    case LONG: case ULONG: lua_pushinteger(L, GET(cl_long)); break;
    case HALF: lua_pushnumber(L, cl_half_to_float(GET(cl_half))); break;
    case FLOAT: lua_pushnumber(L, GET(cl_float)); break;
    default: lua_pushnumber(L, GET(cl_double)); break;
    }
    /* clang-format on */
}

ALWAYS_INLINE size_t store_run(lua_State *L, int index, scalar_kind kind, size_t count, char *out) {
    int top = lua_gettop(L);
    for (size_t done = 0; done < count; lua_settop(L, top)) {
        for (size_t end = count - done < BATCH ? count : done + BATCH; done < end; done++) {
            if (lua_rawgeti(L, index, (lua_Integer)done + 1) != LUA_TNUMBER ||
                !store_number(L, -1, kind, out + done * scalars[kind].size)) {
                lua_settop(L, top);
                return done;
            }
        }
    }
    return count;
}

size_t scalars_store(lua_State *L, int index, scalar_kind scalar, size_t count, void *out) {
    index = lua_absindex(L, index);
#define STORE(kind) return store_run(L, index, kind, count, out)
    FOR_KIND(scalar, STORE)
}

ALWAYS_INLINE void push_run(lua_State *L, scalar_kind kind, size_t count, const char *bytes) {
    int table = lua_gettop(L);
    for (size_t i = 0; i < count; i++) {
        push_scalar(L, kind, bytes + i * scalars[kind].size);
        lua_rawseti(L, table, (lua_Integer)i + 1);
    }
}

void scalars_push(lua_State *L, scalar_kind scalar, size_t count, const void *bytes) {
#define PUSH(kind)                                                                                           \
    push_run(L, kind, count, bytes);                                                                         \
    break
    FOR_KIND(scalar, PUSH)
}

static bool is_list_of(lua_State *L, int index, size_t length) {
    return lua_istable(L, index) && lua_rawlen(L, index) == length;
}

bool element_store(lua_State *L, int index, element_type type, void *out) {
    if (type.width == 1)
        return lua_type(L, index) == LUA_TNUMBER && store_number(L, index, type.scalar, out);
    char vector[LARGEST_ELEMENT] = {0};
    if (!is_list_of(L, index, type.width) ||
        scalars_store(L, index, type.scalar, type.width, vector) < type.width)
        return false;
    memcpy(out, vector, type.size);
    return true;
}

complaint element_complain(lua_State *L, int index, element_type type) {
    complaint result;
    const struct scalar *scalar = &scalars[type.scalar];
    bool is_vector = type.width > 1;
    if (is_vector && !is_list_of(L, index, type.width)) {
        description got = describe(L, index);
        if (lua_istable(L, index))
            snprintf(got.text, sizeof got.text, "a list of %zu", (size_t)lua_rawlen(L, index));
        snprintf(result.text, sizeof result.text, "expected a list of %d numbers (%.9s), got %s", type.width,
                 element_name(type).text, got.text);
        return result;
    }
    char vector[LARGEST_ELEMENT];
    if (is_vector)
        lua_rawgeti(L, index, (lua_Integer)scalars_store(L, index, type.scalar, type.width, vector) + 1);
    else
        lua_pushvalue(L, index);
    char range[64] = "";
    if (type.scalar < LONG)
        snprintf(range, sizeof range, " from " LUA_INTEGER_FMT " to " LUA_INTEGER_FMT, scalar->least,
                 scalar->most);
    snprintf(result.text, sizeof result.text, "expected %s%s (%s), got %s",
             type.scalar < HALF ? "an integer" : "a number", range, scalar->name, describe(L, -1).text);
    lua_pop(L, 1);
    return result;
}

void element_push(lua_State *L, element_type type, const void *bytes) {
    if (type.width == 1) {
        push_scalar(L, type.scalar, bytes);
        return;
    }
    char vector[LARGEST_ELEMENT];
    memcpy(vector, bytes, type.size);
    push_plain_table(L, type.width, 0);
    scalars_push(L, type.scalar, type.width, vector);
}

/* elementTypes() -> { float4 = { name =, scalar = "float", width = 4, size = 16 }, ... } */
static int core_element_types(lua_State *L) {
    lua_newtable(L);
    for (size_t kind = 0; kind < sizeof scalars / sizeof *scalars; kind++) {
        for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
            lua_pushfstring(L, "%s%s", scalars[kind].name, widths[i].suffix);
            lua_createtable(L, 0, 4);
            lua_pushvalue(L, -2);
            lua_setfield(L, -2, "name");
            lua_pushstring(L, scalars[kind].name);
            lua_setfield(L, -2, "scalar");
            lua_pushinteger(L, widths[i].width);
            lua_setfield(L, -2, "width");
            lua_pushinteger(L, (lua_Integer)scalars[kind].size * widths[i].room);
            lua_setfield(L, -2, "size");
            lua_rawset(L, -3);
        }
    }
    return 1;
}

void open_element(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"elementTypes", core_element_types},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
