-- A CPU's cores and its clock, neither of which OpenCL tells reliably.
local core = require "clinfo.core"
local drivers = require "clinfo.choose.hardware.drivers"
local live = require "clinfo.model.live"
local names = require "clinfo.choose.hardware.names"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"

local processors = {}

-- For a CPU of which nothing tells.
local TYPICAL_CLOCK = 2000

---@param device clinfo.Device
---@return integer?
function processors.namedCores(device)
  return neutral.tonumber(names.plain(device.name):match "%f[%d]([1-9]%d?%d?)%-cores?%f[^0-9a-z]") --[[@as integer?]]
end

---The cores that so many threads run on, if the CPU is this machine's.
---@param device clinfo.Device
---@param threads integer
---@return number? cores
---@return string? note
local function coresOfHost(device, threads)
  if object.source(device).recorded or drivers.isRemote(device) then
    return nil
  end
  local hostThreads, usable, unshared = core.hostCores()
  if not hostThreads or threads > hostThreads then
    return nil
  end
  -- Beside cores with two threads, those with one are efficiency cores, whose vector units are half as wide.
  local cores = math.min(threads, usable)
  local small = cores - (usable - unshared)
  if small > 0 then
    return cores - small / 2, ("%d of its %d cores are efficiency cores, which count as half"):format(small, cores)
  end
  return cores
end

---Where the system cannot be asked, a CPU's compute units are its hardware threads, unless its name or an odd count
---shows them to be cores.
---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@param threads integer the driver's compute units
---@return number cores
---@return string? note
function processors.cores(device, architecture, threads)
  local cores, note = coresOfHost(device, threads)
  if cores then
    return cores, note
  end
  local areCores = processors.namedCores(device) == threads or threads % architecture.threads ~= 0
  return areCores and threads or threads // architecture.threads
end

---@type table<clinfo.Platform, table<integer, integer>>
local clocksByPlatform = setmetatable({}, { __mode = "k" })

---The highest clock of a platform's CPUs for each count of units, which tells a remote CPU from the host's. A software
---renderer makes its clock up.
---@param platform clinfo.Platform
---@return table<integer, integer>
local function clocksOf(platform)
  if not clocksByPlatform[platform] then
    local clocks = {}
    for _, device in ipairs(platform:listCLDevices()) do
      local units, clock = device.maxComputeUnits, device.type == "CPU" and drivers.clock(device)
      if units and clock and not drivers.imitation(device) then
        clocks[units] = math.max(clocks[units] or 0, clock)
      end
    end
    clocksByPlatform[platform] = clocks
  end
  return clocksByPlatform[platform]
end

---One clock for a CPU under all its drivers, which give its base clock, its boost clock, that of the moment or 0 MHz.
---@param device clinfo.Device
---@return integer clock
---@return string source
function processors.clock(device)
  local whole, hundredths = names.plain(device.name):match "@ ([1-6])%.(%d%d) ?ghz"
  if whole then
    return neutral.tonumber(whole .. hundredths .. "0") --[[@as integer]], "the one in its name"
  end
  local source = object.source(device.platform) --[[@as clinfo.RecordedSource]]
  local platforms = source.peers or live.machine().platforms
  local highest = drivers.clock(device) or 0
  for _, platform in ipairs(platforms) do
    highest = math.max(highest, clocksOf(platform)[device.maxComputeUnits] or 0)
  end
  if highest > 0 then
    return highest, "another driver's"
  end
  return TYPICAL_CLOCK, "a typical one"
end

return processors
