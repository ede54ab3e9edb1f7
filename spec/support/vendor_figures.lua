-- Published peak figures of named devices.
local figures = {}

-- With the answers that their drivers give.
-- A row is: the platform, the device's name and vendor, the units that this driver counts, MHz, and the published
-- single-precision GFLOP/s at that clock; `double` is the published double-precision figure.
figures.reported = {
  -- Wikipedia's lists of NVIDIA, AMD and Intel GPUs, which repeat the vendors' specifications, as collected in
  -- github.com/voidful/gpu-info-api (gpu.json, commit 03a6b34). AMD's own driver counts half of an RDNA chip's units.
  { "cuda", "GeForce GTX 280", "NVIDIA", 30, 1296, 622, capability = { 1, 3 } },
  { "cuda", "GeForce GTX 580", "NVIDIA", 16, 1544, 1581, double = 197.6, capability = { 2, 0 } },
  { "cuda", "GeForce GTX 560 Ti", "NVIDIA", 8, 1645, 1263, double = 110, capability = { 2, 1 } },
  { "apple", "GeForce GTX 680", "NVIDIA", 8, 1006, 3090, double = 128.8 },
  { "cuda", "Tesla K40c", "NVIDIA", 15, 745, 4291, double = 1430, capability = { 3, 5 } },
  { "cuda", "GeForce GTX 980", "NVIDIA", 16, 1216, 4981, double = 155.6, capability = { 5, 2 } },
  { "cuda", "Tesla P100-SXM2-16GB", "NVIDIA", 56, 1480, 10610, double = 5304, capability = { 6, 0 } },
  { "cuda", "GeForce GTX 1080", "NVIDIA", 20, 1733, 8873, double = 277.2, capability = { 6, 1 } },
  { "cuda", "Tesla V100-PCIE-32GB", "NVIDIA", 80, 1370, 14030, double = 7014, capability = { 7, 0 } },
  { "cuda", "Tesla T4", "NVIDIA", 40, 1590, 8100, capability = { 7, 5 } },
  { "cuda", "GeForce RTX 2080 Ti", "NVIDIA", 68, 1545, 13450, double = 420.2, capability = { 7, 5 } },
  { "cuda", "NVIDIA A100-PCIE-40GB", "NVIDIA", 108, 1410, 19500, double = 9700, capability = { 8, 0 } },
  { "cuda", "NVIDIA GeForce RTX 3080", "NVIDIA", 68, 1710, 29770, double = 465, capability = { 8, 6 } },
  { "cuda", "NVIDIA GeForce RTX 4090", "NVIDIA", 128, 2520, 82600, double = 1291, capability = { 8, 9 } },
  { "cuda", "NVIDIA H100 80GB HBM3", "NVIDIA", 132, 1980, 66900, double = 33500, capability = { 9, 0 } },
  { "cuda", "NVIDIA GeForce RTX 5090", "NVIDIA", 170, 2407, 104800, double = 1637, capability = { 12, 0 } },
  { "rocm", "Cypress", "AMD", 20, 850, 2720, double = 544 },
  { "rocm", "Cayman", "AMD", 24, 880, 2703, double = 675 },
  { "rocm", "Tahiti", "AMD", 32, 925, 3789, double = 947.2 },
  { "rocm", "Hawaii", "AMD", 44, 1000, 5632, double = 704 },
  { "clover", "Radeon RX 580 Series (POLARIS10, DRM 3.40.0, LLVM 11.0.1)", "AMD", 36, 1340, 6175, double = 385.9 },
  { "apple", "AMD Radeon RX Vega 64 Compute Engine", "AMD", 64, 1546, 12665, double = 791.6 },
  { "rocm", "gfx906", "AMD", 60, 1725, 13250, double = 6624, CL_DEVICE_BOARD_NAME_AMD = "Radeon Instinct MI50" },
  { "rocm", "gfx908:sramecc+:xnack-", "AMD", 120, 1502, 23070, double = 11540 },
  { "rocm", "gfx90a:sramecc+:xnack-", "AMD", 104, 1700, 22630, double = 22630 },
  { "rocm", "gfx942:sramecc+:xnack-", "AMD", 304, 2100, 163400, double = 81700 },
  { "rocm", "gfx1010:xnack-", "AMD", 20, 1905, 9754, double = 609.6 },
  { "apple", "AMD Radeon RX 5700 XT Compute Engine", "AMD", 40, 1905, 9754 },
  { "rocm", "gfx1031", "AMD", 20, 2581, 13215, double = 825.9 },
  { "rusticl", "AMD Radeon RX 6700 XT (radeonsi, navi22, LLVM 21.1.5, DRM 3.64)", "AMD", 40, 2581, 13215 },
  { "rocm", "gfx1100", "AMD", 48, 2500, 61440, double = 960 },
  { "rocm", "gfx1201", "AMD", 32, 2970, 48660, double = 760 },
  { "rusticl", "AMD Radeon RX 9070 XT (radeonsi, gfx1201, LLVM 21.1.5)", "AMD", 64, 2970, 48660 },
  { "intel", "Intel(R) Arc(TM) A380 Graphics", "Intel", 128, 2050, 4198 },
  { "intel", "Intel(R) Arc(TM) A770 Graphics", "Intel", 512, 2400, 19661 },
  { "intel", "Intel(R) Data Center GPU Max 1100", "Intel", 448, 1550, 22221, double = 22221 },

  -- The table of devices in the README of github.com/ProjectPhysX/FluidX3D (commit 8986874). It gives no clocks: a
  -- GPU's is what its driver reported to clpeak or OpenCL-Benchmark, and a CPU's is its base clock.
  { "intel", "Intel(R) UHD Graphics 630", "Intel", 24, 1200, 460 },
  { "intel", "Intel(R) Arc(TM) B580 Graphics", "Intel", 160, 2850, 14590 },
  { "intel", "Intel(R) Core(TM) i7-4770 CPU @ 3.40GHz", "Intel", 8, 3400, 440, width = 8 },
  { "apple", "Intel(R) Core(TM) i7-8700K CPU @ 3.70GHz", "Intel", 12, 3700, 710, width = 4 },
  { "intel", "Intel(R) Core(TM) i5-9600 CPU @ 3.10GHz", "Intel", 6, 3100, 600, width = 8 },
  { "intel", "Intel(R) Xeon(R) E-2288G CPU @ 3.70GHz", "Intel", 16, 3700, 950, width = 8 },
  { "rocm", "AMD FX(tm)-6100 Six-Core Processor", "AuthenticAMD", 6, 3300, 160, width = 8 },
  { "pocl", "pthread-AMD Ryzen Threadripper 1950X 16-Core Processor", "AuthenticAMD", 32, 3400, 870, width = 8 },
  { "pocl", "pthread-AMD Ryzen Threadripper 3970X 32-Core Processor", "AuthenticAMD", 64, 3700, 3790, width = 8 },

  -- The README of github.com/philipturner/metal-benchmarks.
  { "apple", "Apple M1", "Apple", 8, 1278, 2617 },
  { "apple", "Apple M2 Max", "Apple", 38, 1398, 13600 },

  -- Arm's multiply-adds for each core, from github.com/ARM-software/libGPUInfo, at 1000 MHz.
  { "arm", "Mali-G72", "ARM", 18, 1000, 432 },
  { "arm", "Mali-G77 r0p1", "ARM", 9, 1000, 576 },
  { "arm", "Mali-G610 r0p0", "ARM", 4, 1000, 512 },
  { "arm", "Mali-G720-Immortalis MC12 r0p0", "ARM", 12, 1000, 3072 },

  -- Qualcomm's figure, from notebookcheck.net/Qualcomm-Adreno-X1-85-4-6-TFLOPS-GPU-Benchmarks-and-Specs.850228.0.html.
  { "snapdragon", "Qualcomm(R) Adreno(TM) X1-85 GPU", "QUALCOMM", 6, 1500, 4600 },

  -- Measured, among the results of github.com/krrishnarraj/clpeak.
  { "other", "MUSA GEN1-104", "Moore Threads", 32, 1799, 14176 },

  -- The README of github.com/hermanhermitage/videocoreiv-qpu.
  { "other", "VideoCore IV GPU", "Broadcom", 1, 250, 24 },
}

-- By vendor, a name for each row of the table of products, with the published single-precision GFLOP/s. They are from
-- gpu-info-api and FluidX3D as above, but for the Macs' Radeons (macgadget.de, fpsbench.com), Apple's M1 and M2
-- (metal-benchmarks) and its M3 and M4 (hmc-tech.com, scaled to the version with the most cores).
figures.named = {
  NVIDIA = [[
    GeForce GTX 750 = 1045; GeForce GTX 750 Ti = 1306; GeForce GTX 950 = 1825; GeForce GTX 960 = 2413
    GeForce GTX 970 = 3920; GeForce GTX 980 = 4981; GeForce GTX 980 Ti = 6054; GeForce GTX TITAN X = 6605
    GeForce GT 1030 = 1127; GeForce GTX 1050 = 1862; GeForce GTX 1050 Ti = 2138; GeForce GTX 1060 6GB = 4375
    GeForce GTX 1070 = 6463; GeForce GTX 1070 Ti = 8186; GeForce GTX 1080 = 8873; GeForce GTX 1080 Ti = 11340
    TITAN Xp = 12150; TITAN V = 14899; GeForce GTX 1650 = 2984; GeForce GTX 1650 SUPER = 4416
    GeForce GTX 1660 = 5027; GeForce GTX 1660 SUPER = 5027; GeForce GTX 1660 Ti = 5437; GeForce RTX 2060 = 6451
    GeForce RTX 2060 SUPER = 7180; GeForce RTX 2070 = 7465; GeForce RTX 2070 SUPER = 9060; GeForce RTX 2080 = 10070
    GeForce RTX 2080 SUPER = 11150; GeForce RTX 2080 Ti = 13450; TITAN RTX = 16310; GeForce RTX 3050 = 9010
    GeForce RTX 3060 = 12740; GeForce RTX 3060 Ti = 16200; GeForce RTX 3070 = 20310; GeForce RTX 3070 Ti = 21750
    GeForce RTX 3080 = 29770; GeForce RTX 3080 Ti = 34100; GeForce RTX 3090 = 35580; GeForce RTX 3090 Ti = 40000
    GeForce RTX 4060 = 15100; GeForce RTX 4060 Ti = 22100; GeForce RTX 4070 = 29100; GeForce RTX 4070 SUPER = 35480
    GeForce RTX 4070 Ti = 40100; GeForce RTX 4070 Ti SUPER = 44100; GeForce RTX 4080 = 48700
    GeForce RTX 4080 SUPER = 52220; GeForce RTX 4090 = 82600; GeForce RTX 5050 = 12900; GeForce RTX 5060 = 19180
    GeForce RTX 5060 Ti = 23700; GeForce RTX 5070 = 30970; GeForce RTX 5070 Ti = 44350; GeForce RTX 5080 = 56280
    GeForce RTX 5090 = 104800; GeForce RTX 3050 Laptop GPU = 7130; GeForce RTX 3050 Ti Laptop GPU = 8680
    GeForce RTX 3060 Laptop GPU = 13070; GeForce RTX 3070 Laptop GPU = 16590; GeForce RTX 3070 Ti Laptop GPU = 17490
    GeForce RTX 3080 Laptop GPU = 22200; GeForce RTX 4050 Laptop GPU = 12100; GeForce RTX 4060 Laptop GPU = 14500
    GeForce RTX 4070 Laptop GPU = 20000; GeForce RTX 4080 Laptop GPU = 33800
    RTX A2000 12GB = 7987; RTX A4000 = 19170; RTX A5000 = 27770; RTX A6000 = 38710; RTX 4000 Ada Generation = 26730
    RTX 5000 Ada Generation = 65280; RTX 6000 Ada Generation = 91060
    RTX PRO 6000 Blackwell Workstation Edition = 126000; Tesla K80 = 4110; Tesla P100-PCIE-16GB = 9520
    Tesla V100-PCIE-16GB = 14130; Tesla V100-SXM2-32GB = 15670; Tesla T4 = 8140; NVIDIA A2 = 4530; NVIDIA A10 = 31240
    NVIDIA A40 = 37420; NVIDIA L4 = 30290; NVIDIA L40 = 90520; NVIDIA L40S = 91610; NVIDIA A30 = 10320
    NVIDIA A100-SXM4-40GB = 19490; NVIDIA H100 80GB HBM3 = 66910; NVIDIA H100 PCIe = 51010; NVIDIA H100 NVL = 60320
    NVIDIA H200 = 66910; NVIDIA H200 NVL = 60320; NVIDIA GH200 480GB = 66910; NVIDIA B200 = 74450
  ]],
  AMD = [[
    Radeon HD 7970 = 3790; Radeon R9 270X = 2688; Radeon R9 380 = 3477; Radeon (TM) R9 390 Series = 5120
    Radeon R9 390X = 5914; Radeon R9 Fury X = 8602; Radeon RX 460 = 2150; Radeon RX 470 = 4940; Radeon RX 480 = 5834
    Radeon RX 550 = 1211; Radeon RX 560 Series = 2611; Radeon RX 570 Series = 5095; Radeon RX 580 Series = 6175
    Radeon RX 590 Series = 7120; Radeon RX Vega 56 = 10544; Radeon RX Vega 64 = 12665; Radeon VII = 13830
    Radeon Pro 555 Compute Engine = 1306; Radeon Pro 555X Compute Engine = 1393; Radeon Pro 560X Compute Engine = 2056
    Radeon Pro 5300M Compute Engine = 3200; Radeon Pro 5500M Compute Engine = 4000
    Radeon RX 5500 XT = 5196; Radeon RX 5600 XT = 7188; Radeon RX 5700 = 7949; Radeon RX 5700 XT = 9754
    Radeon(TM) RX 6400 = 3565; Radeon RX 6500 XT = 5765; Radeon RX 6600 = 8928; Radeon RX 6600 XT = 10605
    Radeon RX 6650 XT = 10793; Radeon RX 6700 = 11290; Radeon RX 6700 XT = 13215; Radeon RX 6750 XT = 13312
    Radeon RX 6800 = 16166; Radeon RX 6800 XT = 20736; Radeon RX 6900 XT = 23040; Radeon RX 6950 XT = 23654
    Radeon PRO W6800 = 17818; Radeon RX 7600 = 21750; Radeon RX 7600 XT = 22570; Radeon RX 7700 XT = 35170
    Radeon RX 7800 XT = 37320; Radeon RX 7900 GRE = 45980; Radeon RX 7900 XT = 51610; Radeon RX 7900 XTX = 61440
    Radeon PRO W7800 = 45250; Radeon PRO W7900 = 61320; Radeon RX 9060 XT = 25640; Radeon RX 9070 GRE = 34280
    Radeon RX 9070 = 36120; Radeon RX 9070 XT = 48660; Radeon AI PRO R9700 = 47840; Radeon 780M Graphics = 8290
    Radeon 8060S Graphics = 29700; Instinct MI50 = 13250; Instinct MI60 = 14750; Instinct MI100 = 23070
    Instinct MI210 = 22630; Instinct MI250X = 23935; Instinct MI300A = 122600; Instinct MI300X = 163400
    Instinct MI355X = 157290
  ]],
  Intel = [[
    HD Graphics 4600 = 380; HD Graphics 5500 = 350; UHD Graphics 630 = 460; UHD Graphics 770 = 820
    Iris(R) Xe Graphics = 1920; Arc(TM) A310 Graphics = 3072; Arc(TM) A380 Graphics = 4198
    Arc(TM) A580 Graphics = 12290; Arc(TM) A750 Graphics = 17203; Arc(TM) A770 Graphics = 19661
    Arc(TM) A370M Graphics = 4198; Arc(TM) A730M Graphics = 12595; Arc(TM) A770M Graphics = 16794
    Arc(TM) B570 Graphics = 12670; Arc(TM) B580 Graphics = 14590; Arc(TM) Pro B50 Graphics = 10650
    Arc(TM) Pro B60 Graphics = 12290; Arc(TM) 140V GPU (16GB) = 3990; Data Center GPU Max 1100 = 22221
    Data Center GPU Max 1550 = 54423
  ]],
  Apple = [[
    Apple M1 = 2617; Apple M1 Pro = 5308; Apple M1 Max = 10617; Apple M1 Ultra = 21233; Apple M2 = 3579
    Apple M2 Pro = 6800; Apple M2 Max = 13600; Apple M3 Pro = 6440; Apple M3 Max = 14320; Apple M4 = 3763
    Apple M4 Pro = 7525; Apple M4 Max = 17175
  ]],
}

return figures
