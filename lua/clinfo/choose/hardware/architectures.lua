-- The table of architectures: how wide a compute unit is, and how drivers name it. docs/choosing.md gives the sources.

---The list part holds patterns for names.lua; the first row that matches wins. Besides names they see
---"sm_8.6" (NVIDIA's compute capability), "ip_12.55" (Intel's IP version) and "gfxip_10.1" (AMD's graphics IP).
---@class clinfo.Architecture: string[]
---@field name string
---@field lanes number single-precision multiply-adds that a compute unit (of a CPU: a core) starts each cycle
---@field double number? the same in double precision, if the device has it; a CPU's is half of `lanes`
---@field proDouble number? `double` on the professional cards, where those are faster
---@field paired boolean? half of `lanes` work only where the compiler can pair two instructions
---@field units integer? a cautious unit count, for a driver that gives none
---@field clock integer? a cautious clock in MHz, likewise
---@field maxUnits integer? a count above this is not believed
---@field grouped table<string, integer>? by driver: how many units it counts as one
---@field integrated boolean? always part of the processor, whatever the driver says of its memory
---@field threads integer? hardware threads in a CPU core
---@field guess boolean? stands for hardware that the table does not know

local WORK_GROUP_PROCESSORS = { AMD = 2 }

---@type table<string, clinfo.Architecture[]>
local gpus = {}

gpus.NVIDIA = {
  { name = "Tesla", lanes = 8, double = 1, units = 2, clock = 1100,
    "sm_1%.", "nv[589a]%x>", "geforce [89]%d%d%d", "geforce g?t?[sx]? ?[123]%d%dm?>" },
  { name = "Fermi", lanes = 32, double = 4, proDouble = 16, units = 8, clock = 1100,
    "sm_2%.0", "nvc[08]>", "gtx [45][789]0>", "gtx 465", "quadro [456]000>" },
  { name = "Fermi", lanes = 48, double = 4, units = 1, clock = 1200, "sm_2%.", "nv[cd]%x>", "gt[sx]? [45]%d%dm?>" },
  { name = "Pascal GP100", lanes = 64, double = 32, units = 56, clock = 1200, "sm_6%.0", "nv130", "g?p100>" },
  { name = "Pascal", lanes = 128, double = 4, units = 3, clock = 1300,
    "sm_6%.", "nv13%x", "gtx? 10%d%d", "mx[123][35]0", "quadro p", "tesla p", "titan xp", "titan x %(pascal" },
  { name = "Maxwell", lanes = 128, double = 4, units = 3, clock = 900,
    "sm_5%.", "nv1[12]%x", "gtx 745", "gtx 750", "gtx 8[56]0", "gtx 9%d%d", "[89][34]%dmx?>", "quadro m", "tesla m",
    "titan x", "quadro k620", "quadro k[12]200" },
  { name = "Kepler GK110", lanes = 192, double = 8, proDouble = 64, units = 1, clock = 700,
    "sm_3%.[57]", "nvf%x>", "tesla k[248]0", "gtx titan" },
  { name = "Kepler", lanes = 192, double = 8, units = 1, clock = 700,
    "sm_3%.", "nve%x>", "nv10%x", "gtx? [678]%d%d", "quadro k", "tesla k" },
  { name = "Volta", lanes = 64, double = 32, units = 80, clock = 1200, "sm_7%.0", "nv140", "g?v100", "titan v" },
  { name = "Turing", lanes = 64, double = 2, units = 14, clock = 1200,
    "sm_7%.", "nv16%x", "gtx 16", "rtx 20[678]0", "quadro rtx", "titan rtx", "t%d+g?>", "mx[45]50" },
  { name = "Ampere GA100", lanes = 64, double = 32, units = 56, clock = 1200, "sm_8%.0", "nv170", "a[18]00>", "a30>" },
  { name = "Ada", lanes = 128, double = 2, units = 20, clock = 1600,
    "sm_8%.9", "nv19%x", "rtx 40[5-9]0", "ada>", "l[24]0?s?>" },
  { name = "Ampere", lanes = 128, double = 2, units = 16, clock = 1300,
    "sm_8%.", "nv17%x", "rtx 30[5-9]0", "rtx 2050", "a%d+g?>", "orin" },
  { name = "Hopper", lanes = 128, double = 64, units = 114, clock = 1600, "sm_9%.", "nv180", "g?h[128]00>" },
  { name = "Blackwell GB100", lanes = 128, double = 64, units = 148, clock = 1600, "sm_10%.[01]", "g?b[12]00>" },
  { name = "Blackwell", lanes = 128, double = 2, units = 20, clock = 1600,
    "sm_1[012]%.", "nv1b%x", "rtx 50[5-9]0", "rtx pro", "gb10>" },
  { name = "NVIDIA GPU", guess = true, lanes = 128, double = 2, units = 16, clock = 1300, "sm_%d", "rtx>" },
  default = { name = "NVIDIA GPU", guess = true, lanes = 64, double = 2, units = 4, clock = 900 },
}

gpus.AMD = {
  { name = "TeraScale 2", lanes = 40, units = 2, clock = 300, "cedar", "rv710" },
  { name = "TeraScale 2", lanes = 40, units = 2, clock = 300, integrated = true, "loveland", "wrestler", "palm>" },
  { name = "TeraScale 2", lanes = 80, units = 2, clock = 400, integrated = true, "beavercreek", "winterpark", "sumo" },
  { name = "TeraScale 3", lanes = 64, double = 16, units = 4, clock = 600, "cayman", "hd 69[579]0>" },
  { name = "TeraScale 3", lanes = 64, double = 4, units = 2, clock = 500, integrated = true,
    "devastator", "scrapper", "aruba" },
  { name = "TeraScale", lanes = 80, double = 16, units = 2, clock = 500,
    "cypress", "hemlock", "juniper", "redwood", "barts", "turks", "caicos",
    "rv7%d0", "hd [456]%d%d%d", "gfxip_[45]%." },
  { name = "CDNA", lanes = 64, double = 32, units = 120, clock = 1200, "gfx908", "arcturus", "mi100" },
  { name = "CDNA 2", lanes = 64, double = 64, units = 104, clock = 1500, "gfx90a", "aldebaran", "mi2[015]0" },
  { name = "CDNA 3/4", lanes = 128, double = 64, units = 228, clock = 1800, "gfx9[45]%d", "mi3%d%d" },
  { name = "RDNA 2", lanes = 64, double = 4, units = 2, clock = 1500, grouped = WORK_GROUP_PROCESSORS,
    integrated = true, "gfx103[3567]", "vangogh", "rembrandt", "yellow_carp", "raphael", "radeon 6[168]0m" },
  { name = "RDNA 3", lanes = 128, double = 2, units = 4, clock = 2000, grouped = WORK_GROUP_PROCESSORS,
    paired = true, integrated = true, "gfx1103", "gfx115", "phoenix", "strix",
    "radeon [78]%d0m", "radeon 80%d0s" },
  { name = "RDNA 1/2", lanes = 64, double = 4, units = 16, clock = 1500, grouped = WORK_GROUP_PROCESSORS,
    "gfx10%d%d", "gfxip_10%.", "navi ?[12]%d", "sienna", "navy_flounder", "dimgrey", "beige_goby",
    "rx [56]%d%d%d", "pro w?[56]%d%d%d" },
  { name = "RDNA 3", lanes = 128, double = 2, units = 28, clock = 2000, grouped = WORK_GROUP_PROCESSORS,
    paired = true, "gfx11%d%d", "gfxip_11%.", "navi ?3%d", "rx 7%d%d%d", "radeon pro w7%d%d%d" },
  { name = "RDNA 4", lanes = 128, double = 2, units = 28, clock = 2400, grouped = WORK_GROUP_PROCESSORS,
    paired = true, "gfx12%d%d", "gfxip_12%.", "navi ?4%d", "rx 9%d%d%d", "pro r9%d%d%d" },
  { name = "AMD GPU", guess = true, lanes = 128, double = 2, units = 4, clock = 2000, grouped = WORK_GROUP_PROCESSORS,
    paired = true, "gfx1[3-9]%d%d", "gfxip_1[3-9]%." },
  { name = "GCN Tahiti", lanes = 64, double = 16, units = 24, clock = 800, "tahiti", "gfx600", "hd 79", "d[57]00>" },
  { name = "GCN Hawaii", lanes = 64, double = 8, proDouble = 32, units = 40, clock = 800, "hawaii", "gfx70[12]" },
  { name = "GCN Vega 20", lanes = 64, double = 16, proDouble = 32, units = 60, clock = 1400,
    "gfx906", "vega20", "vii>", "vega ii", "mi[56]0" },
  { name = "GCN", lanes = 64, double = 4, units = 2, clock = 600, integrated = true,
    "spectre", "spooky", "kalindi", "kaveri", "kabini", "mullins", "carrizo", "stoney",
    "gfx70[03]", "gfx801", "gfx810" },
  -- Some versions of ROCm give these 26 units.
  { name = "GCN", lanes = 64, double = 4, units = 5, clock = 1000, maxUnits = 11, integrated = true,
    "raven", "picasso", "renoir", "gfx90[29c]", "vega %d+ graphics", "vega %d>" },
  { name = "GCN", lanes = 64, double = 4, units = 6, clock = 800,
    "gfx[6-9]%d%x>", "gfxip_[6-9]%.", "cape ?verde", "verde", "pitcairn", "oland", "hainan", "bonaire", "iceland",
    "tonga", "fiji", "ellesmere", "baffin", "polaris", "vega", "r[579]>", "rx [45]%d%d", "pro [45]%d%d", "pro wx",
    "hd [78]%d%d%d", "d300>" },
  default = { name = "AMD GPU", guess = true, lanes = 64, double = 2, units = 2, clock = 800 },
}

-- Intel's own drivers count execution units; Mesa counts the subslices or Xe cores that hold them.
gpus.Intel = {
  { name = "Xeon Phi", lanes = 4, double = 2, units = 224, clock = 1000, "many integrated core" },
  { name = "Xe-HPC", lanes = 16, double = 16, units = 448, clock = 1500, "ip_12%.6%d", "gpu max", "0x0bd" },
  { name = "Xe2/Xe3", lanes = 16, double = 1, units = 32, clock = 1800, grouped = { rusticl = 8 },
    "ip_[2-9]%d%.", "arc b%d", "arc pro b", "1[34]0v>", "bmg>", "lnl>", "ptl>", "0xe2", "0x64[a-f]", "0xb0" },
  { name = "Xe-HPG", lanes = 8, double = 0.25, units = 96, clock = 1500, grouped = { rusticl = 16 },
    "ip_12%.5%d", "arc a%d", "arc pro a", "gpu flex", "dg2>", "0x56" },
  { name = "Xe-LP", lanes = 8, double = 0.25, units = 80, clock = 1400, grouped = { rusticl = 16 },
    "ip_12%.10", "xe max", "dg1>", "0x490" },
  { name = "Xe-LPG", lanes = 8, double = 0.25, units = 64, clock = 1700, grouped = { rusticl = 16 },
    "ip_12%.7%d", "arc graphics", "1[34]0t>", "mtl>", "arl>", "0x7d" },
  { name = "Xe-LP", lanes = 8, double = 0.25, units = 24, clock = 1100, grouped = { rusticl = 16 },
    "ip_12%.", "xe>", "gen12", "uhd graphics 7%d%d", "tgl>", "rkl>", "adl>", "rpl>", "0x9a", "0x4[6c]", "0xa7" },
  { name = "Gen7 to Gen11", lanes = 8, double = 2, units = 12, clock = 900, grouped = { rusticl = 8 }, maxUnits = 96,
    integrated = true, "ip_[89]%.", "ip_11%.", "u?hd graphics", "iris>", "gen[789]>", "gen11" },
  default = { name = "Intel GPU", guess = true, lanes = 8, double = 0.25, units = 12, clock = 900 },
}

gpus.Apple = {
  { name = "Apple silicon", lanes = 128, units = 7, clock = 1000, integrated = true, "apple m%d" },
  default = { name = "Apple GPU", guess = true, lanes = 64, units = 4, clock = 1000, integrated = true },
}

gpus.Arm = {
  { name = "Mali Midgard", lanes = 14, double = 4, units = 2, clock = 500, integrated = true, "t[678]%d%d" },
  { name = "Mali-G31", lanes = 8, units = 1, clock = 600, integrated = true, "g31>" },
  { name = "Mali Bifrost", lanes = 12, units = 3, clock = 700, integrated = true, "g51>", "g7[12]>" },
  { name = "Mali Bifrost", lanes = 24, units = 2, clock = 700, integrated = true, "g52>", "g76>" },
  { name = "Mali Valhall", lanes = 32, units = 2, clock = 700, integrated = true,
    "g57>", "g68>", "g7[78]", "g[35]10>" },
  { name = "Mali Valhall", lanes = 64, units = 4, clock = 800, integrated = true, "g[67]10>", "[lt]odx>" },
  { name = "Mali G615 or later", lanes = 128, units = 2, clock = 800, integrated = true,
    "g[679]15>", "g[679]2[05]>", "g1>" },
  default = { name = "Mali GPU", guess = true, lanes = 16, units = 2, clock = 600, integrated = true },
}

gpus.Qualcomm = {
  { name = "Adreno 300/400", lanes = 32, units = 2, clock = 400, integrated = true, "adreno [34]%d%d", "fd[34]%d%d" },
  { name = "Adreno 500", lanes = 64, units = 1, clock = 600, integrated = true, "adreno 5%d%d", "fd5%d%d" },
  { name = "Adreno 600", lanes = 128, units = 1, clock = 700, integrated = true,
    "adreno 6[012]%d", "fd6[012]%d", "adreno 70%d", "fd70%d" },
  { name = "Adreno 600/700", lanes = 256, units = 2, clock = 600, integrated = true,
    "adreno [67]%d%d", "fd[67]%d%d", "x1>" },
  { name = "Adreno 800", lanes = 128, units = 4, clock = 900, integrated = true, "adreno 8%d%d", "fd8%d%d" },
  default = { name = "Adreno GPU", guess = true, lanes = 64, units = 2, clock = 500, integrated = true },
}

gpus.Imagination = {
  { name = "PowerVR", lanes = 16, units = 1, clock = 400, integrated = true, "%axe%-%d%-32", "ge8[123]00" },
  { name = "PowerVR", lanes = 128, units = 1, clock = 700, integrated = true, "%ax%a%-%d%-256" },
  { name = "PowerVR Rogue", lanes = 32, units = 1, clock = 500, integrated = true,
    "rogue", "g[emtx]?[6-9]%d%d%d", "%ax%a%-%d%-64" },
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
---@type clinfo.Architecture[]
local cpus = {
  { name = "AVX", lanes = 8, threads = 1, "i5%-[23]%d%d%d[kpst]?>", "n[123]%d%d>" },
  { name = "AVX", lanes = 8, threads = 2,
    "i[357]%-[23]%d%d%d%a*>", "e[357]%-%d+%a? v2", "e5%-%d+%a? 0", "sandybridge", "ivybridge" },
  { name = "AVX2", lanes = 16, threads = 1,
    "i5%-[4-9]%d%d%d[cfkprst]*>", "i7%-9700", "i3%-[89]%d%d%d[fkt]*>", "ultra x?%d [23]%d%d[fhktvx]*>" },
  { name = "AVX-512", lanes = 32, threads = 2, "i[79]%-[79]%d%d%dx", "i9%-10%d%d%dx" },
  { name = "AVX2", lanes = 16, threads = 2, "i[3579]%-%d%d%d%d", "core ultra", "e[357]%-%d+%a? v[3-6]" },
  { name = "Bulldozer", lanes = 8, threads = 2, "fx ?%-%d%d%d%d", "a%d+%-%d%d%d%d", "opteron processor 6[23]" },
  { name = "Zen", lanes = 8, threads = 2,
    "znver1", "ryzen %d [12]%d%d%d", "ryzen %d 3%d%d%d[ghu]", "threadripper [12]9", "epyc 7%d%d1" },
  { name = "Zen 5", lanes = 32, threads = 2, "ryzen %d 9%d%d%d", "threadripper p?r?o? ?99", "epyc 9%d%d5" },
  { name = "Zen 2 to 4", lanes = 16, threads = 2, "znver[234]", "ryzen", "epyc [4789]%w%w[234]" },
  { name = "SSE", lanes = 4, threads = 1, "celeron", "core ?2", "athlon .*x[234]>", "phenom", "amd [ce]%d?%-%d+" },
  { name = "NEON", lanes = 16, threads = 1, "apple[ -]m%d", "neoverse%-v%d" },
  { name = "NEON", lanes = 8, threads = 1, "cortex%-a7[678]", "cortex%-a7%d%d", "neoverse" },
}

return {
  gpus = gpus,
  cpus = cpus,
  ---@type clinfo.Architecture
  unknown = { name = "device", guess = true, lanes = 16, units = 1, clock = 500 },
}
