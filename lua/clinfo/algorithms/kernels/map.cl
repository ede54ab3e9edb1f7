/* Each work-item reads a run before it writes it, so `out` may be one of the variables. */
kernel void map(global void *out, ulong count SOURCE_PARAMETERS) {
    ulong first = (ulong)get_global_id(0) * RUN;
    if (first + RUN <= count) {
        run values;
        read_run(&values, first SOURCE);
        write_run(out, first, first + RUN, values.at);
    } else {
        for (ulong i = first; i < count; i++)
            write_value(out, i, value_at(i SOURCE));
    }
}
