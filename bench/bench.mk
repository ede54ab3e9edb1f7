# The benchmarks' references in plain C and in CUDA.
.PHONY: bench-support bench-cuda

NVCC ?= nvcc
NVCCFLAGS ?= -O3 -arch=native

bench-support: test-support $(BUILD)/bench/plain

$(BUILD)/bench/plain: bench/plain.c
	@mkdir -p $(@D)
	$(COMPILE) -fno-plt $(LDFLAGS) $< -l:libOpenCL.so.1 -o $@

bench-cuda: $(BUILD)/bench/cub

$(BUILD)/bench/cub: bench/algorithms/cub.cu
	@mkdir -p $(@D)
	$(NVCC) -std=c++17 $(NVCCFLAGS) $< -o $@
