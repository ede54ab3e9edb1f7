/* Turns the list of up to 14 parameter types in a row of calls.h into the parts of a function that wraps the
 * call. The parameters are numbered from the last: `int, char *` gives `int argument2, char *argument1`. */
#ifndef CLINFO_BASE_PARAMETERS_H
#define CLINFO_BASE_PARAMETERS_H

/* clang-format off */
#define PARAMETERS(...) EACH(DECLARED, COMMA, __VA_ARGS__)
#define PARAMETER_FIELDS(...) EACH(DECLARED, SEMICOLON, __VA_ARGS__)
#define ARGUMENTS(...) EACH(NAMED, COMMA, __VA_ARGS__)
#define FIELDS_OF_SELF(...) EACH(STORED, COMMA, __VA_ARGS__)
#define LAST_ARGUMENT argument1

/* Calls a macro after its arguments have been expanded, so that it sees the commas in them. */
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define FIRST(first, ...) first

#define DECLARED(type, number) type argument##number
#define NAMED(type, number) argument##number
#define STORED(type, number) self->argument##number
#define COMMA() ,
#define SEMICOLON() ;

#define EACH(f, between, ...) \
    FIFTEENTH(__VA_ARGS__, EACH_14, EACH_13, EACH_12, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, \
              EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, 0)(f, between, __VA_ARGS__)
#define FIFTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, chosen, ...) chosen
#define EACH_1(f, between, type) f(type, 1)
#define EACH_2(f, between, type, ...) f(type, 2) between() EACH_1(f, between, __VA_ARGS__)
#define EACH_3(f, between, type, ...) f(type, 3) between() EACH_2(f, between, __VA_ARGS__)
#define EACH_4(f, between, type, ...) f(type, 4) between() EACH_3(f, between, __VA_ARGS__)
#define EACH_5(f, between, type, ...) f(type, 5) between() EACH_4(f, between, __VA_ARGS__)
#define EACH_6(f, between, type, ...) f(type, 6) between() EACH_5(f, between, __VA_ARGS__)
#define EACH_7(f, between, type, ...) f(type, 7) between() EACH_6(f, between, __VA_ARGS__)
#define EACH_8(f, between, type, ...) f(type, 8) between() EACH_7(f, between, __VA_ARGS__)
#define EACH_9(f, between, type, ...) f(type, 9) between() EACH_8(f, between, __VA_ARGS__)
#define EACH_10(f, between, type, ...) f(type, 10) between() EACH_9(f, between, __VA_ARGS__)
#define EACH_11(f, between, type, ...) f(type, 11) between() EACH_10(f, between, __VA_ARGS__)
#define EACH_12(f, between, type, ...) f(type, 12) between() EACH_11(f, between, __VA_ARGS__)
#define EACH_13(f, between, type, ...) f(type, 13) between() EACH_12(f, between, __VA_ARGS__)
#define EACH_14(f, between, type, ...) f(type, 14) between() EACH_13(f, between, __VA_ARGS__)
/* clang-format on */

#endif
