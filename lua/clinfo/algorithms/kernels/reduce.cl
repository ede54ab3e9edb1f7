/* A monoid's state of a whole source. Each group reduces a tile of STEPS blocks for each work-item, and one
 * group then reduces the tiles. The order is fixed, so the result is the same in every run. */
#define BLOCK (ROUNDS * RUN)
#define TILE (GROUP * STEPS * BLOCK)

/* Neighbouring work-items read neighbouring runs, unless the order matters. */
#ifdef IN_ORDER
#define ITEM_STRIDE (STEPS * BLOCK)
#define RUN_STRIDE RUN
#else
#define ITEM_STRIDE RUN
#define RUN_STRIDE (GROUP * RUN)
#endif

INLINE state reduce_block(ulong first, T given SOURCE_PARAMETERS) {
    run runs[ROUNDS];
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        read_run(&runs[round], first + round * RUN_STRIDE SOURCE);
    return summarize(runs, first, RUN_STRIDE, given);
}

INLINE state reduce_last_block(ulong first, ulong count, T given SOURCE_PARAMETERS) {
    state known = neutral_of(given);
#pragma unroll 1
    for (int round = 0; round < ROUNDS && first < count; round++, first += RUN_STRIDE) {
        state of_run = single(value_at(first SOURCE), first, given);
#pragma unroll 1
        for (ulong i = first + 1; i < min(first + RUN, count); i++)
            of_run = combine(of_run, single(value_at(i SOURCE), i, given));
        known = combine(known, of_run);
    }
    return known;
}

#if ONE_PASS
INLINE void put_state(global void *tiles, uint tile, state value) {
    state_words own = {{0}};
    own.value = value;
#pragma unroll
    for (int k = 0; k < WORDS; k++)
        POST(uint, (global uint *)tiles + tile * WORDS + k, own.words[k]);
}

INLINE state get_state(global void *tiles, uint tile) {
    state_words found;
#pragma unroll
    for (int k = 0; k < WORDS; k++)
        found.words[k] = PEEK(uint, (global uint *)tiles + tile * WORDS + k);
    return found.value;
}
#else
#define put_state(tiles, tile, value) (((global state *)(tiles))[tile] = (value))
#define get_state(tiles, tile) (((global const state *)(tiles))[tile])
#endif

/* Reduces pairwise, by keeping a state for each set bit of the number of stretches that it has seen. */
INLINE state reduce_states(global void *tiles, uint first, uint end, state neutral) {
    enum { STRETCH = 4 };
    state pile[32];
    uint height = 0;
    for (uint seen = 1; first < end; first += STRETCH, seen++) {
        state known = get_state(tiles, first);
#pragma unroll
        for (uint k = 1; k < STRETCH; k++)
            known = combine(known, first + k < end ? get_state(tiles, first + k) : neutral);
        for (uint bits = seen; bits % 2 == 0; bits /= 2)
            known = combine(pile[--height], known);
        pile[height++] = known;
    }
    while (height > 0)
        neutral = combine(pile[--height], neutral);
    return neutral;
}

/* Leaves the result in the first tile's place, which only the work-item that writes it has read. */
INLINE void join_tiles(global void *tiles, uint count, state neutral, local workspace *space) {
    uint share = (count + GROUP - 1) / GROUP;
    state total, known = reduce_states(tiles, ITEM * share, min((ITEM + 1) * share, count), neutral);
    group_scan(known, neutral, &total, space);
    if (ITEM == 0)
        put_state(tiles, 0, total);
}

kernel GROUPED void reduce(global void *tiles, global void *ended, ulong count, T given SOURCE_PARAMETERS) {
    local workspace space;
#ifdef GIVEN_IS_FIRST_VALUE
    given = value_at(0 SOURCE);
#endif
    state known = neutral_of(given), total;
    ulong first = (ulong)get_group_id(0) * TILE + ITEM * ITEM_STRIDE;
#pragma unroll 1
    for (int step = 0; step < STEPS && first < count; step++, first += ROUNDS * RUN_STRIDE) {
        if (first + (ROUNDS - 1) * RUN_STRIDE + RUN <= count)
            known = combine(known, reduce_block(first, given SOURCE));
        else
            known = combine(known, reduce_last_block(first, count, given SOURCE));
    }
    group_scan(known, neutral_of(given), &total, &space);
    if (ITEM == 0)
        put_state(tiles, get_group_id(0), total);
#if ONE_PASS
    if (get_num_groups(0) > 1 && is_last_group(ended, &space.tile))
        join_tiles(tiles, get_num_groups(0), neutral_of(given), &space);
#endif
}

#if !ONE_PASS
kernel GROUPED void reduce_tiles(global void *tiles, uint count, T given) {
    local workspace space;
    join_tiles(tiles, count, neutral_of(given), &space);
}
#endif
