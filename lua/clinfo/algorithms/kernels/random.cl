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
/* Box and Muller's transform. Half of the elements' words give a radius, and the others an angle. */
INLINE void shape(T *values, const uint *words) {
    const uint digits = WORDS == 2 ? 53 : 24;
    JOIN(T, PAIRS) radii, turns;
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        ((T *)&radii)[k] = 1 - fraction_of(words + 2 * k * WORDS, digits);
        ((T *)&turns)[k] = fraction_of(words + (2 * k + 1) * WORDS, digits);
    }
    radii = sqrt(-2 * log(radii));
#if PTX && WORDS == 1
    /* NVIDIA's are within 2^-20 between -pi and pi. */
    JOIN(T, PAIRS) angles = (2 * turns - 1) * M_PI_F, x = -native_cos(angles), y = -native_sin(angles);
#else
    JOIN(T, PAIRS) x = cospi(2 * turns), y = sinpi(2 * turns);
#endif
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        values[2 * k] = ((T *)&radii)[k] * ((T *)&x)[k];
        values[2 * k + 1] = ((T *)&radii)[k] * ((T *)&y)[k];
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
        uint4 made = philox((uint4)((uint)block, (uint)(block >> 32), 0, 0), (uint2)((uint)seed, (uint)(seed >> 32)));
        words[k] = made.x, words[k + 1] = made.y, words[k + 2] = made.z, words[k + 3] = made.w;
    }
    shape(values, words);
    write_run(out, first, count, values);
}
