/* Random numbers from Philox4x32-10 (Salmon et al., 2011). The key is the seed, the counter numbers the
 * blocks of four words, and an element takes WORDS of them, so its value depends only on seed and offset. */

INLINE uint4 philox(uint4 counter, uint2 key) {
    uint a = counter.x, b = counter.y, c = counter.z, d = counter.w;
#pragma unroll
    for (uint round = 0; round < 10; round++) {
        ulong first = (ulong)a * 0xD2511F53u, second = (ulong)c * 0xCD9E8D57u;
        a = (uint)(second >> 32) ^ b ^ (key.x + round * 0x9E3779B9u);
        b = (uint)second;
        c = (uint)(first >> 32) ^ d ^ (key.y + round * 0xBB67AE85u);
        d = (uint)first;
    }
    return (uint4)(a, b, c, d);
}

/* In [0, 1), from the top `digits` bits of an element's words: all of those are kept exactly. */
INLINE T fraction_of(const uint *words, uint digits) {
    if (WORDS == 2)
        return (T)(long)(((ulong)words[1] << 32 | words[0]) >> (64 - digits)) / (T)(1ul << digits);
    return (T)(int)(words[0] >> (32 - digits)) * (1 / (T)(1u << digits));
}

#if IS_NORMAL
typedef union {
    JOIN(T, PAIRS) whole;
    T at[PAIRS];
} pairs;

/* The point at the distance sqrt(squares) from the origin, after that many turns about it. */
INLINE void to_points(pairs *x, pairs *y, const pairs *squares, const pairs *turns) {
#if PTX && WORDS == 1
    /* These instructions are within 2^-20 between -pi and pi. */
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        float angle = (2 * turns->at[k] - 1) * M_PI_F, radius, sine, cosine;
        __asm__("sqrt.approx.ftz.f32 %0, %1;" : "=f"(radius) : "f"(squares->at[k]));
        __asm__("sin.approx.ftz.f32 %0, %1;" : "=f"(sine) : "f"(angle));
        __asm__("cos.approx.ftz.f32 %0, %1;" : "=f"(cosine) : "f"(angle));
        x->at[k] = -radius * cosine;
        y->at[k] = -radius * sine;
    }
#else
    x->whole = sqrt(squares->whole) * cospi(2 * turns->whole);
    y->whole = sqrt(squares->whole) * sinpi(2 * turns->whole);
#endif
}

/* Box and Muller's transform: of two elements' words, the first give a radius and the second an angle. */
INLINE void shape(T *values, const uint *words) {
    const uint digits = WORDS == 2 ? 53 : 24;
    pairs squares, turns, x, y;
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        squares.at[k] = 1 - fraction_of(words + 2 * k * WORDS, digits);
        turns.at[k] = fraction_of(words + (2 * k + 1) * WORDS, digits);
    }
    squares.whole = -2 * log(squares.whole);
    to_points(&x, &y, &squares, &turns);
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        values[2 * k] = x.at[k];
        values[2 * k + 1] = y.at[k];
    }
}
#else
INLINE void shape(T *values, const uint *words) {
#pragma unroll
    for (int k = 0; k < RUN; k++) {
#ifdef DIGITS
        values[k] = fraction_of(words + k * WORDS, DIGITS);
#else
        values[k] = WORDS == 2 ? (ulong)words[k * WORDS + WORDS - 1] << 32 | words[k * WORDS] : words[k];
#endif
    }
}
#endif

kernel void random(global void *out, ulong count, ulong seed) {
    ulong first = (ulong)get_global_id(0) * RUN;
    uint words[RUN * WORDS];
    T values[RUN];
#pragma unroll
    for (int k = 0; k < RUN * WORDS; k += 4) {
        ulong block = (first * WORDS + k) / 4;
        uint4 made =
            philox((uint4)((uint)block, (uint)(block >> 32), 0, 0), (uint2)((uint)seed, (uint)(seed >> 32)));
        words[k] = made.x, words[k + 1] = made.y, words[k + 2] = made.z, words[k + 3] = made.w;
    }
    shape(values, words);
    write_run(out, first, count, values);
}
