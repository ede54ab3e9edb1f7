/* Reads a source, whose values have the type T. The generator has written its expression as a function, and
 * listed its variables in VARIABLES, each with its stored type and the function that decodes that. */
#define BUFFER_PARAMETER(name, type, decode) , global const void *name
#define NUMBER_PARAMETER(name, type, decode) , type name
#define NAME(name, type, decode) , name
#define NOTHING(name, type, decode)
#define ELEMENT(name, type, decode) , decode(((global const type *)name)[i])
#define ELEMENT_OF_RUN(name, type, decode) , decode(name##_run.at[k])
#define WHOLE_RUN(name, type, decode) , name##_run.whole
#define LOAD_RUN(name, type, decode)                                                                         \
    PREFETCH((global const type *)name + first, READ_AHEAD);                                                 \
    const RUN_OF(type) name##_run = {RUN_AT(type, name, first)};

/* These follow a function's last parameter or argument, and bring their own commas. */
#define SOURCE_PARAMETERS VARIABLES(BUFFER_PARAMETER, NUMBER_PARAMETER)
#define SOURCE VARIABLES(NAME, NAME)

typedef RUN_OF(T) run;

INLINE T value_at(ulong i SOURCE_PARAMETERS) {
    return clinfo_expression(i VARIABLES(ELEMENT, NAME));
}

INLINE void read_run(run *values, ulong first SOURCE_PARAMETERS) {
    VARIABLES(LOAD_RUN, NOTHING)
#ifdef HAS_RUN_EXPRESSION
    values->whole = clinfo_run(first VARIABLES(WHOLE_RUN, NAME));
#else
#pragma unroll
    for (int k = 0; k < RUN; k++)
        values->at[k] = clinfo_expression(first + k VARIABLES(ELEMENT_OF_RUN, NAME));
#endif
}
