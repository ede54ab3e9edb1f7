/* Copies the elements that pass, in order. The source is the condition, as 0 or 1, and its first variable is
 * the buffer of STORED. The last tile leaves the number that passed in `kept`. */
#define ELEMENTS ((global const STORED *)v1)

#if GROUP == 1
kernel GROUPED void filter(global void *links, uint stamp, uint is_survey, ulong count, global void *out,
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

/* A bit for each of a run's elements that passes. */
INLINE uint read_and_test(stored_run *elements, ulong first SOURCE_PARAMETERS) {
    run tests;
    uint passes = 0;
    elements->whole = RUN_AT(STORED, v1, first);
    read_run(&tests, first SOURCE);
#pragma unroll
    for (int k = 0; k < RUN; k++)
        passes |= tests.at[k] << k;
    return passes;
}

/* Bit round * RUN + k tells whether that element passes, so a work-item may have 64. */
INLINE ulong read_tile(stored_run *elements, ulong first, ulong count SOURCE_PARAMETERS) {
    ulong passes = 0;
    if (first + TILE <= count) {
#pragma unroll
        for (int round = 0; round < ROUNDS; round++)
            passes |= (ulong)read_and_test(&elements[round], first + RUN_START(round) SOURCE) << round * RUN;
        return passes;
    }
#pragma unroll
    for (int k = 0; k < ROUNDS * RUN; k++) {
        ulong i = first + RUN_START(k / RUN) + k % RUN;
        elements[k / RUN].at[k % RUN] = i < count ? ELEMENTS[i] : 0;
        passes |= (ulong)(i < count ? value_at(i SOURCE) : 0) << k;
    }
    return passes;
}

/* Finds each run's first slot among its warp's, and returns the warp's count. A round's count is at most 128,
 * so one scan serves four rounds, with a byte for each. */
INLINE uint place_runs(uint *slots, ulong passes, local workspace *space) {
    uint of_warp = 0;
#pragma unroll
    for (int first = 0; first < ROUNDS; first += 4) {
        uint counts = 0;
#pragma unroll
        for (int k = 0; k < 4; k++)
            counts |= popcount((uint)(passes >> (first + k) * RUN) % (1u << RUN)) << 8 * k;
        state totals;
        uint before = warp_scan(counts, 0, &totals, space);
#pragma unroll
        for (int k = 0; k < 4; k++) {
            if (first + k < ROUNDS)
                slots[first + k] = of_warp + (before >> 8 * k) % 256;
            of_warp += ((uint)totals >> 8 * k) % 256;
        }
    }
    return of_warp;
}

kernel GROUPED void filter(global void *links, uint stamp, uint is_survey, ulong count, global void *out,
                           global void *kept SOURCE_PARAMETERS) {
    local workspace space;
    local STORED staged[TILE]; /* so that neighbouring work-items write neighbouring elements */
    uint tile = take_tile(links, stamp, &space), slots[ROUNDS];
    ulong first = (ulong)tile * TILE;
    stored_run elements[ROUNDS];
    state total;
    ulong passes = read_tile(elements, first, count SOURCE);
    uint in_tile = scan_warps(place_runs(slots, passes, &space), 0, &total, &space);
    if (ends_survey(is_survey, links, tile, total))
        return;
    announce(links, tile, total, &space);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        uint slot = in_tile + slots[round], bits = (uint)(passes >> round * RUN);
#pragma unroll
        for (int k = 0; k < RUN; k++) {
            if (bits >> k & 1)
                staged[slot] = elements[round].at[k];
            slot += bits >> k & 1;
        }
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
