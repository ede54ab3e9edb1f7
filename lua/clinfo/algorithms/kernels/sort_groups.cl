/* A radix sort's pass on work-groups, each of which has STEPS tiles. */
#if ONE_PASS
/* As in Onesweep (Adinets and Merrill, 2022), one kernel counts the digits of all passes, and in each pass a
 * tile looks back for the keys before its own. `links` starts as zeros, in rows of DIGITS: the counters of
 * the tickets, the counts for each pass, and a row for each tile. */
#define ROW(number) (links + (ulong)(number)*DIGITS)
#define TILE_LINK(tile) (ROW(1 + PASSES + (tile)) + ITEM)

/* A link's two top bits are its flag. A pass leaves every link complete, so the flags for complete and for
 * missing trade places in the next, and nothing has to be cleared. */
#define FLAG(number) ((TOTAL)(number) << (8 * sizeof(TOTAL) - 2))
#define OF_TILE FLAG(1)
#define UP_TO_TILE(pass) FLAG((pass) % 2 == 0 ? 2 : 0)
#define MISSING(pass) UP_TO_TILE((pass) + 1)

INLINE void tally_digits(T key, T flip, local uint *tallies) {
#pragma unroll
    for (uint pass = 0; pass < PASSES; pass++)
        atomic_inc(tallies + pass * DIGITS + digit_of(key, flip, pass));
}

kernel GROUPED void count_digits(global TOTAL *links, ulong count, T flip SOURCE_PARAMETERS) {
    local uint tallies[PASSES * DIGITS];
    clear_tallies(tallies, PASSES * DIGITS);
#define TALLY(key) tally_digits(key, flip, tallies)
    FOR_SHARE(count, TALLY)
    add_tallies(ROW(1), tallies, PASSES * DIGITS);
}

/* How many keys go before the tile's first one with this work-item's digit. It asks WINDOW tiles at once. */
INLINE TOTAL look_back(global TOTAL *links, uint tile, uint pass) {
    TOTAL before = 0;
    for (int other = tile - 1;; other -= WINDOW) {
        TOTAL words[WINDOW];
#pragma unroll
        for (int k = 0; k < WINDOW; k++)
            words[k] = PEEK(TOTAL, TILE_LINK(max(other - k, 0)));
#pragma unroll
        for (int k = 0; k < WINDOW; k++) {
            while ((words[k] & FLAG(3)) == MISSING(pass))
                words[k] = PEEK(TOTAL, TILE_LINK(other - k));
            before += words[k] & ~FLAG(3);
            if ((words[k] & FLAG(3)) != OF_TILE)
                return before;
        }
    }
}
#else
kernel GROUPED void count_digits(PASS_PARAMETERS) {
    local uint tallies[DIGITS];
    clear_tallies(tallies, DIGITS);
    ulong first = (ulong)get_group_id(0) * (STEPS * TILE), end = min(first + STEPS * TILE, count);
    for (ulong i = first + ITEM; i < end; i += GROUP)
        atomic_inc(tallies + digit_of(KEYS[i], flip, pass));
    group_sync();
    if (ITEM < DIGITS)
        GROUP_LINK(ITEM) = tallies[ITEM];
}
#endif

kernel GROUPED void scatter(PASS_PARAMETERS, MOVE_PARAMETERS) {
    local workspace space;
    local sorter room;
    TOTAL before = 0;
#if ONE_PASS
    uint group = take_ticket(links + pass, &space);
    if (group == 0) {
        state total;
        before = group_scan(ITEM < DIGITS ? ROW(1 + pass)[ITEM] : 0, 0, &total, &space);
    }
#else
    uint group = get_group_id(0);
    if (ITEM < DIGITS)
        before = GROUP_LINK(ITEM);
#endif
    ulong first = (ulong)group * (STEPS * TILE);
    for (uint step = 0; step < STEPS && first < count; step++, first += TILE) {
        T own[ROUNDS];
        uint slots[ROUNDS], size = min(count - first, (ulong)TILE);
        read_keys(own, KEYS + first, size, flip);
        uint with_digit = count_keys(own, flip, pass, &room);
#if ONE_PASS
        if (ITEM < DIGITS)
            POST(TOTAL, TILE_LINK(group), (group == 0 ? UP_TO_TILE(pass) : OF_TILE) | (before + with_digit));
#endif
        uint start = stage_keys(own, slots, with_digit, flip, pass, &room, &space);
#if ONE_PASS
        if (ITEM < DIGITS && group > 0) {
            before = look_back(links, group, pass);
            POST(TOTAL, TILE_LINK(group), UP_TO_TILE(pass) | (before + with_digit));
        }
#endif
        if (ITEM < DIGITS)
            room.shifts[ITEM] = before - start;
        group_sync();
        write_tile(slots, first, size, flip, pass, &room, sorted, values, moved);
        before += with_digit;
    }
}
