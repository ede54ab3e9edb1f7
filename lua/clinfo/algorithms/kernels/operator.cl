/* The monoid (see sum.cl) of a script's operator, which need not commute. */
#define IN_ORDER

#if HAS_NEUTRAL
typedef T state;
#define VALUE_OF(known) (known)

INLINE state neutral_of(T given) {
    return given;
}

INLINE state single(T value, ulong i, T given) {
    return value;
}

INLINE state combine(state a, state b) {
    return clinfo_operator(a, b);
}
#else
/* The value, and whether there is one. */
typedef JOIN(T, 2) state;
#define VALUE_OF(known) ((known).x)

INLINE state neutral_of(T given) {
    return (state)(given, (T)0);
}

INLINE state single(T value, ulong i, T given) {
    return (state)(value, (T)1);
}

INLINE state combine(state a, state b) {
    if (a.y != 0 && b.y != 0)
        return (state)(clinfo_operator(a.x, b.x), (T)1);
    return a.y != 0 ? a : b;
}
#endif

/* Joins neighbours as a tree, whose branches the processor can work on at once. `tree` has room for twice the
 * elements of the runs, which are a power of two. */
INLINE state join_runs(const run *runs, int elements, T *tree) {
#pragma unroll
    for (int k = 0; k < elements; k++)
        tree[k] = runs[k / RUN].at[k % RUN];
#pragma unroll
    for (int k = 0; k < elements - 1; k++)
        tree[elements + k] = clinfo_operator(tree[2 * k], tree[2 * k + 1]);
    return single(tree[2 * elements - 2], 0, 0);
}

INLINE state summarize_run(const run *values) {
    T tree[2 * RUN];
    return join_runs(values, RUN, tree);
}

INLINE state summarize(const run *runs, ulong first, uint stride, T given) {
    T tree[2 * ROUNDS * RUN];
    return join_runs(runs, ROUNDS * RUN, tree);
}
