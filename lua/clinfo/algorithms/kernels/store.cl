/* Writes values of the type T to a buffer of STORED, through ENCODE. */
INLINE void write_value(global void *out, ulong i, T value) {
    ((global STORED *)out)[i] = ENCODE(value);
}

INLINE void write_run(global void *out, ulong first, ulong count, const T *values) {
    RUN_OF(STORED) stored;
#pragma unroll
    for (int k = 0; k < RUN; k++)
        stored.at[k] = ENCODE(values[k]);
    if (first + RUN <= count) {
        RUN_AT(STORED, out, first) = stored.whole;
        return;
    }
#pragma unroll
    for (int k = 0; k < RUN; k++)
        if (first + k < count)
            ((global STORED *)out)[first + k] = stored.at[k];
}
