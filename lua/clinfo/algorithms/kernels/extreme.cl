/* The monoid (see sum.cl) behind min and max. AT_MOST_AS_GOOD is >= or <=, `given` is the worst value, and
 * MASK is the signed integer of T's size. */

/* The offset, and the value's bytes. A struct would have padding, which rusticl copies wrongly. */
typedef ulong2 state;

typedef union {
    ulong word;
    T value;
} value_bytes;

/* NaN beats every number. This works on vectors too. */
#define BEATS(x, y) (!((x)AT_MOST_AS_GOOD(y)) & ((y) == (y)))

INLINE state single(T value, ulong i, T given) {
    value_bytes own = {0};
    own.value = value;
    return (state)(i, own.word);
}

INLINE state neutral_of(T given) {
    return single(given, ULONG_MAX, given);
}

INLINE state combine(state a, state b) {
    value_bytes left = {a.y}, right = {b.y};
    bool takes_b = BEATS(right.value, left.value) | (!BEATS(left.value, right.value) & (b.x < a.x));
    return takes_b ? b : a;
}

INLINE state summarize(const run *runs, ulong first, uint stride, T given) {
    run best = runs[0];
    RUN_OF(MASK) rounds = {(VECTOR(MASK))0}; /* negated, since Oclgrind takes a vector's true for 255 */
#pragma unroll
    for (int round = 1; round < ROUNDS; round++) {
        VECTOR(MASK) is_better = BEATS(runs[round].whole, best.whole);
        best.whole = is_better ? runs[round].whole : best.whole;
        rounds.whole = is_better ? (VECTOR(MASK))(-round) : rounds.whole;
    }
    T value = best.at[0];
#pragma unroll
    for (int k = 1; k < RUN; k++)
        value = BEATS(best.at[k], value) ? best.at[k] : value;
    uint nearest = UINT_MAX;
#pragma unroll
    for (int k = 0; k < RUN; k++)
        nearest = min(nearest, BEATS(value, best.at[k]) ? UINT_MAX : (uint)(-rounds.at[k]) * stride + k);
    return single(value, first + nearest, given);
}
