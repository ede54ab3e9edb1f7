// CUB's side of the algorithms: `cub COUNT`. It prints "ready", and answers each line "task calls" with the
// seconds of the fastest call. CUDA's events time it, and all storage is made beforehand. A task whose name
// ends in "Whole" is timed by the host's clock instead, until the host has the result or its length.
#include <chrono>
#include <cub/cub.cuh>
#include <functional>
#include <iostream>
#include <map>
#include <string>

constexpr int BINS = 256;

struct task {
    std::function<cudaError_t(void *scratch, size_t &bytes)> run;
    bool gives_number;
};

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        std::cerr << "CUB: " << cudaGetErrorString(status) << "\n";
        std::exit(1);
    }
}

template <typename T> static T *allocate(size_t count) {
    T *memory;
    check(cudaMalloc(&memory, count * sizeof(T)));
    return memory;
}

// SplitMix64 of each position.
__global__ void fill_randomly(unsigned *keys, float *uniform, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long bits = (i + 1ull) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    bits ^= bits >> 31;
    if (i < count) {
        keys[i] = (unsigned)bits;
        uniform[i] = (bits >> 40) * 0x1p-24f;
    }
}

struct is_large {
    __device__ bool operator()(float x) const {
        return x > 0.5f;
    }
};

static std::map<std::string, task> make_tasks(int count, unsigned *small) {
    unsigned *keys = allocate<unsigned>(count), *sorted = allocate<unsigned>(count);
    float *x = allocate<float>(count), *out = allocate<float>(count);
    fill_randomly<<<(count + 255) / 256, 256>>>(keys, x, count);
    check(cudaGetLastError());
#define CALL(function, ...)                                                                                  \
    [=](void *scratch, size_t &bytes) { return cub::function(scratch, bytes, __VA_ARGS__); }
    return {
        {"sum", {CALL(DeviceReduce::Sum, x, (float *)small, count), true}},
        {"scan", {CALL(DeviceScan::InclusiveSum, x, out, count), false}},
        {"filter", {CALL(DeviceSelect::If, x, out, (int *)small, count, is_large()), true}},
        {"histogram", {CALL(DeviceHistogram::HistogramEven, x, small, BINS + 1, 0.0f, 1.0f, count), false}},
        {"sort", {CALL(DeviceRadixSort::SortKeys, keys, sorted, count), false}},
    };
}

static double time_on_device(const task &work, void *scratch, size_t bytes) {
    cudaEvent_t start, end;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    check(cudaEventRecord(start));
    check(work.run(scratch, bytes));
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    float milliseconds;
    check(cudaEventElapsedTime(&milliseconds, start, end));
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(end));
    return milliseconds / 1e3;
}

static double time_on_host(const task &work, void *scratch, size_t bytes, const unsigned *small) {
    auto start = std::chrono::steady_clock::now();
    check(work.run(scratch, bytes));
    unsigned number;
    check(work.gives_number ? cudaMemcpy(&number, small, sizeof number, cudaMemcpyDeviceToHost)
                            : cudaDeviceSynchronize());
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    unsigned *small = allocate<unsigned>(BINS);
    auto tasks = make_tasks(std::stoi(argv[1]), small);
    size_t bytes = 0;
    for (auto &[name, work] : tasks) {
        size_t needed = 0;
        check(work.run(nullptr, needed));
        bytes = std::max(bytes, needed);
    }
    void *scratch = allocate<char>(bytes);
    for (auto &[name, work] : tasks)
        time_on_device(work, scratch, bytes);
    std::cout << "ready" << std::endl;
    std::string name;
    for (int calls; std::cin >> name >> calls;) {
        size_t suffix = name.find("Whole");
        const task &work = tasks.at(name.substr(0, suffix));
        double fastest = INFINITY;
        while (calls-- > 0)
            fastest = std::min(fastest, suffix == name.npos ? time_on_device(work, scratch, bytes)
                                                            : time_on_host(work, scratch, bytes, small));
        std::cout << fastest << std::endl;
    }
}
