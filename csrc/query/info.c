/* Info queries, and the decoding of their bytes. */
#include "query/info.h"

#include <string.h>

/* No true answer comes near this. */
#define LARGEST_ANSWER ((size_t)16 << 20)

/* Room past every answer, for drivers that write a terminator or a wider type than they were asked for. */
#define SLACK 64

/* What an answer of an impossible size counts as. */
#define BAD_ANSWER CL_INVALID_VALUE

typedef enum { STRING, BYTES, BOOLEAN, INTEGER, LIST, STRING_LIST } shape;

static const struct layout {
    const char *name;
    shape shape;
    size_t width;
} layouts[] = {
    {"string", STRING, 1},
    {"bytes", BYTES, 1},
    {"bool", BOOLEAN, sizeof(cl_bool)},
    {"uint", INTEGER, sizeof(cl_uint)},
    {"ulong", INTEGER, sizeof(cl_ulong)},
    {"size", INTEGER, sizeof(size_t)},
    {"pointer", INTEGER, sizeof(void *)},
    {"uint[]", LIST, sizeof(cl_uint)},
    {"ulong[]", LIST, sizeof(cl_ulong)},
    {"size[]", LIST, sizeof(size_t)},
    {"pointer[]", LIST, sizeof(void *)},
    {"string[]", STRING_LIST, sizeof(char *)},
};

static const struct layout *check_layout(lua_State *L, int index) {
    const char *name = check_string(L, index, "the layout", NULL);
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        if (strcmp(layouts[i].name, name) == 0)
            return &layouts[i];
    fail(L, "unknown layout '%s'", name);
}

static cl_int ask(lua_State *L, int index, cl_uint code, size_t size, void *value, size_t *size_out) {
    handle *self = handle_check(L, index, NULL);
    return self->type->info != NULL ? self->type->info(self, code, size, value, size_out) : CL_INVALID_VALUE;
}

/* As info_push_bytes, with `size` the room to offer on the way in. */
static cl_int push_sized(lua_State *L, int index, cl_uint code, const char **bytes, size_t *size) {
    size_t room = *size;
    if (room > LARGEST_ANSWER)
        return BAD_ANSWER;
    char *scratch = memset(lua_newuserdatauv(L, room + SLACK, 0), 0, room + SLACK);
    cl_int status = room > 0 ? ask(L, index, code, room, scratch, size) : CL_SUCCESS;
    if (status == CL_SUCCESS && *size > room)
        status = BAD_ANSWER;
    if (status != CL_SUCCESS) {
        lua_pop(L, 1);
        return status;
    }
    if (*size == 0) /* some drivers fill the room and never count it */
        *size = room;
    scratch[*size] = '\0';
    *bytes = scratch;
    return CL_SUCCESS;
}

cl_int info_push_bytes(lua_State *L, int index, cl_uint code, const char **bytes, size_t *size) {
    *size = 0;
    cl_int status = ask(L, index, code, 0, NULL, size);
    return status == CL_SUCCESS ? push_sized(L, index, code, bytes, size) : status;
}

static cl_ulong decode_integer(const char *bytes, size_t width) {
    cl_uint narrow;
    cl_ulong wide;
    if (width == sizeof narrow)
        return *(cl_uint *)memcpy(&narrow, bytes, sizeof narrow);
    return *(cl_ulong *)memcpy(&wide, bytes, sizeof wide);
}

/* The size is not probed, since some drivers answer the probe with 0. They also mix up cl_uint, size_t and
 * cl_ulong, so the other width is accepted where the number fits. */
cl_int info_integer(lua_State *L, int index, cl_uint code, size_t width, cl_ulong *value) {
    _Alignas(cl_ulong) char bytes[sizeof(cl_ulong) + SLACK] = {0};
    size_t size = width;
    *value = 0;
    cl_int status = ask(L, index, code, width, bytes, &size);
    if (status == CL_INVALID_VALUE && width < sizeof(cl_ulong)) {
        size = sizeof(cl_ulong);
        status = ask(L, index, code, size, bytes, &size);
    }
    if (status != CL_SUCCESS)
        return status;
    if (size == 0 && decode_integer(bytes, width) != 0) /* written, but not counted */
        size = width;
    if (size != sizeof(cl_uint) && size != sizeof(cl_ulong))
        return BAD_ANSWER;
    cl_ulong number = decode_integer(bytes, size);
    if (width == sizeof(cl_uint) && number > CL_UINT_MAX)
        return BAD_ANSWER;
    *value = number;
    return CL_SUCCESS;
}

static cl_int push_scalar(lua_State *L, cl_uint code, const struct layout *layout) {
    cl_ulong value;
    cl_int status = info_integer(L, 1, code, layout->width, &value);
    if (layout->shape == BOOLEAN)
        lua_pushboolean(L, value != 0);
    else
        lua_pushinteger(L, (lua_Integer)value);
    return status;
}

static void push_element(lua_State *L, const char *bytes, const struct layout *layout) {
    if (layout->shape == STRING_LIST) {
        const char *text;
        memcpy((void *)&text, bytes, sizeof text);
        lua_pushstring(L, text != NULL ? text : "");
    } else {
        lua_pushinteger(L, (lua_Integer)decode_integer(bytes, layout->width));
    }
}

/* A `count` of 0 leaves the number of elements to the driver. */
static cl_int push_sequence(lua_State *L, cl_uint code, const struct layout *layout, size_t count) {
    if (count > LARGEST_ANSWER)
        return BAD_ANSWER;
    const char *bytes;
    size_t size = count * layout->width;
    cl_int status = (count > 0 ? push_sized : info_push_bytes)(L, 1, code, &bytes, &size);
    if (status != CL_SUCCESS)
        return status;
    if (size % layout->width != 0)
        return BAD_ANSWER;
    if (layout->shape == STRING || layout->shape == BYTES) {
        lua_pushlstring(L, bytes, layout->shape == STRING ? strlen(bytes) : size);
        return CL_SUCCESS;
    }
    lua_newtable(L);
    for (size_t i = 0; i < size / layout->width; i++) {
        push_element(L, bytes + i * layout->width, layout);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return CL_SUCCESS;
}

/* info(handle, code, layout, count?) -> answer | nil, error code */
static int core_info(lua_State *L) {
    cl_uint code = check_code(L, 2, "the query");
    const struct layout *layout = check_layout(L, 3);
    bool is_scalar = layout->shape == BOOLEAN || layout->shape == INTEGER;
    cl_int status = is_scalar ? push_scalar(L, code, layout)
                              : push_sequence(L, code, layout, optional_size(L, 4, "the count", 0));
    return status == CL_SUCCESS ? 1 : push_failed_status(L, status);
}

typedef cl_int loader_info_function(cl_uint code, size_t size, void *value, size_t *size_out);

/* loaderInfo(code) -> text | nil */
static int core_loader_info(lua_State *L) {
    cl_uint code = check_code(L, 1, "the query");
    if (loader_start() != NULL)
        return 0;
    loader_info_function *ask_loader =
        (loader_info_function *)opencl.clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
    char text[256] = "";
    if (ask_loader == NULL || ask_loader(code, sizeof text - 1, text, NULL) != CL_SUCCESS)
        return 0;
    lua_pushstring(L, text);
    return 1;
}

void open_info(lua_State *L) {
    static const luaL_Reg functions[] = {{"info", core_info}, {"loaderInfo", core_loader_info}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
