/* Counts the values in each bin. An edge is the least value of a bin, and no value reaches a bin after
 * `last`. The host has worked out a formula in the type REAL that is never more than `margin` away from a
 * value's bin.
 *
 * `edges` is null where each group works them out for itself, which takes double precision and at most
 * LOCAL_EDGES bins. That is much sooner done than an upload. */
#define RANGE_PARAMETERS                                                                                     \
    global const T *edges, uint last, T lowest, T highest, REAL origin, REAL scale, REAL margin
#define BINNING_PARAMETERS local const T *own_edges, RANGE_PARAMETERS
#define BINNING own_edges, edges, last, lowest, highest, origin, scale, margin
#define EDGE(bin) (edges ? edges[bin] : own_edges[bin])

#if LOCAL_EDGES > 0
#define SPACING_PARAMETERS , double low, double width
#define OWN_EDGES                                                                                            \
    local T own_edges[LOCAL_EDGES];                                                                          \
    space_edges(own_edges, edges ? 0 : last + 1, lowest, highest, low, width)

/* As binning.lua does. NumPy rounds the product before it adds, and `fma` keeps a compiler from fusing the
 * two. */
INLINE void space_edges(local T *own_edges, uint count, T lowest, T highest, double low, double width) {
    for (uint bin = ITEM; bin < count; bin += GROUP) {
        double edge = fma((double)bin, width, (double)0) + low;
#if IS_INTEGER
        own_edges[bin] = bin == 0 ? lowest : JOIN(JOIN(convert_, T), _sat)(ceil(edge));
#else
        own_edges[bin] = bin == 0 ? lowest : clamp((T)edge, lowest, highest);
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
#else
#define SPACING_PARAMETERS
#define OWN_EDGES local const T *own_edges = 0
#endif

INLINE uint search_edges(T value, uint guess, local const T *own_edges, global const T *edges, uint last) {
    if (guess <= last && value >= EDGE(guess) && (guess == last || value < EDGE(guess + 1)))
        return guess;
    uint low = 0, high = last;
    while (low < high) {
        uint middle = high - (high - low) / 2;
        if (value >= EDGE(middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Whether the formula puts a value in one of the first `bins`, too far from an edge to be wrong. Such a value
 * is in range too. */
INLINE bool is_well_inside(T value, uint bins, uint *guess, REAL origin, REAL scale, REAL margin) {
    REAL place = ((REAL)value - origin) * scale;
    uint below = (int)(place - margin), above = (int)(place + margin);
    *guess = above;
    return place > margin && place < (REAL)bins - margin && below == above;
}

INLINE uint bin_of(T value, BINNING_PARAMETERS) {
    uint guess;
    if (is_well_inside(value, last + 1, &guess, origin, scale, margin))
        return guess;
    return search_edges(value, guess, own_edges, edges, last);
}

#if GROUP == 1
/* Each group counts a stretch of the source in a row of its own. */
kernel GROUPED void histogram(global TOTAL *rows, global void *zeros, uint bins, ulong count,
                              RANGE_PARAMETERS SOURCE_PARAMETERS SPACING_PARAMETERS) {
    OWN_EDGES;
    global TOTAL *row = rows + get_group_id(0) * bins;
    ulong share = (count - 1) / get_num_groups(0) + 1, first = get_group_id(0) * share;
    for (uint bin = 0; bin < bins; bin++)
        row[bin] = 0;
    for (ulong i = first, end = min(first + share, count); i < end; i++) {
        T value = value_at(i SOURCE);
        if (value >= lowest && value <= highest)
            row[bin_of(value, BINNING)]++;
    }
}

kernel GROUPED void add_rows(global TOTAL *counts, uint bins, global const TOTAL *rows, uint row_count) {
    for (uint row = 0; row < row_count; row++, rows += bins)
        for (uint bin = 0; bin < bins; bin++)
            counts[bin] = (row > 0 ? counts[bin] : 0) + rows[bin];
}
#else
/* `counts` starts as zeros. The first LOCAL_BINS are counted in local memory, which is much faster. */
INLINE void tally(T value, local uint *tallies, global TOTAL *counts, BINNING_PARAMETERS) {
    uint bin;
    if (is_well_inside(value, min(last + 1, (uint)LOCAL_BINS), &bin, origin, scale, margin)) {
        atomic_inc(tallies + bin);
    } else if (value >= lowest && value <= highest) {
        bin = bin_of(value, BINNING);
        if (bin < LOCAL_BINS)
            atomic_inc(tallies + bin);
        else
            add_to_counter(counts + bin, 1);
    }
}

/* With `zeros`, the groups count there and the last one moves the counts, which then need not start as zeros.
 */
kernel GROUPED void histogram(global TOTAL *counts, global void *zeros, uint bins, ulong count,
                              RANGE_PARAMETERS SOURCE_PARAMETERS SPACING_PARAMETERS) {
    local uint tallies[LOCAL_BINS];
    OWN_EDGES;
    global TOTAL *totals = zeros ? (global TOTAL *)zeros + 1 : counts;
    clear_tallies(tallies, min(bins, (uint)LOCAL_BINS));
#define TALLY(value) tally(value, tallies, totals, BINNING)
    FOR_SHARE(count, TALLY)
    add_tallies(totals, tallies, min(bins, (uint)LOCAL_BINS));
#if ONE_PASS
    if (zeros && is_last_group(zeros, tallies))
        for (uint k = ITEM; k < bins * (sizeof(TOTAL) / 4); k += GROUP)
            ((global uint *)counts)[k] = atomic_xchg((global uint *)totals + k, 0);
#endif
}
#endif
