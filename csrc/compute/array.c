/* Typed arrays: host memory that transfers read and write. */
#include "compute/array.h"

#include <limits.h>
#include <string.h>

#include "base/collector.h"
#include "compute/copy.h"
#include "os/memory.h"

static void array_destroy(handle *base) {
    array *self = (array *)base;
    if (self->give_back != NULL)
        self->give_back(self);
}

const handle_type array_type = {.name = "array", .size = sizeof(array), .destroy = array_destroy};

static void free_memory(array *self) {
    os_free(self->allocation, self->base.bytes);
}

static char *element_at(const array *self, size_t offset) {
    return (char *)self->base.id + offset * self->element.size;
}

static array *push_closed(lua_State *L, element_type type, size_t count, int owner) {
    if (count > PTRDIFF_MAX / type.size)
        fail(L, "an array of %zu %s is too large", count, type_name_of(type).text);
    array *self = handle_new(L, &array_type, owner);
    self->element = type;
    self->count = count;
    self->base.needs_no_driver = true;
    return self;
}

/* newArray(type, count) -> array of zeros */
static int core_new_array(lua_State *L) {
    array *self = push_closed(L, element_check(L, 1), check_size(L, 2, "the count"), 0);
    /* With room to align it for any type, as a kernel expects of a USE_BUFFER buffer. */
    size_t bytes = self->count * self->element.size + LARGEST_ELEMENT;
    handle_make_room(L, self->base.state, bytes);
    void *memory = os_allocate(bytes);
    if (memory == NULL) {
        lua_gc(L, LUA_GCCOLLECT);
        memory = os_allocate(bytes);
    }
    if (memory == NULL)
        fail(L, "not enough memory for an array of %zu bytes", bytes - LARGEST_ELEMENT);
    self->give_back = free_memory;
    self->allocation = memory;
    handle_open(&self->base, (char *)memory + -(uintptr_t)memory % LARGEST_ELEMENT, NULL, bytes);
    return 1;
}

/* arrayAt(type, count, pointer) -> array over the host's own memory */
static int core_array_at(lua_State *L) {
    void *memory = lua_touserdata(L, 3);
    if (!lua_islightuserdata(L, 3) || memory == NULL)
        fail(L, "the pointer must be a light userdata other than NULL, got %s", describe(L, 3).text);
    handle_open(&push_closed(L, element_check(L, 1), check_size(L, 2, "the count"), 0)->base, memory, NULL,
                0);
    return 1;
}

static void release_shared(array *self) {
    handle_release(&self->shared->base);
}

/* newSharedArray(context, type, count, mappingQueue, isFineGrained) -> array of any contents */
static int core_new_shared_array(lua_State *L) {
    lua_settop(L, 5);
    shared_memory *memory = handle_new(L, &shared_type, 1);
    array *self = push_closed(L, element_check(L, 2), check_size(L, 3, "the count"), lua_gettop(L));
    size_t bytes = (self->count > 0 ? self->count : 1) * self->element.size; /* OpenCL has no empty one */
    handle_make_room(L, self->base.state, bytes);
    shared_allocate(L, memory, handle_check(L, 4, &queue_type), bytes, lua_toboolean(L, 5));
    self->shared = memory;
    self->give_back = release_shared;
    self->base.needs_no_driver = false;
    handle_open(&self->base, memory->base.id, &memory->base, 0);
    return 1;
}

array *check_shared_array(lua_State *L, int index, const context *owner) {
    if (check_array(L, index)->shared == NULL)
        fail(L, "expected an array from context:createSharedArray, got an ordinary one");
    return check_in_context(L, index, &array_type, owner);
}

/* array:isShared() -> boolean */
static int array_is_shared(lua_State *L) {
    lua_pushboolean(L, check_array(L, 1)->shared != NULL);
    return 1;
}

/* The Lua side has explained any range that does not fit; this keeps memory safe whatever it did. */
static char *check_range(lua_State *L, const array *self, size_t offset, size_t bytes) {
    if (offset > self->count || bytes > (self->count - offset) * self->element.size)
        fail(L, "the range is outside the array");
    return element_at(self, offset);
}

/* slice(array, offset, count) -> array over the same memory */
static int core_slice(lua_State *L) {
    size_t offset = check_size(L, 2, "the offset");
    if (check_array(L, 1)->is_slice)
        lua_getiuservalue(L, 1, OWNER_SLOT);
    else
        lua_pushvalue(L, 1);
    int whole = lua_gettop(L);
    array *self = push_closed(L, check_array(L, 1)->element, check_size(L, 3, "the count"), whole);
    array *source = check_array(L, 1);
    char *memory = check_range(L, source, offset, self->count * self->element.size);
    self->is_slice = true;
    self->shared = source->shared;
    self->base.needs_no_driver = source->base.needs_no_driver;
    handle_open(&self->base, memory, &check_array(L, whole)->base, 0);
    return 1;
}

/* Stores an item of the table at index 2, or raises. */
static void store_item(lua_State *L, size_t offset, element_type type, void *out) {
    refusal why;
    lua_rawgeti(L, 2, (lua_Integer)offset + 1);
    if (!value_store(L, -1, type, out, &why))
        fail(L, "item %zu of the table: %s", offset + 1, explain_refusal(&why).text);
    lua_pop(L, 1);
}

/* A flat list spells vectors component by component, and leaves out the padding of a vector of 3. */
static void store_flat(lua_State *L, array *self) {
    element_type type = self->element;
    element_type component = {type.scalar, 1, type.size / (type.width == 3 ? 4 : type.width), NULL};
    size_t count = self->count * type.width;
    size_t done = scalars_store(L, 2, type.scalar, count, self->base.id);
    if (done < count)
        store_item(L, done, component, NULL);
    if (type.width != 3)
        return;
    size_t packed = (size_t)3 * component.size;
    for (size_t i = self->count; i-- > 0;) {
        memmove(element_at(self, i), (char *)self->base.id + i * packed, packed);
        memset(element_at(self, i) + packed, 0, component.size);
    }
}

/* storeTable(array, table, isFlat): sets every element, or raises with some of them set */
static int core_store_table(lua_State *L) {
    array *self = reach_array(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    if (lua_toboolean(L, 3)) {
        store_flat(L, self);
        return 0;
    }
    for (size_t i = 0; i < self->count; i++)
        store_item(L, i, self->element, element_at(self, i));
    return 0;
}

/* storeBytes(array, offset, string | array) */
static int core_store_bytes(lua_State *L) {
    array *self = reach_array(L, 1);
    size_t size;
    const void *bytes;
    if (lua_type(L, 3) == LUA_TSTRING) {
        bytes = lua_tolstring(L, 3, &size);
    } else {
        const array *source = reach_array(L, 3);
        bytes = source->base.id;
        size = source->count * source->element.size;
    }
    copy_memory(check_range(L, self, check_size(L, 2, "the offset"), size), bytes, size);
    return 0;
}

/* repeatFirst(array, offset, count): copies the element at `offset` over the rest of the range */
static int core_repeat_first(lua_State *L) {
    array *self = reach_array(L, 1);
    size_t size = check_size(L, 3, "the count") * self->element.size;
    char *start = check_range(L, self, check_size(L, 2, "the offset"), size);
    for (size_t done = self->element.size; done < size; done *= 2)
        memcpy(start + done, start, done < size - done ? done : size - done);
    return 0;
}

/* array:toTable() -> list of numbers, or of lists for a vector type */
static int array_to_table(lua_State *L) {
    size_t count = check_array(L, 1)->count;
    if (count > INT_MAX)
        fail(L, "an array of %zu elements does not fit a table", count);
    push_plain_table(L, (int)count, 0);
    array *self = reach_array(L, 1);
    if (self->element.width == 1 && self->element.layout == NULL) {
        scalars_push(L, self->element.scalar, count, self->base.id);
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        self = reach_array(L, 1);
        value_push(L, self->element, element_at(self, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* array:toString() -> its bytes */
static int array_to_string(lua_State *L) {
    array *self = reach_array(L, 1);
    lua_pushlstring(L, self->base.id, self->count * self->element.size);
    return 1;
}

/* array:getPointer() -> light userdata */
static int array_get_pointer(lua_State *L) {
    lua_pushlightuserdata(L, reach_array(L, 1)->base.id);
    return 1;
}

static int array_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_array(L, 1)->count);
    return 1;
}

/* The element that the key at index 2 names, or NULL. */
static char *find_element(lua_State *L, const array *self) {
    lua_Unsigned offset = (lua_Unsigned)lua_tointeger(L, 2) - 1;
    return lua_type(L, 2) == LUA_TNUMBER && offset < self->count ? element_at(self, (size_t)offset) : NULL;
}

static int array_index(lua_State *L) {
    if (lua_type(L, 2) != LUA_TNUMBER) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, 2, 1);
        return 1;
    }
    array *self = reach_array(L, 1);
    const char *element = find_element(L, self);
    if (element == NULL)
        return 0;
    value_push(L, self->element, element);
    return 1;
}

static int array_assign(lua_State *L) {
    array *self = reach_array(L, 1);
    char *element = find_element(L, self);
    if (element == NULL)
        fail(L, "cannot write at %s: the array's positions are 1 to %zu", describe(L, 2).text, self->count);
    /* A struct is checked first, so that a wrong member leaves the element as it was. */
    refusal why;
    bool is_valid = self->element.layout == NULL || value_store(L, 3, self->element, NULL, &why);
    if (!is_valid || !value_store(L, 3, self->element, element, &why))
        fail(L, "position %s: %s", describe(L, 2).text, explain_refusal(&why).text);
    return 0;
}

/* arrayIndexer(member) -> an __index that reads elements and leaves other keys to member(array, key) */
static int core_array_indexer(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, array_index, 1);
    return 1;
}

void open_array(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"newArray", core_new_array},
        {"arrayAt", core_array_at},
        {"newSharedArray", core_new_shared_array},
        {"slice", core_slice},
        {"storeTable", core_store_table},
        {"storeBytes", core_store_bytes},
        {"repeatFirst", core_repeat_first},
        {"arrayIndexer", core_array_indexer},
        {NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"toTable", array_to_table},
        {"toString", array_to_string},
        {"getPointer", array_get_pointer},
        {"isShared", array_is_shared},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {
        {"__len", array_length}, {"__newindex", array_assign}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &array_type, methods, metamethods);
}
