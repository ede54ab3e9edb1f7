# The benchmarks' reference in plain C.
.PHONY: bench-support

bench-support: test-support $(BUILD)/bench/plain

$(BUILD)/bench/plain: bench/plain.c
	@mkdir -p $(@D)
	$(COMPILE) -fno-plt $(LDFLAGS) $< -l:libOpenCL.so.1 -o $@
