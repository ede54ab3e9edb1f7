/* The monoid (see sum.cl) behind the variance: Chan, Golub and LeVeque's update, in the type TOTAL. Values
 * count by their distance from the first one, so that a large common part costs no digits. */
#define GIVEN_IS_FIRST_VALUE

typedef struct {
    TOTAL count, mean, squares; /* of the distances from the mean */
} state;

INLINE TOTAL distance_from(T origin, T value) {
#if IS_INTEGER
    TOTAL size = (TOTAL)(value < origin ? (ulong)origin - (ulong)value : (ulong)value - (ulong)origin);
    return value < origin ? -size : size;
#else
    return value - origin;
#endif
}

INLINE state neutral_of(T given) {
    return (state){0, 0, 0};
}

/* A value less itself is 0, but NaN for one that is not finite. */
INLINE state single(T value, ulong i, T given) {
    return (state){1, distance_from(given, value), distance_from(value, value)};
}

INLINE state combine(state a, state b) {
    TOTAL count = a.count + b.count, step = b.mean - a.mean;
    TOTAL shift = count > 0 ? step * (b.count / count) : 0;
    return (state){count, a.mean + shift, a.squares + b.squares + shift * a.count * step};
}

INLINE state summarize(const run *runs, ulong first, uint stride, T given) {
    VECTOR(TOTAL) terms[ROUNDS];
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        RUN_OF(TOTAL) distances;
#pragma unroll
        for (int k = 0; k < RUN; k++)
            distances.at[k] = distance_from(given, runs[round].at[k]);
        terms[round] = distances.whole;
    }
    TOTAL mean = add_pairwise(terms) / (ROUNDS * RUN);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        terms[round] = (terms[round] - mean) * (terms[round] - mean);
    return (state){ROUNDS * RUN, mean, add_pairwise(terms)};
}
