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

/* The round from which each lane has its value; negated, since Oclgrind takes a vector's true for 255. */
typedef RUN_OF(MASK) round_numbers;

#define BETTER(x, y) (BEATS(y, x) ? (y) : (x))

INLINE state best_lane(const run *best, const round_numbers *rounds, ulong first, uint stride, T given) {
#if RUN == 16 /* a CPU's compiler would go through the lanes one by one */
    JOIN(T, 8) eight = BETTER(best->whole.lo, best->whole.hi);
    JOIN(T, 4) four = BETTER(eight.lo, eight.hi);
    JOIN(T, 2) two = BETTER(four.lo, four.hi);
    T value = BETTER(two.x, two.y);
    int16 lanes = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    int16 is_beaten = convert_int16(BEATS((VECTOR(T))value, best->whole)) != 0;
    int16 offsets = is_beaten ? (int16)INT_MAX : lanes - convert_int16(rounds->whole) * (int)stride;
    int4 least = min(min(offsets.lo.lo, offsets.lo.hi), min(offsets.hi.lo, offsets.hi.hi));
    uint nearest = min(min(least.x, least.z), min(least.y, least.w));
#else
    T value = best->at[0];
#pragma unroll
    for (int k = 1; k < RUN; k++)
        value = BETTER(value, best->at[k]);
    uint nearest = UINT_MAX;
#pragma unroll
    for (int k = 0; k < RUN; k++)
        nearest = min(nearest, BEATS(value, best->at[k]) ? UINT_MAX : (uint)(-rounds->at[k]) * stride + k);
#endif
    return single(value, first + nearest, given);
}

INLINE state summarize(const run *runs, ulong first, uint stride, T given) {
    run best = runs[0];
    round_numbers rounds = {(VECTOR(MASK))0};
#pragma unroll
    for (int round = 1; round < ROUNDS; round++) {
        VECTOR(MASK) is_better = BEATS(runs[round].whole, best.whole);
        best.whole = is_better ? runs[round].whole : best.whole;
        rounds.whole = is_better ? (VECTOR(MASK))(-round) : rounds.whole;
    }
    return best_lane(&best, &rounds, first, stride, given);
}
