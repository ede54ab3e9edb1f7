/* Two ways to multiply matrices of N x N floats, where N is a multiple of 4. matmul.lua tunes the second. */

kernel void naive(global const float *a, global const float *b, global float *c) {
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += a[row * N + k] * b[k * N + column];
    c[row * N + column] = sum;
}

#ifdef DEPTH
/* From here on, columns are counted in vectors of four floats. A group of GROUP_X x GROUP_Y work-items
 * computes one tile of c, and each of them keeps ROWS x VECTORS of its sums in registers. */
#define TILE_WIDTH (GROUP_X * VECTORS)
#define TILE_HEIGHT (GROUP_Y * ROWS)
#define ITEMS (GROUP_X * GROUP_Y)

/* Where the tiles cover the matrices exactly, the compiler drops this test. */
bool inside(int row, int column) {
    bool is_exact = N % TILE_HEIGHT + N / 4 % TILE_WIDTH + N % DEPTH == 0;
    return is_exact || (row < N && column < N / 4);
}

/* The whole group copies a block of a matrix to local memory, with zeros past the matrix's edge. */
void load(local float4 *block, int height, int width, global const float4 *matrix, int top, int left) {
    int count = height * width, item = get_local_id(1) * GROUP_X + get_local_id(0);
    for (int first = 0; first < count; first += ITEMS) {
        int i = first + item, row = top + i / width, column = left + i % width;
        if (count % ITEMS == 0 || i < count)
            block[i] = inside(row, column) ? matrix[row * (N / 4) + column] : 0;
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1))) void
tiled(global const float4 *restrict a, global const float4 *restrict b, global float4 *restrict c) {
    local float4 block_a[TILE_HEIGHT][DEPTH / 4], block_b[DEPTH][TILE_WIDTH];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * TILE_WIDTH, top = get_group_id(1) * TILE_HEIGHT;
    float4 sums[ROWS][VECTORS] = {0};

    for (int start = 0; start < N; start += DEPTH) {
        load(block_a[0], TILE_HEIGHT, DEPTH / 4, a, top, start / 4);
        load(block_b[0], DEPTH, TILE_WIDTH, b, start, left);
        barrier(CLK_LOCAL_MEM_FENCE);
#if UNROLL
#pragma unroll
#endif
        for (int k = 0; k < DEPTH; k += 4) {
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                float4 four = block_a[r * GROUP_Y + y][k / 4];
#pragma unroll
                for (int v = 0; v < VECTORS; v++) {
                    int column = v * GROUP_X + x;
                    sums[r][v] += four.x * block_b[k][column];
                    sums[r][v] += four.y * block_b[k + 1][column];
                    sums[r][v] += four.z * block_b[k + 2][column];
                    sums[r][v] += four.w * block_b[k + 3][column];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

#pragma unroll
    for (int r = 0; r < ROWS; r++) {
#pragma unroll
        for (int v = 0; v < VECTORS; v++) {
            int row = top + r * GROUP_Y + y, column = left + v * GROUP_X + x;
            if (inside(row, column))
                c[row * (N / 4) + column] = sums[r][v];
        }
    }
}
#endif
