/* How a tile learns the state of all the tiles before it. `links` is null if there is only one tile.
 *
 * In ONE_PASS, tiles post their states while they run and look back at each other's (Merrill and Garland,
 * 2016). Otherwise no group waits for another: a survey leaves each tile's state in `links`, scan_tiles turns
 * those into prefixes, and the same kernel runs again. */
#if GROUP == 1
#define TILE (STEPS * RUN)
#else
#define TILE (GROUP * ROUNDS * RUN)

/* Where in the tile a work-item's run of that round starts. Each warp has a stretch of its own. */
#define RUN_START(round) (((WARP * ROUNDS + (round)) * WARP_SIZE + LANE) * RUN)

/* Turns each run's state into that of the runs before it in its warp. Returns the state of the warps before,
 * and in `total` the tile's. */
INLINE state scan_runs(state *runs, state neutral, state *total, local workspace *space) {
    state of_warp = neutral;
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        state of_round;
        runs[round] = combine(of_warp, warp_scan(runs[round], neutral, &of_round, space));
        of_warp = combine(of_warp, of_round);
    }
    return scan_warps(of_warp, neutral, total, space);
}
#endif

#if ONE_PASS
/* `links` has the tickets' counter, which each call leaves at zero, and then a state for each tile, as words
 * with a flag each. The flag includes the call's stamp, so that what earlier calls left need not be cleared.
 */
enum { MISSING, OF_TILE, UP_TO_TILE, FLAGS };
#define LINK(links, tile, k) ((global ulong *)(links) + LINKS_START + (ulong)(tile)*WORDS + (k))

INLINE uint take_tile(global void *links, uint stamp, local workspace *space) {
    if (ITEM == 0) {
        space->nearest = 0;
        space->stamp = stamp * FLAGS;
    }
    uint tile = links ? take_ticket(links, space) : 0;
    if (links && ITEM == 0 && tile == get_num_groups(0) - 1)
        atomic_xchg((global uint *)links, 0);
    return tile;
}

INLINE void post_state(global void *links, uint tile, state value, ulong flag) {
    state_words own = {{0}};
    own.value = value;
#pragma unroll
    for (int k = 0; k < WORDS; k++)
        POST(ulong, LINK(links, tile, k), flag << 32 | own.words[k]);
}

/* Waits until all the words are there and belong together. */
INLINE uint await_state(global void *links, uint tile, uint stamp, state *value) {
    state_words found;
    uint flag;
    do {
#pragma unroll
        for (int k = 0; k < WORDS; k++) {
            ulong word = PEEK(ulong, LINK(links, tile, k));
            found.words[k] = (uint)word;
            uint own = (uint)(word >> 32) - stamp;
            flag = k == 0 || flag == own ? own : MISSING;
        }
    } while (flag != OF_TILE && flag != UP_TO_TILE);
    *value = found.value;
    return flag;
}

INLINE void announce(global void *links, uint tile, state total, local workspace *space) {
    if (links && ITEM == 0)
        post_state(links, tile, total, space->stamp + (tile == 0 ? UP_TO_TILE : OF_TILE));
}

/* The group looks at WINDOW tiles at once, until one of them knows all before it. */
INLINE state prefix_of(global void *links, uint tile, state total, state neutral, local workspace *space) {
    state prefix = neutral;
    uint nearest = 0; /* that tile's number, plus one */
    for (int end = tile; end > 0 && nearest == 0; end -= WINDOW) {
        int other = end - WINDOW + (int)ITEM;
        state found = neutral, of_window;
        if (ITEM < WINDOW && other >= 0 && await_state(links, other, space->stamp, &found) == UP_TO_TILE)
            atomic_max(&space->nearest, other + 1);
        group_sync();
        nearest = space->nearest;
        group_scan(other + 1 >= (int)nearest ? found : neutral, neutral, &of_window, space);
        prefix = combine(of_window, prefix);
    }
    if (tile > 0 && ITEM == 0)
        post_state(links, tile, combine(prefix, total), space->stamp + UP_TO_TILE);
    return prefix;
}
#else
INLINE uint take_tile(global void *links, uint stamp, local workspace *space) {
    return get_group_id(0);
}

INLINE void announce(global void *links, uint tile, state total, local workspace *space) {
}

INLINE state prefix_of(global void *links, uint tile, state total, state neutral, local workspace *space) {
    return links ? ((global const state *)links)[tile] : neutral;
}

/* One group turns the tiles' states into prefixes, and leaves the state of all after the last. */
kernel GROUPED void scan_tiles(global void *links, uint count, T given) {
    local workspace space;
    global state *states = links;
    uint share = (count + GROUP - 1) / GROUP, first = ITEM * share, end = min(first + share, count);
    state total, known = neutral_of(given);
    for (uint tile = first; tile < end; tile++)
        known = combine(known, states[tile]);
    known = group_scan(known, neutral_of(given), &total, &space);
    for (uint tile = first; tile < end; tile++) {
        state own = states[tile];
        states[tile] = known;
        known = combine(known, own);
    }
    if (ITEM == 0)
        states[count] = total;
}
#endif

/* Whether this run of the kernel only surveys, in which case the tile's state has now been left. */
INLINE bool ends_survey(uint is_survey, global void *links, uint tile, state total) {
    if (!ONE_PASS && is_survey && ITEM == 0)
        ((global state *)links)[tile] = total;
    return !ONE_PASS && is_survey;
}
