-- The table of architectures: how wide a compute unit is, and how drivers name it. docs/choosing.md gives the sources,
-- and spec/support/device_names.lua has an example for every pattern.

---The list part holds patterns for names.lua; the first row that matches wins. Besides names they see
---"sm_8.6" (NVIDIA's compute capability), "ip_12.55" (Intel's IP version) and "gfxip_10.1" (AMD's graphics IP).
---@class clinfo.Architecture: string[]
---@field name string
---@field lanes number single-precision multiply-adds that a compute unit (of a CPU: a core) starts each cycle
---@field double number? the same in double precision, if the device has it; a CPU's is half of `lanes`
---@field proDouble number? `double` on the professional cards, where those are faster
---@field paired boolean? half of `lanes` work only where the compiler can pair two instructions
---@field units integer? a cautious unit count, for an unknown product whose driver gives none
---@field clock integer? a cautious clock in MHz, likewise
---@field maxUnits integer? the units of the largest chip; a count above this is not believed
---@field grouped table<string, integer>? by driver: how many units it counts as one
---@field integrated boolean? always part of the processor, whatever the driver says of its memory
---@field threads integer? hardware threads in a CPU core
---@field guess boolean? stands for hardware that the table does not know

local WORK_GROUP_PROCESSORS = { AMD = 2 }

---@type table<string, clinfo.Architecture[]>
local gpus = {}

-- Mesa calls a chip "NV" and its number.
gpus.NVIDIA = {
  { name = "Tesla", lanes = 8, double = 1, units = 2, clock = 1100, maxUnits = 30,
    "sm_1%.", "nv[589a]%x>", "geforce [89]%d%d%d", "geforce g?t?[sx]? ?[123]%d%dm?>" },
  { name = "Fermi", lanes = 32, double = 4, proDouble = 16, units = 8, clock = 1100, maxUnits = 16,
    "sm_2%.0", "nvc[08]>", "gtx [45][789]0>", "quadro [456]000>", "tesla [cm]20" },
  { name = "Fermi", lanes = 48, double = 4, units = 1, clock = 1200, maxUnits = 8,
    "sm_2%.", "nv[cd]%x>", "gt[sx]? [45]%d%dm?>" },
  { name = "Pascal", lanes = 64, double = 32, units = 56, clock = 1200, maxUnits = 60, "sm_6%.0", "g?p100>" },
  { name = "Pascal", lanes = 128, double = 4, units = 3, clock = 1300, maxUnits = 30,
    "sm_6%.", "nv13%x", "gtx? 10%d%d", "mx150", "mx[23][35]0", "quadro p", "tesla p", "titan xp", "titan x %(pascal" },
  { name = "Maxwell", lanes = 128, double = 4, units = 3, clock = 900, maxUnits = 24,
    "sm_5%.", "nv1[12]%x", "gtx 745", "gtx 750", "gtx 8[56]0", "gtx 9%d%d", "[89][34]%dmx?>", "mx1[13]0", "quadro m",
    "tesla m", "titan x", "quadro k620", "quadro k[12]200" },
  { name = "Kepler", lanes = 192, double = 8, proDouble = 64, units = 1, clock = 700, maxUnits = 15,
    "sm_3%.[57]", "nvf%x>", "tesla k[248]0", "gtx titan" },
  { name = "Kepler", lanes = 192, double = 8, units = 1, clock = 700, maxUnits = 15,
    "sm_3%.", "nve%x>", "nv10%x", "gtx? [678]%d%d", "quadro k", "grid k" },
  { name = "Volta", lanes = 64, double = 32, units = 80, clock = 1200, maxUnits = 84, "sm_7%.0", "g?v100", "titan v" },
  { name = "Turing", lanes = 64, double = 2, units = 14, clock = 1200, maxUnits = 72,
    "sm_7%.", "nv16%x", "gtx 16", "rtx 20[678]0", "quadro rtx", "titan rtx", "t%d+g?>", "mx[45]50" },
  { name = "Ampere", lanes = 64, double = 32, units = 56, clock = 1200, maxUnits = 128, "sm_8%.0", "a[18]00>", "a30>" },
  { name = "Ada", lanes = 128, double = 2, units = 20, clock = 1600, maxUnits = 144,
    "sm_8%.9", "nv19%x", "rtx 40[5-9]0", "ada>", "l[24]0?s?>" },
  { name = "Ampere", lanes = 128, double = 2, units = 16, clock = 1300, maxUnits = 84,
    "sm_8%.", "nv17%x", "rtx 30[5-9]0", "rtx 2050", "a%d+g?>", "orin" },
  { name = "Hopper", lanes = 128, double = 64, units = 114, clock = 1600, maxUnits = 144, "sm_9%.", "g?h[128]00>" },
  { name = "Blackwell", lanes = 128, double = 64, units = 148, clock = 1600, maxUnits = 160, "sm_10%.0", "g?b200>" },
  { name = "Blackwell", lanes = 128, double = 2, units = 20, clock = 1600, maxUnits = 192,
    "sm_1[012]%.", "rtx 50[5-9]0", "rtx pro", "gb10>", "g?b300>" },
  { name = "NVIDIA GPU", guess = true, lanes = 128, double = 2, units = 16, clock = 1300, "sm_%d", "rtx>" },
  default = { name = "NVIDIA GPU", guess = true, lanes = 64, double = 2, units = 4, clock = 900 },
}

gpus.AMD = {
  { name = "TeraScale 2", lanes = 40, units = 2, clock = 300, maxUnits = 2, "cedar" },
  { name = "TeraScale 2", lanes = 40, units = 2, clock = 300, maxUnits = 2, integrated = true, "loveland", "palm>" },
  { name = "TeraScale 2", lanes = 80, units = 2, clock = 400, maxUnits = 5, integrated = true, "beavercreek", "sumo" },
  { name = "TeraScale 3", lanes = 64, double = 16, units = 4, clock = 600, maxUnits = 24, "cayman", "hd 69[579]0>" },
  { name = "TeraScale 3", lanes = 64, double = 4, units = 2, clock = 500, maxUnits = 6, integrated = true,
    "devastator", "aruba" },
  { name = "TeraScale", lanes = 80, double = 16, units = 2, clock = 500, maxUnits = 20,
    "cypress", "hemlock", "juniper", "redwood", "barts", "turks", "caicos", "rv7[347]0", "hd [456]%d%d%d" },
  { name = "CDNA", lanes = 64, double = 32, units = 120, clock = 1200, maxUnits = 128, "gfx908", "mi100" },
  { name = "CDNA 2", lanes = 64, double = 64, units = 104, clock = 1500, maxUnits = 112, "gfx90a", "mi2[015]0" },
  { name = "CDNA 3", lanes = 128, double = 64, units = 228, clock = 1800, maxUnits = 320, "gfx94%d", "mi3[02]%d" },
  { name = "CDNA 4", lanes = 128, double = 64, units = 256, clock = 1800, maxUnits = 288, "gfx950", "mi35%d" },
  { name = "RDNA 2", lanes = 64, double = 4, units = 2, clock = 1500, maxUnits = 12, grouped = WORK_GROUP_PROCESSORS,
    integrated = true, "gfx103[3567]", "vangogh", "rembrandt", "yellow_carp", "raphael", "radeon 6[168]0m" },
  { name = "RDNA 3", lanes = 128, double = 2, units = 4, clock = 2000, maxUnits = 12, grouped = WORK_GROUP_PROCESSORS,
    paired = true, integrated = true, "gfx1103", "phoenix", "radeon 7%d0m" },
  { name = "RDNA 3.5", lanes = 128, double = 2, units = 8, clock = 2400, maxUnits = 40, grouped = WORK_GROUP_PROCESSORS,
    paired = true, integrated = true, "gfx115", "strix[1_]", "krackan", "radeon 8%d0m", "radeon 80%d0s" },
  { name = "RDNA", lanes = 64, double = 4, units = 20, clock = 1500, maxUnits = 40, grouped = WORK_GROUP_PROCESSORS,
    "gfx101%d", "gfxip_10%.1", "navi ?1%d", "rx 5%d%d%d", "pro w?5%d%d%d" },
  { name = "RDNA 2", lanes = 64, double = 4, units = 16, clock = 2000, maxUnits = 80, grouped = WORK_GROUP_PROCESSORS,
    "gfx103%d", "gfxip_10%.", "navi ?2%d", "sienna", "navy_flounder", "dimgrey", "beige_goby", "rx 6%d%d%d",
    "pro w6%d%d%d" },
  { name = "RDNA 3", lanes = 128, double = 2, units = 28, clock = 2000, maxUnits = 96, grouped = WORK_GROUP_PROCESSORS,
    paired = true, "gfx11%d%d", "gfxip_11%.", "navi ?3%d", "rx 7%d%d%d", "radeon pro w7%d%d%d" },
  { name = "RDNA 4", lanes = 128, double = 2, units = 28, clock = 2400, maxUnits = 64, grouped = WORK_GROUP_PROCESSORS,
    paired = true, "gfx120%d", "gfxip_12%.0", "rx 9%d%d%d", "pro r9%d%d%d" },
  { name = "AMD GPU", guess = true, lanes = 128, double = 2, units = 4, clock = 2000, grouped = WORK_GROUP_PROCESSORS,
    paired = true, "gfx1%d%d%d" },
  { name = "GCN", lanes = 64, double = 16, units = 24, clock = 800, maxUnits = 32,
    "tahiti", "gfx600", "hd 79", "d[57]00>" },
  { name = "GCN", lanes = 64, double = 8, proDouble = 32, units = 40, clock = 800, maxUnits = 44,
    "hawaii", "gfx70[12]" },
  { name = "GCN", lanes = 64, double = 16, proDouble = 32, units = 60, clock = 1400, maxUnits = 64,
    "gfx906", "vega20", "vii>", "vega ii", "mi[56]0" },
  { name = "GCN", lanes = 64, double = 4, units = 2, clock = 600, maxUnits = 8, integrated = true,
    "spectre", "kalindi", "kaveri", "kabini", "carrizo", "stoney", "gfx70[03]", "gfx801", "gfx810" },
  -- Some versions of ROCm give these 26 units.
  { name = "GCN", lanes = 64, double = 4, units = 7, clock = 1200, maxUnits = 11, integrated = true,
    "raven", "renoir", "gfx90[29c]", "vega %d+ graphics" },
  { name = "GCN", lanes = 64, double = 4, units = 6, clock = 800, maxUnits = 64,
    "gfx[6-9]%d%x>", "gfxip_[6-9]%.", "capeverde", "verde", "pitcairn", "oland", "hainan", "bonaire", "iceland",
    "tonga", "fiji", "ellesmere", "baffin", "polaris", "vega", "r[579]>", "rx ?[45]%d%d", "pro [45]%d%d", "pro wx",
    "hd [78]%d%d%d", "d300>" },
  default = { name = "AMD GPU", guess = true, lanes = 64, double = 2, units = 2, clock = 800 },
}

-- Intel's own drivers count execution units; Mesa counts the subslices or Xe cores that hold them. A chip that is
-- newer than Intel's driver is named by its PCI id.
gpus.Intel = {
  { name = "Xeon Phi", lanes = 4, double = 2, units = 224, clock = 1000, maxUnits = 244, "many integrated core" },
  { name = "Xe-HPC", lanes = 16, double = 16, units = 448, clock = 1500, maxUnits = 1024,
    "ip_12%.6%d", "gpu max", "0x0bd" },
  { name = "Xe3", lanes = 16, double = 1, units = 32, clock = 1800, grouped = { rusticl = 8 },
    "ip_3%d%.", "arc b3%d0", "ptl>", "0xb0" },
  { name = "Xe2", lanes = 16, double = 1, units = 32, clock = 1800, maxUnits = 256, grouped = { rusticl = 8 },
    "ip_2%d%.", "arc b%d", "arc pro b", "1[34]0v>", "bmg>", "lnl>", "0xe2", "0x64[a-f]" },
  { name = "Xe-HPG", lanes = 8, double = 0.25, units = 96, clock = 1500, maxUnits = 512, grouped = { rusticl = 16 },
    "ip_12%.5%d", "arc a%d", "arc pro a", "gpu flex", "dg2>", "0x56" },
  { name = "Xe-LP", lanes = 8, double = 0.25, units = 80, clock = 1400, maxUnits = 96, grouped = { rusticl = 16 },
    "ip_12%.10", "xe max", "dg1>", "0x490" },
  { name = "Xe-LPG", lanes = 8, double = 0.25, units = 64, clock = 1700, maxUnits = 128, grouped = { rusticl = 16 },
    "ip_12%.7%d", "arc graphics", "1[34]0t>", "mtl>", "arl>", "0x7d" },
  { name = "Xe-LP", lanes = 8, double = 0.25, units = 24, clock = 1100, maxUnits = 96, grouped = { rusticl = 16 },
    "ip_12%.", "xe>", "uhd graphics 7%d%d", "tgl>", "rkl>", "adl>", "rpl>", "0x9a", "0x4[6c]", "0xa7" },
  { name = "Gen7 to Gen11", lanes = 8, double = 2, units = 12, clock = 900, maxUnits = 96, grouped = { rusticl = 8 },
    integrated = true, "ip_[89]%.", "ip_11%.", "u?hd graphics", "iris>", "gen9>", "0x9b" },
  default = { name = "Intel GPU", guess = true, lanes = 8, double = 0.25, units = 12, clock = 900 },
}

gpus.Apple = {
  { name = "Apple silicon", lanes = 128, units = 8, clock = 1400, integrated = true, "apple m%d" },
  default = { name = "Apple GPU", guess = true, lanes = 64, units = 4, clock = 1000, integrated = true },
}

gpus.Arm = {
  { name = "Mali Midgard", lanes = 14, double = 4, units = 2, clock = 500, maxUnits = 16, integrated = true,
    "t[678]%d%d" },
  { name = "Mali Bifrost", lanes = 8, units = 1, clock = 600, maxUnits = 6, integrated = true, "g31>" },
  { name = "Mali Bifrost", lanes = 12, units = 3, clock = 700, maxUnits = 32, integrated = true, "g51>", "g7[12]>" },
  { name = "Mali Bifrost", lanes = 24, units = 2, clock = 700, maxUnits = 20, integrated = true, "g52>", "g76>" },
  { name = "Mali Valhall", lanes = 32, units = 2, clock = 700, maxUnits = 24, integrated = true,
    "g57>", "g68>", "g7[78]", "g[35]10>" },
  { name = "Mali Valhall", lanes = 64, units = 4, clock = 800, maxUnits = 16, integrated = true, "g[67]10>", "lodx>" },
  { name = "Mali G615 or later", lanes = 128, units = 2, clock = 800, maxUnits = 24, integrated = true,
    "g[67]15>", "g[679]2[05]>", "g1>" },
  default = { name = "Mali GPU", guess = true, lanes = 16, units = 2, clock = 600, integrated = true },
}

-- Mesa calls an Adreno "FD" and its number.
gpus.Qualcomm = {
  { name = "Adreno 300/400", lanes = 32, units = 2, clock = 400, maxUnits = 4, integrated = true, "adreno [34]%d%d" },
  { name = "Adreno 500", lanes = 64, units = 1, clock = 600, maxUnits = 4, integrated = true,
    "adreno 5%d%d", "fd5%d%d" },
  { name = "Adreno 600", lanes = 128, units = 1, clock = 700, maxUnits = 4, integrated = true,
    "adreno 6[012]%d", "fd6[012]%d", "adreno 70%d", "fd70%d" },
  { name = "Adreno 600/700", lanes = 256, units = 2, clock = 600, maxUnits = 8, integrated = true,
    "adreno [67]%d%d", "fd[67]%d%d", "x1>" },
  { name = "Adreno 800", lanes = 128, units = 4, clock = 900, maxUnits = 16, integrated = true, "adreno 8%d%d" },
  default = { name = "Adreno GPU", guess = true, lanes = 64, units = 2, clock = 500, integrated = true },
}

gpus.Imagination = {
  { name = "PowerVR", lanes = 16, units = 1, clock = 400, integrated = true, "[a-z]xe%-%d%-32", "ge8[123]00" },
  { name = "PowerVR", lanes = 128, units = 1, clock = 700, integrated = true, "[a-z]x[a-z]%-%d%-256" },
  { name = "PowerVR Rogue", lanes = 32, units = 1, clock = 500, integrated = true,
    "rogue", "g[emtx]?[6-9]%d%d%d", "[a-z]x[a-z]%-%d%-64" },
  default = { name = "PowerVR GPU", guess = true, lanes = 32, units = 1, clock = 500 },
}

-- Every driver shows a VideoCore as one unit, so the lanes are those of all its QPUs.
gpus.Broadcom = {
  { name = "VideoCore IV", lanes = 48, units = 1, clock = 250, maxUnits = 1, integrated = true, "videocore iv" },
  { name = "VideoCore VI", lanes = 32, units = 1, clock = 500, maxUnits = 1, integrated = true, "v3d 4" },
  { name = "VideoCore VII", lanes = 48, units = 1, clock = 800, maxUnits = 1, integrated = true, "v3d 7" },
  default = { name = "VideoCore GPU", guess = true, lanes = 32, units = 1, clock = 250, integrated = true },
}

gpus["Moore Threads"] = {
  { name = "MUSA", lanes = 128, units = 8, clock = 1200, "musa>", "mtt>" },
  default = { name = "Moore Threads GPU", guess = true, lanes = 64, units = 4, clock = 1000 },
}

-- Only the CPUs whose vector width misleads, or whose threads are not two to a core on x86 and one elsewhere.
-- Their patterns see a name without the word "PRO", which marks the same chip for businesses.
---@type clinfo.Architecture[]
local cpus = {
  { name = "AVX", lanes = 8, threads = 1, "i5%-[23]%d%d%d[kpst]?>", "n[123]%d%d>" },
  { name = "AVX", lanes = 8, threads = 2,
    "i[357]%-[23]%d%d%d[a-z]*>", "e[357]%-%d+[a-z]? v2", "e5%-%d+[a-z]? 0", "sandybridge", "ivybridge" },
  { name = "AVX2", lanes = 16, threads = 1,
    "i5%-[4-9]%d%d%d[cfkprst]*>", "i7%-9700", "i3%-[89]%d%d%d[fkt]*>", "ultra x?%d [23]%d%d[fhktvx]*>" },
  { name = "AVX-512", lanes = 32, threads = 2, "i[79]%-[79]%d%d%dx", "i9%-10%d%d%dx" },
  { name = "AVX2", lanes = 16, threads = 2, "i[3579]%-%d%d%d%d", "core ultra", "e[357]%-%d+[a-z]? v[3-6]" },
  { name = "Bulldozer", lanes = 8, threads = 2, "fx ?%-%d%d%d%d", "a%d+%-%d%d%d%d", "opteron processor 6[23]" },
  { name = "Zen", lanes = 8, threads = 1, "ryzen 3 [12][23]00", "ryzen 3 3200g" },
  { name = "Zen", lanes = 8, threads = 2,
    "znver1", "ryzen %d [12]%d%d%d", "ryzen %d 3%d%d%d[cghu]", "ryzen embedded [rv]1", "athlon .*vega",
    "threadripper [12]9", "epyc 7%d%d1" },
  { name = "Zen 5", lanes = 32, threads = 2, "ryzen %d 9%d%d%d", "threadripper 99", "epyc 9[0-9a-z][0-9a-z]5" },
  { name = "Zen 2 to 4", lanes = 16, threads = 2, "znver[234]", "ryzen", "epyc [4789][0-9a-z][0-9a-z][234]" },
  { name = "SSE", lanes = 4, threads = 1, "celeron", "core ?2", "athlon .*x[234]>", "phenom", "amd [ce]%d?%-%d+" },
  { name = "NEON", lanes = 16, threads = 1, "apple[ -]m%d", "neoverse%-v%d" },
  { name = "NEON", lanes = 8, threads = 1, "cortex%-a7[678]", "cortex%-a7%d%d", "neoverse" },
}

return {
  gpus = gpus,
  cpus = cpus,
  ---@type clinfo.Architecture
  unknown = { name = "device", guess = true, lanes = 16, units = 1, clock = 500 },
  -- The cards that have `proDouble`.
  professional = { "tesla", "titan", "quadro", "firepro", "instinct", "radeon pro" },
  -- For a report without a device's type. Mesa may name a GPU after the CPU that holds it, and a CPU's own name may
  -- boast of its graphics, so the order matters.
  types = {
    { name = "GPU", "radeonsi" },
    { name = "CPU", "cpu>", "pthread", "basic%-", "processor$", "core i%d", "core ultra", "xeon", "ryzen", "apu>" },
    { name = "GPU", "gpu>", "graphics>", "radeon", "geforce", "adreno" },
  },
}
