/* Addition in the type TOTAL.
 *
 * This is one of the monoids, which reductions and scans are written against. Each has:
 *   state       what is known of some elements
 *   neutral_of  the state of none; `given` is a value from the host
 *   single      the state of one, which is at offset i
 *   combine     the state of two stretches, a before b
 *   summarize   the state of ROUNDS runs, which start at `first` and every `stride` elements after it */
typedef TOTAL state;

INLINE state neutral_of(T given) {
    return 0;
}

INLINE state single(T value, ulong i, T given) {
    return (TOTAL)value;
}

INLINE state combine(state a, state b) {
    return a + b;
}

INLINE state summarize(const run *runs, ulong first, uint stride, T given) {
    VECTOR(TOTAL) terms[ROUNDS];
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        terms[round] = CONVERT_RUN(TOTAL)(runs[round].whole);
    return add_pairwise(terms);
}
