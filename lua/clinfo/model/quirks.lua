-- What no query reveals about particular drivers: mostly faults that would crash or hang the process.
--
-- A fault never restricts a driver on a guess. Where the module refuses a call because of one, it does so only up to
-- the last version in which the fault was seen. A workaround that refuses nothing stays until a version is known to be
-- mended. Earlier versions, and a version that cannot be read, count as affected.
local neutral = require "clinfo.base.neutral"

---@class clinfo.Quirks
---@field flushRunsCommands? boolean so a flush never returns while a command waits for a user event
---@field finishSkipsFlushed? boolean clFinish waits only for the commands that it flushes itself
---@field commandsRetainNothing? boolean so a command that waits for a user event dies with its kernel or buffers
---@field has32BitSizes? boolean a larger global size aborts
---@field has32BitOffsets? boolean a larger global offset gives wrong ids
---@field failsOnManyGroups? boolean a launch of 2^32 work-groups or more crashes, or runs the wrong ones
---@field takesAnyGroupSize? boolean it launches a group past the device's limit, and crashes on a huge one
---@field failsOnLongFills? boolean a fill that reaches 2^31 elements into a buffer hangs, stops short or faults
---@field abortsWithoutMemory? boolean it allocates a buffer at its first use, and cannot report a failure there
---@field needsAlignedHostMemory? boolean a kernel crashes on a USE_BUFFER buffer that is not aligned for its vectors
---@field copiesNoSubBuffers? boolean a rectangular or image copy crashes on one
---@field misplacesSubBuffersInImageCopies? boolean a copy from one to an image reads at the wrong offset
---@field misplacesRowLayers? boolean a map or a copy of a 1D image array takes the wrong layers
---@field movesNoBufferImages? boolean a transfer of a 1D buffer image crashes, or moves the wrong bytes
---@field retainsNoBufferImages? boolean it frees a 1D buffer image that a kernel in flight still uses
---@field needsAlignedHostPixels? boolean a kernel crashes on an image over USE_HOST_PTR memory with unaligned pixels
---@field overrunsPipes? boolean kernels use the room of one packet more than it allocates for a pipe
---@field largestPipe? integer bytes; past them the size that it allocates wraps around
---@field runsNoImagesOverSubBuffers? boolean it makes such an image, and fails every launch with it
---@field takesAnyImageFormat? boolean it makes an image in a format that it does not list, and kernels read zeros
---@field movesNoImagesOnSubDevices? boolean any transfer of one crashes there
---@field missesImagesBehindTypedefs? boolean it passes such an image as plain bytes
---@field missesSamplersBehindTypedefs? boolean it passes such a sampler as plain bytes
---@field findsLocalsByName? boolean a kernel gets only the `local` variables whose symbols start with its own
---@field cannotDefer? boolean a command that has to wait for another queue or a user event deadlocks
---@field keepsSharedArguments? boolean a parameter that has had a shared array takes no buffer or null afterwards
---@field stagesOnOneThread? boolean it moves ordinary memory no faster than one thread copies
---@field crashesOnStrayOptions? boolean its compiler takes a word that is no option for a file
---@field buildsBinariesOnce? boolean a second build of a program from a binary aborts
---@field isSingleThreaded? boolean its calls are not thread-safe, although its OpenCL version promises that
---@field doublesLocalMemory? boolean CL_KERNEL_LOCAL_MEM_SIZE counts a kernel's own arrays twice
---@field cutsLongLoops? boolean a work-item's loops end, silently, after 65,535 rounds in all
---@field abortsOn? table<string, string> the features on which the compiler aborts, and the names that use each
---@field trustsBinaries? "pocl"|"rusticl"|"clover" it crashes on one that lacks this layout
---@field racesOnFailure? boolean a command that fails as the one before it ends is ended twice, and crashes
---@field renamesKernels? boolean a kernel or a parameter named like a built-in function gets "_cl_" before its name
---@field longestKernelName? integer it names a file after the kernel, and aborts if that fails
---@field compilesForBinaries? boolean asking for a program's binaries and signatures compiles each of its kernels
---@field missesChangedHeaders? boolean its own cache goes by the source and the options alone
---@field failsWithoutParameters? boolean with -cl-kernel-arg-info, a kernel that has no parameters fails the build
---@field linksWithoutTypes? boolean a linked kernel's parameters are told only if the link too has -cl-kernel-arg-info
---@field linksByPosition? boolean a link aborts unless its devices are the first ones that each input was compiled for
---@field linksInVersion11? boolean it has clCompileProgram and clLinkProgram, although it claims OpenCL 1.1
---@field mixesSpirvVersions? boolean each source gets the lowest SPIR-V version that holds it, and a link refuses a mix
---@field headerFolder? string where it puts the headers of clCompileProgram, and looks last or only for "name.h"
---@field prefersHeaderFiles? boolean a file in an include folder hides the header of clCompileProgram with its name
---@field needsSource? boolean its reports quote a kernel's line only if the program came from source
---@field stampsInTicks? [integer, integer] its events count ticks of so many nanoseconds, as a fraction

---@class clinfo.QuirkyDriver
---@field name string
---@field platform string its platform's name
---@field inPlatformVersion? string finds its version in CL_PLATFORM_VERSION; without it, CL_DRIVER_VERSION is read

---@type table<string, clinfo.QuirkyDriver>
local DRIVERS = {
  pocl = { name = "PoCL", platform = "Portable Computing Language", inPlatformVersion = "[Pp]o[Cc][Ll] (%S+)" },
  clover = { name = "Clover", platform = "Clover", inPlatformVersion = "Mesa (%S+)" },
  oclgrind = { name = "Oclgrind", platform = "Oclgrind", inPlatformVersion = "Oclgrind (%S+)" },
  rusticl = { name = "rusticl", platform = "rusticl" },
  intel = { name = "Intel's CPU runtime", platform = "Intel(R) OpenCL" },
  nvidia = { name = "NVIDIA", platform = "NVIDIA CUDA" },
  apple = { name = "Apple", platform = "Apple" },
}

---@class clinfo.Fault
---@field [1] clinfo.QuirkyDriver
---@field [2] string a field of clinfo.Quirks
---@field value? table|string|integer the field's value, if that is not `true`
---@field devices? string how their names start, if only some have the fault
---@field type? string their type, if the name does not tell
---@field seen [string, string] the first and the last version in which it was seen
---@field mended? string the first version known to be without it
---@field refuses? boolean whether the module refuses calls because of it

local ATOMICS = "add sub xchg inc dec cmpxchg min max and or xor"
local IMAGES_AND_ATOMICS = {
  images = "image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image3d_t",
  atomics = ATOMICS:gsub("[a-z]+", "atomic_%0 atom_%0"),
}

---@type clinfo.Fault[]
local FAULTS = {
  { DRIVERS.pocl, "abortsWithoutMemory", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "buildsBinariesOnce", seen = { "3.1", "3.1" }, mended = "5.0", refuses = true },
  { DRIVERS.pocl, "cannotDefer", devices = "basic-", seen = { "3.1", "3.1" }, mended = "5.0", refuses = true },
  { DRIVERS.pocl, "compilesForBinaries", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "copiesNoSubBuffers", seen = { "3.1", "6.0" }, mended = "7.1" },
  { DRIVERS.pocl, "failsOnManyGroups", seen = { "3.1", "7.1" }, refuses = true },
  { DRIVERS.pocl, "linksByPosition", seen = { "3.1", "7.1" }, refuses = true },
  { DRIVERS.pocl, "linksWithoutTypes", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "longestKernelName", value = 252, seen = { "3.1", "3.1" }, mended = "7.1", refuses = true },
  { DRIVERS.pocl, "missesImagesBehindTypedefs", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "missesSamplersBehindTypedefs", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "retainsNoBufferImages", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "trustsBinaries", value = "pocl", seen = { "3.1", "7.1" }, refuses = true },
  { DRIVERS.pocl, "movesNoBufferImages", seen = { "3.1", "3.1" }, mended = "7.1" },
  { DRIVERS.pocl, "movesNoImagesOnSubDevices", seen = { "3.1", "7.1" }, refuses = true },
  { DRIVERS.pocl, "needsAlignedHostMemory", seen = { "3.1", "7.1" }, refuses = true },
  { DRIVERS.pocl, "racesOnFailure", seen = { "3.1", "7.1" } },
  { DRIVERS.pocl, "renamesKernels", seen = { "3.1", "7.1" } },

  { DRIVERS.rusticl, "trustsBinaries", value = "rusticl", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.rusticl, "compilesForBinaries", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "crashesOnStrayOptions", seen = { "22.3", "26.1" }, refuses = true },
  { DRIVERS.rusticl, "cutsLongLoops", devices = "llvmpipe", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "doublesLocalMemory", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "failsOnManyGroups", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.rusticl, "finishSkipsFlushed", seen = { "22.3", "22.3" }, mended = "25.0" },
  { DRIVERS.rusticl, "has32BitSizes", seen = { "22.3", "22.3" }, mended = "25.0", refuses = true },
  { DRIVERS.rusticl, "headerFolder", value = "/tmp/openclon12", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "misplacesRowLayers", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.rusticl, "misplacesSubBuffersInImageCopies", seen = { "22.3", "26.1" } },
  { DRIVERS.rusticl, "missesChangedHeaders", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "mixesSpirvVersions", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "movesNoBufferImages", seen = { "22.3", "22.3" } },
  { DRIVERS.rusticl, "runsNoImagesOverSubBuffers", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.rusticl, "takesAnyGroupSize", seen = { "22.3", "22.3" }, refuses = true },

  {
    DRIVERS.clover, "abortsOn", value = IMAGES_AND_ATOMICS, devices = "llvmpipe",
    seen = { "22.3", "22.3" }, refuses = true,
  },
  {
    DRIVERS.clover, "trustsBinaries", value = "clover", devices = "llvmpipe",
    seen = { "22.3", "22.3" }, refuses = true,
  },
  { DRIVERS.clover, "commandsRetainNothing", seen = { "22.3", "22.3" } },
  { DRIVERS.clover, "crashesOnStrayOptions", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.clover, "failsOnManyGroups", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.clover, "has32BitOffsets", seen = { "22.3", "22.3" }, refuses = true },
  { DRIVERS.clover, "headerFolder", value = "/tmp/clover", seen = { "22.3", "22.3" } },
  { DRIVERS.clover, "linksInVersion11", seen = { "22.3", "22.3" } },

  { DRIVERS.oclgrind, "crashesOnStrayOptions", seen = { "21.10", "21.10" }, refuses = true },
  { DRIVERS.oclgrind, "failsOnManyGroups", seen = { "21.10", "21.10" }, refuses = true },
  { DRIVERS.oclgrind, "findsLocalsByName", seen = { "21.10", "21.10" } },
  { DRIVERS.oclgrind, "flushRunsCommands", seen = { "21.10", "21.10" } },
  { DRIVERS.oclgrind, "headerFolder", value = "/remapped", seen = { "21.10", "21.10" } },
  { DRIVERS.oclgrind, "isSingleThreaded", seen = { "21.10", "21.10" } },
  { DRIVERS.oclgrind, "missesSamplersBehindTypedefs", seen = { "21.10", "21.10" } },
  { DRIVERS.oclgrind, "needsSource", seen = { "21.10", "21.10" } },
  { DRIVERS.oclgrind, "takesAnyImageFormat", seen = { "21.10", "21.10" }, refuses = true },

  { DRIVERS.intel, "largestPipe", value = 0xFFFFFF7F, type = "CPU", seen = { "2026.22", "2026.22" }, refuses = true },
  { DRIVERS.intel, "needsAlignedHostPixels", type = "CPU", seen = { "2026.22", "2026.22" }, refuses = true },
  { DRIVERS.intel, "overrunsPipes", type = "CPU", seen = { "2026.22", "2026.22" } },

  { DRIVERS.nvidia, "failsOnLongFills", seen = { "580.178", "580.178" } },
  { DRIVERS.nvidia, "failsWithoutParameters", seen = { "580.178", "580.178" } },
  { DRIVERS.nvidia, "keepsSharedArguments", seen = { "580.178", "580.178" } },
  { DRIVERS.nvidia, "prefersHeaderFiles", seen = { "580.178", "580.178" }, refuses = true },
  { DRIVERS.nvidia, "stagesOnOneThread", seen = { "580.178", "580.178" } },

  -- Under Rosetta a CPU device has the same name, and nothing is known of its clock.
  { DRIVERS.apple, "stampsInTicks", value = { 125, 3 }, devices = "Apple M", type = "GPU", seen = { "1.2", "1.2" } },
}

---One number that orders versions by their first two parts.
---@param text string?
---@return integer? ordinal `nil` if the text starts with no version
local function ordinal(text)
  local major, minor = (text or ""):match "^(%d%d?%d?%d?)%.(%d%d?%d?)%f[%D]"
  return major and neutral.tonumber(major) * 1000 + neutral.tonumber(minor) --[[@as integer?]]
end

---@param driver clinfo.QuirkyDriver
---@param device clinfo.Device
---@return integer?
local function versionOf(driver, device)
  if not driver.inPlatformVersion then
    return ordinal(device.driverVersion)
  end
  local version = device.platform.version
  return ordinal(version and version:getFullVersion():match(driver.inPlatformVersion))
end

---@param fault clinfo.Fault
---@param device clinfo.Device one of the fault's driver
---@return boolean
local function affects(fault, device)
  if fault.devices and (device.name or ""):sub(1, #fault.devices) ~= fault.devices then
    return false
  elseif fault.type and device.type ~= fault.type then
    return false
  end
  local version = versionOf(fault[1], device)
  if not version then
    return true
  elseif fault.refuses then
    return version <= ordinal(fault.seen[2])
  end
  return not fault.mended or version < ordinal(fault.mended)
end

---@type table<clinfo.Device, clinfo.Quirks>
local known = setmetatable({}, { __mode = "k" })

---@param device clinfo.Device
---@return clinfo.Quirks
return function(device)
  if known[device] then
    return known[device]
  end
  local platform, quirks = device.platform.name, {}
  for _, fault in ipairs(FAULTS) do
    if fault[1].platform == platform and affects(fault, device) then
      quirks[fault[2]] = fault.value or true
    end
  end
  known[device] = quirks
  return quirks
end
