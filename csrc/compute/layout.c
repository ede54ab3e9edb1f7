/* Structs and C arrays as a device lays them out, and the conversion of any element to and from a Lua value.
 */
#include "compute/layout.h"

#include <stdarg.h>
#include <string.h>

#include "os/attributes.h"

#define LAYOUT_TYPE "clinfo.layout"

/* What one level of nesting puts on Lua's stack. */
#define SLOTS_PER_LEVEL 6

typedef struct field {
    const char *name; /* NULL for an array's item */
    size_t offset;
    element_type type;
} field;

/* A userdata. Its user value is the description that it was made from, which keeps the names and the inner
 * layouts alive. */
typedef struct layout {
    description name;
    element_type self;
    size_t length; /* of an array, whose one field is its item; 0 for a struct */
    size_t field_count;
    bool has_overlaps; /* as a union has */
    field fields[];
} layout;

element_type element_check(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        element_type type = element_parse(check_string(L, index, "the type", NULL));
        if (type.size == 0)
            fail(L, "unknown type");
        return type;
    }
    index = lua_absindex(L, index);
    if (lua_getfield(L, index, "layout") == LUA_TNIL) {
        lua_pop(L, 1);
        lua_getfield(L, index, "name");
    }
    const layout *compound = luaL_testudata(L, -1, LAYOUT_TYPE);
    element_type type = compound != NULL ? compound->self : element_check(L, -1);
    lua_pop(L, 1);
    return type;
}

description type_name_of(element_type type) {
    return type.layout != NULL ? type.layout->name : element_name(type);
}

size_t layout_extent(const layout *self) {
    size_t extent = self->length > 0 ? self->self.size : 0;
    for (size_t i = 0; i < self->field_count; i++) {
        const field *each = &self->fields[i];
        size_t end =
            each->offset + (each->type.layout != NULL ? layout_extent(each->type.layout) : each->type.size);
        extent = end > extent ? end : extent;
    }
    return extent;
}

/* Appends to a text, and cuts what does not fit. */
OS_PRINTF(3, 4) static void append(char *text, size_t room, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, room - used, format, arguments);
    va_end(arguments);
}

#define REFUSE(why, ...)                                                                                     \
    (*(why) = (refusal){0}, append((why)->reason.text, sizeof(why)->reason.text, __VA_ARGS__), false)

/* Puts the step into a member, or else into the item at `position`, before the path. */
static bool refuse_within(refusal *why, const char *member, size_t position) {
    char path[sizeof why->path] = "";
    if (member != NULL)
        append(path, sizeof path, ".%s%s", member, why->path);
    else
        append(path, sizeof path, "[%zu]%s", position, why->path);
    memcpy(why->path, path, sizeof path);
    return false;
}

complaint explain_refusal(const refusal *why) {
    complaint result = {""};
    if (why->path[0] != '\0')
        append(result.text, sizeof result.text,
               why->path[0] == '.' ? "member '%s': " : "item %s: ", why->path + (why->path[0] == '.'));
    append(result.text, sizeof result.text, "%s", why->reason.text);
    return result;
}

static char *part_of(char *out, size_t offset) {
    return out != NULL ? out + offset : NULL;
}

static bool store(lua_State *L, int index, element_type type, char *out, refusal *why);

static bool store_items(lua_State *L, int index, const layout *self, char *out, refusal *why) {
    if (!lua_istable(L, index))
        return REFUSE(why, "expected a list of %zu items, got %s", self->length, describe(L, index).text);
    if (lua_rawlen(L, index) != self->length)
        return REFUSE(why, "expected a list of %zu items, got a list of %zu", self->length,
                      (size_t)lua_rawlen(L, index));
    element_type item = self->fields[0].type;
    for (size_t i = 0; i < self->length; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        if (!store(L, lua_gettop(L), item, part_of(out, i * item.size), why))
            return refuse_within(why, NULL, i + 1);
    }
    return true;
}

static const field *find_member(const layout *self, const char *name, size_t length) {
    for (size_t i = 0; i < self->field_count && strlen(name) == length; i++)
        if (strcmp(self->fields[i].name, name) == 0)
            return &self->fields[i];
    return NULL;
}

static bool refuse_new_member(const layout *self, const char *name, refusal *why) {
    char shown[64] = "";
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof shown; i++)
        shown[i] = (char)(name[i] >= ' ' && name[i] <= '~' ? name[i] : '?');
    (void)REFUSE(why, "unknown member '%s' of %s; getType was given {", shown, self->name.text);
    for (size_t i = 0; i < self->field_count; i++)
        append(why->reason.text, sizeof why->reason.text, "%s%s", i > 0 ? ", " : "", self->fields[i].name);
    append(why->reason.text, sizeof why->reason.text, "}");
    why->is_new_member = true;
    return false;
}

static bool overlap(const field *a, const field *b) {
    return a != b && a->offset < b->offset + b->type.size && b->offset < a->offset + a->type.size;
}

/* Another member that the table names, and that shares bytes with this one; or NULL. */
static const field *find_rival(lua_State *L, int index, const layout *self, const field *member) {
    const field *rival = NULL;
    for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
        size_t length = 0;
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : "";
        const field *other = find_member(self, name, length);
        if (other != NULL && overlap(member, other))
            rival = other;
    }
    return rival;
}

static bool store_members(lua_State *L, int index, const layout *self, char *out, refusal *why) {
    for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            return REFUSE(
                why, "expected a table by member name, such as { name = value }, got one with the key %s",
                describe(L, -2).text);
        size_t length;
        const char *name = lua_tolstring(L, -2, &length);
        const field *member = find_member(self, name, length);
        if (member == NULL)
            return refuse_new_member(self, name, why);
        const field *rival = self->has_overlaps ? find_rival(L, index, self, member) : NULL;
        if (rival != NULL)
            return REFUSE(why, "the members '%s' and '%s' share their bytes, as in a union: give only one",
                          member->name, rival->name);
        if (!store(L, lua_gettop(L), member->type, part_of(out, member->offset), why))
            return refuse_within(why, member->name, 0);
    }
    return true;
}

static bool store_packed(lua_State *L, int index, element_type type, char *out, refusal *why) {
    size_t size;
    const char *bytes = lua_tolstring(L, index, &size);
    if (size != type.size)
        return REFUSE(why,
                      "the struct is %u bytes long on the device, but the string has %zu; pass a table by "
                      "member name, which is laid out as the device does",
                      type.size, size);
    if (out != NULL)
        memcpy(out, bytes, size);
    return true;
}

/* On failure it leaves values on the stack. */
static bool store(lua_State *L, int index, element_type type, char *out, refusal *why) {
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    char scratch[LARGEST_ELEMENT];
    if (type.layout == NULL)
        return element_store(L, index, type, out != NULL ? out : scratch) ||
               REFUSE(why, "%s", element_complain(L, index, type).text);
    if (type.layout->length > 0)
        return store_items(L, index, type.layout, out, why);
    if (lua_type(L, index) == LUA_TSTRING)
        return store_packed(L, index, type, out, why);
    if (!lua_istable(L, index))
        return REFUSE(why, "expected a table by member name, got %s", describe(L, index).text);
    return store_members(L, index, type.layout, out, why);
}

bool value_store(lua_State *L, int index, element_type type, void *out, refusal *why) {
    if (type.layout == NULL && out != NULL && element_store(L, index, type, out))
        return true;
    if (type.layout != NULL && out != NULL)
        memset(out, 0, type.size);
    int top = lua_gettop(L);
    bool is_stored = store(L, lua_absindex(L, index), type, out, why);
    lua_settop(L, top);
    return is_stored;
}

static void push(lua_State *L, element_type type, const char *bytes) {
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    const layout *self = type.layout;
    if (self == NULL) {
        element_push(L, type, bytes);
    } else if (self->length > 0) {
        push_plain_table(L, (int)self->length, 0);
        for (size_t i = 0; i < self->length; i++) {
            push(L, self->fields[0].type, bytes + i * self->fields[0].type.size);
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
    } else {
        push_plain_table(L, 0, (int)self->field_count);
        for (size_t i = 0; i < self->field_count; i++) {
            push(L, self->fields[i].type, bytes + self->fields[i].offset);
            lua_setfield(L, -2, self->fields[i].name);
        }
    }
}

void value_push(lua_State *L, element_type type, const void *bytes) {
    if (type.layout == NULL) {
        element_push(L, type, bytes);
        return;
    }
    push(L, type, lua_pushlstring(L, bytes, type.size));
    lua_remove(L, -2);
}

static size_t size_in(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    size_t value = optional_size(L, -1, key, 0);
    lua_pop(L, 1);
    return value;
}

static const char *text_in(lua_State *L, int table, const char *key) {
    const char *text = lua_getfield(L, table, key) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_pop(L, 1);
    return text;
}

/* newLayout({ name =, size =, length =, { name =, offset =, element = }... }) -> layout. The numbers come
 * from a device, so each field is checked to lie inside the whole. */
static int core_new_layout(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = (size_t)lua_rawlen(L, 1), size = size_in(L, 1, "size");
    layout *self = lua_newuserdatauv(L, sizeof *self + count * sizeof(field), 1);
    *self = (layout){
        .self = {COMPOUND, 1, (uint32_t)size, self}, .length = size_in(L, 1, "length"), .field_count = count};
    append(self->name.text, sizeof self->name.text, "%s", text_in(L, 1, "name"));
    bool fits = size > 0 && size <= INT32_MAX;
    for (size_t i = 0; i < count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        lua_getfield(L, -1, "element");
        field each = {text_in(L, -2, "name"), size_in(L, -2, "offset"), element_check(L, -1)};
        fits = fits && each.offset <= size &&
               (self->length > 0 ? self->length : 1) <= (size - each.offset) / each.type.size;
        self->fields[i] = each;
        for (size_t earlier = 0; earlier < i; earlier++)
            self->has_overlaps = self->has_overlaps || overlap(&self->fields[earlier], &each);
    }
    if (!fits)
        fail(L, "%s cannot be used: the device gives it %zu bytes", self->name.text, size);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, LAYOUT_TYPE);
    return 1;
}

/* packElement(type, value) -> its bytes */
static int core_pack_element(lua_State *L) {
    lua_settop(L, 2);
    element_type type = element_check(L, 1);
    char *bytes = lua_newuserdatauv(L, type.size, 0);
    refusal why;
    if (!value_store(L, 2, type, bytes, &why))
        fail(L, "%s", explain_refusal(&why).text);
    lua_pushlstring(L, bytes, type.size);
    return 1;
}

void open_layout(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"newLayout", core_new_layout}, {"packElement", core_pack_element}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    luaL_newmetatable(L, LAYOUT_TYPE);
    lua_pop(L, 1);
}
