/* Counting with many work-items at once. TOTAL is uint, or ulong for 2^32 elements and more. */
#if GROUP > 1
/* OpenCL 1.2 has only 32-bit atomics, so a wide counter carries by hand. */
INLINE void add_to_counter(global TOTAL *counter, uint more) {
    global uint *words = (global uint *)counter;
#ifdef __ENDIAN_LITTLE__
    const uint low = 0;
#else
    const uint low = sizeof(TOTAL) / 4 - 1;
#endif
    if (sizeof(TOTAL) == 4)
        atomic_add(words, more);
    else if (atomic_add(words + low, more) > UINT_MAX - more)
        atomic_inc(words + 1 - low);
}

INLINE void clear_tallies(local uint *tallies, uint count) {
    for (uint k = ITEM; k < count; k += GROUP)
        tallies[k] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void add_tallies(global TOTAL *counters, local const uint *tallies, uint count) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = ITEM; k < count; k += GROUP)
        if (tallies[k] > 0)
            add_to_counter(counters + k, tallies[k]);
}

/* Runs VISIT(value) on this work-item's share of the source; the groups take turns by tiles. */
#define FOR_SHARE(count, VISIT)                                                                              \
    for (ulong first = (ulong)get_group_id(0) * (GROUP * LOADS * RUN); first < (count);                      \
         first += (ulong)get_num_groups(0) * (GROUP * LOADS * RUN)) {                                        \
        if (first + GROUP * LOADS * RUN > (count)) {                                                         \
            for (ulong i = first + ITEM; i < (count); i += GROUP)                                            \
                VISIT(value_at(i SOURCE));                                                                   \
            break;                                                                                           \
        }                                                                                                    \
        run runs[LOADS];                                                                                     \
        _Pragma("unroll") for (int load = 0; load < LOADS; load++)                                           \
            read_run(&runs[load], first + (load * GROUP + ITEM) * RUN SOURCE);                               \
        _Pragma("unroll") for (int k = 0; k < LOADS * RUN; k++) VISIT(runs[k / RUN].at[k % RUN]);            \
    }
#endif
