/* Running results of an operator. A tile is read before it is written, so `out` may be the source. */

/* Replaces each value by the result up to it, or with `is_exclusive` before it. */
INLINE void scan_run(run *values, state before, uint is_exclusive) {
#pragma unroll
    for (int k = 0; k < RUN; k++) {
        state after = combine(before, single(values->at[k], 0, 0));
        values->at[k] = is_exclusive ? VALUE_OF(before) : VALUE_OF(after);
        before = after;
    }
}

#if GROUP == 1
kernel GROUPED void scan(global void *links, uint stamp, uint is_survey, ulong count, global void *out,
                         uint is_exclusive, T given SOURCE_PARAMETERS) {
    uint tile = get_group_id(0);
    ulong first = (ulong)tile * TILE, end = min(first + TILE, count);
    state known = neutral_of(given), prefix = is_survey ? known : prefix_of(links, tile, known, known, 0);
    for (; first + RUN <= end; first += RUN) {
        run values;
        read_run(&values, first SOURCE);
        state before = combine(prefix, known);
        known = combine(known, summarize_run(&values));
        if (!is_survey) {
            scan_run(&values, before, is_exclusive);
            write_run(out, first, first + RUN, values.at);
        }
    }
    if (ends_survey(is_survey, links, tile, known))
        return;
    for (state before = combine(prefix, known); first < end; first++) {
        state after = combine(before, single(value_at(first SOURCE), 0, 0));
        write_value(out, first, is_exclusive ? VALUE_OF(before) : VALUE_OF(after));
        before = after;
    }
}
#else
INLINE void read_tile(run *runs, ulong first, ulong count SOURCE_PARAMETERS) {
    if (first + TILE <= count) {
#pragma unroll
        for (int round = 0; round < ROUNDS; round++)
            read_run(&runs[round], first + RUN_START(round) SOURCE);
        return;
    }
#pragma unroll
    for (int k = 0; k < ROUNDS * RUN; k++) {
        ulong i = first + RUN_START(k / RUN) + k % RUN;
        runs[k / RUN].at[k % RUN] = i < count ? value_at(i SOURCE) : 0;
    }
}

kernel GROUPED void scan(global void *links, uint stamp, uint is_survey, ulong count, global void *out,
                         uint is_exclusive, T given SOURCE_PARAMETERS) {
    local workspace space;
    uint tile = take_tile(links, stamp, &space);
    ulong first = (ulong)tile * TILE;
    run runs[ROUNDS];
    state neutral = neutral_of(given), in_warp[ROUNDS], total;
    read_tile(runs, first, count SOURCE);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        in_warp[round] = summarize_run(&runs[round]);
    state in_tile = scan_runs(in_warp, neutral, &total, &space);
    if (ends_survey(is_survey, links, tile, total))
        return;
    announce(links, tile, total, &space);
    state prefix = combine(prefix_of(links, tile, total, neutral, &space), in_tile);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        scan_run(&runs[round], combine(prefix, in_warp[round]), is_exclusive);
        write_run(out, first + RUN_START(round), count, runs[round].at);
    }
}
#endif
