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
typedef struct {
    T value, exists; /* of one type, so that the struct has no padding; see extreme.cl */
} state;
#define VALUE_OF(known) ((known).value)

INLINE state neutral_of(T given) {
    return (state){given, 0};
}

INLINE state single(T value, ulong i, T given) {
    return (state){value, 1};
}

INLINE state combine(state a, state b) {
    if (a.exists != 0 && b.exists != 0)
        return (state){clinfo_operator(a.value, b.value), 1};
    return (state){a.exists != 0 ? a.value : b.value, a.exists + b.exists};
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
