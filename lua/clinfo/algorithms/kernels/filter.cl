/* Copies the elements that pass, in order. The source is the condition, as 0 or 1, and its first variable is
 * the buffer of STORED. The last tile leaves the number that passed in `kept`. */
#define ELEMENTS ((global const STORED *)v1)

#if GROUP == 1
kernel GROUPED void filter(global void *links, uint is_survey, ulong count, global void *out,
                           global void *kept SOURCE_PARAMETERS) {
    uint tile = get_group_id(0);
    ulong first = (ulong)tile * TILE, end = min(first + TILE, count);
    if (is_survey) {
        uint passed = 0;
        for (ulong i = first; i < end; i++)
            passed += value_at(i SOURCE);
        ends_survey(is_survey, links, tile, passed);
        return;
    }
    /* Every element is written, and overwritten unless it passes: a branch would often be mispredicted. */
    state place = prefix_of(links, tile, 0, 0, 0),
          limit = links ? prefix_of(links, tile + 1, 0, 0, 0) : count;
    for (ulong i = first; i < end && place < limit; i++) {
        uint passes = value_at(i SOURCE);
        ((global STORED *)out)[place] = ELEMENTS[i];
        place += passes;
    }
    if (end == count)
        *(global state *)kept = place;
}
#else
typedef RUN_OF(STORED) stored_run;

/* Bit round * RUN + k tells whether that element passes, so a work-item may have 32. */
INLINE uint read_and_test(stored_run *elements, ulong first, ulong count SOURCE_PARAMETERS) {
    uint passes = 0;
    if (first + TILE <= count) {
#pragma unroll
        for (int round = 0; round < ROUNDS; round++) {
            run tests;
            elements[round].whole = RUN_AT(STORED, v1, first + RUN_START(round));
            read_run(&tests, first + RUN_START(round) SOURCE);
#pragma unroll
            for (int k = 0; k < RUN; k++)
                passes |= tests.at[k] << (round * RUN + k);
        }
        return passes;
    }
#pragma unroll
    for (int k = 0; k < ROUNDS * RUN; k++) {
        ulong i = first + RUN_START(k / RUN) + k % RUN;
        elements[k / RUN].at[k % RUN] = i < count ? ELEMENTS[i] : 0;
        passes |= (i < count ? value_at(i SOURCE) : 0) << k;
    }
    return passes;
}

kernel GROUPED void filter(global void *links, uint is_survey, ulong count, global void *out,
                           global void *kept SOURCE_PARAMETERS) {
    local workspace space;
    local STORED staged[TILE]; /* so that neighbouring work-items write neighbouring elements */
    uint tile = take_tile(links, &space);
    ulong first = (ulong)tile * TILE;
    stored_run elements[ROUNDS];
    state in_warp[ROUNDS], total;
    uint passes = read_and_test(elements, first, count SOURCE);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        in_warp[round] = popcount(passes & ((1u << RUN) - 1) << round * RUN);
    uint in_tile = scan_runs(in_warp, 0, &total, &space);
    if (ends_survey(is_survey, links, tile, total))
        return;
    announce(links, tile, total);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        uint slot = in_tile + in_warp[round];
#pragma unroll
        for (int k = 0; k < RUN; k++)
            if (passes >> (round * RUN + k) & 1)
                staged[slot++] = elements[round].at[k];
    }
    state prefix = prefix_of(links, tile, total, 0, &space);
    group_sync();
    global STORED *target = (global STORED *)out + prefix;
    for (uint slot = ITEM; slot < (uint)total; slot += GROUP)
        target[slot] = staged[slot];
    if (ITEM == 0 && first + TILE >= count)
        *(global state *)kept = prefix + total;
}
#endif
