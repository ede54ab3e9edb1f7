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

/* A tree, whose branches the processor can work on at once. */
INLINE state summarize_run(const run *values) {
    T tree[2 * RUN];
#pragma unroll
    for (int k = 0; k < 2 * RUN - 1; k++)
        tree[k] = k < RUN ? values->at[k] : clinfo_operator(tree[2 * (k - RUN)], tree[2 * (k - RUN) + 1]);
    return single(tree[2 * RUN - 2], 0, 0);
}

INLINE state summarize(const run *runs, ulong first, uint stride, T given) {
    state known = summarize_run(&runs[0]);
    for (int round = 1; round < ROUNDS; round++)
        known = combine(known, summarize_run(&runs[round]));
    return known;
}
