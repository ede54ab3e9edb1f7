/* Adds up ROUNDS vectors as a balanced tree, in which rounding errors grow with the logarithm of the count.
 */
INLINE TOTAL add_pairwise(const VECTOR(TOTAL) * terms) {
    VECTOR(TOTAL) vectors[2 * ROUNDS];
#pragma unroll
    for (int k = 0; k < 2 * ROUNDS - 1; k++)
        vectors[k] = k < ROUNDS ? terms[k] : vectors[2 * (k - ROUNDS)] + vectors[2 * (k - ROUNDS) + 1];
#if RUN == 16
    JOIN(TOTAL, 8) eight = vectors[2 * ROUNDS - 2].lo + vectors[2 * ROUNDS - 2].hi;
    JOIN(TOTAL, 4) four = eight.lo + eight.hi;
#else
    JOIN(TOTAL, 4) four = vectors[2 * ROUNDS - 2];
#endif
    return (four.x + four.z) + (four.y + four.w);
}
