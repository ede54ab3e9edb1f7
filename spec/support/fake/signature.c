/* Finds kernels and their parameters in plain OpenCL C. Macros, typedefs and attributes are not understood.
 */
#include "fake.h"

#include <ctype.h>
#include <stdio.h>

/* Copies the next word or sign to `token`, without the "__" before a keyword, and returns what follows it. */
static const char *next_token(const char *at, char *token) {
    for (;;) {
        const char *comment_end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (comment_end)
            at = comment_end + 2;
        else if (*at == '#' || strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else if (isspace((unsigned char)*at))
            at++;
        else
            break;
    }
    if (strncmp(at, "__", 2) == 0)
        at += 2;
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    if (length == 0 && *at)
        length = 1;
    (void)snprintf(token, MAX_NAME, "%.*s", (int)length, at);
    return at + length;
}

static bool apply_qualifier(struct parameter *parameter, const char *word) {
    static const struct {
        const char *word;
        cl_uint address, access, qualifiers;
    } known[] = {
        {"global", .address = CL_KERNEL_ARG_ADDRESS_GLOBAL},
        {"local", .address = CL_KERNEL_ARG_ADDRESS_LOCAL},
        {"constant", .address = CL_KERNEL_ARG_ADDRESS_CONSTANT, .qualifiers = CL_KERNEL_ARG_TYPE_CONST},
        {"private", .address = CL_KERNEL_ARG_ADDRESS_PRIVATE},
        {"read_only", .address = CL_KERNEL_ARG_ADDRESS_GLOBAL, .access = CL_KERNEL_ARG_ACCESS_READ_ONLY},
        {"write_only", .address = CL_KERNEL_ARG_ADDRESS_GLOBAL, .access = CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
        {"pipe", .address = CL_KERNEL_ARG_ADDRESS_GLOBAL, .qualifiers = CL_KERNEL_ARG_TYPE_PIPE},
        {"const", .qualifiers = CL_KERNEL_ARG_TYPE_CONST},
        {"restrict", .qualifiers = CL_KERNEL_ARG_TYPE_RESTRICT},
        {"volatile", .qualifiers = CL_KERNEL_ARG_TYPE_VOLATILE},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcmp(word, known[i].word) != 0)
            continue;
        parameter->address = known[i].address ? known[i].address : parameter->address;
        parameter->access = known[i].access ? known[i].access : parameter->access;
        parameter->qualifiers |= known[i].qualifiers;
        return true;
    }
    return false;
}

/* The last word is the name; each one before it moves on into the type. Leaves the closing sign in `token`.
 */
static const char *read_parameter(const char *at, struct parameter *parameter, char *token) {
    *parameter =
        (struct parameter){.address = CL_KERNEL_ARG_ADDRESS_PRIVATE, .access = CL_KERNEL_ARG_ACCESS_NONE};
    while (at = next_token(at, token), !strchr(",)", *token)) {
        if (apply_qualifier(parameter, token))
            continue;
        const char *word = strcmp(parameter->name, "unsigned") == 0 ? "u" : parameter->name;
        strncat(parameter->type, word, MAX_NAME - 1 - strlen(parameter->type));
        memcpy(parameter->name, token, MAX_NAME);
    }
    return at;
}

/* Reads the next kernel's signature and returns the source after it, or NULL if there is no other. */
const char *next_signature(const char *source, struct signature *signature) {
    char token[MAX_NAME];
    do
        source = next_token(source, token);
    while (*token && strcmp(token, "kernel") != 0);
    while (*token && strcmp(token, "void") != 0)
        source = next_token(source, token);
    source = next_token(next_token(source, signature->name), token);
    if (*token != '(')
        return NULL;
    signature->count = 0;
    while (*token && *token != ')' && signature->count < MAX_ARGUMENTS) {
        source = read_parameter(source, &signature->parameters[signature->count], token);
        signature->count += signature->parameters[signature->count].type[0] != '\0';
    }
    return source;
}

/* The size of a built-in scalar or vector type; 0 for any other. */
size_t size_of_type(const char *type) {
    static const struct {
        const char *name;
        size_t size;
    } scalars[] = {{"char", 1}, {"short", 2}, {"int", 4},   {"long", 8},
                   {"half", 2}, {"float", 4}, {"double", 8}};
    type += *type == 'u';
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++) {
        size_t length = strlen(scalars[i].name);
        if (strncmp(type, scalars[i].name, length) != 0)
            continue;
        char *end;
        size_t lanes = strtoul(type + length, &end, 10);
        return *end ? 0 : scalars[i].size * (lanes == 0 ? 1 : lanes == 3 ? 4 : lanes);
    }
    return 0;
}
