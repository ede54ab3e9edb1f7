-- What the loader shows, with all the drivers or with one alone.
local child = require "clinfo.icd.isolate.child"
local core = require "clinfo.core"
local live = require "clinfo.model.live"
local startup = require "clinfo.icd.isolate.startup"

local censuses = {}

local MODULE = "clinfo.doctor.census"

---@class clinfo.Census
---@field platforms string[] their names
---@field hasDevice boolean
---@field hasGpu boolean
---@field hasLoader boolean
---@field reason? string why there is no platform

---A registered driver, with what became of it in a child process of its own.
---@class clinfo.SurveyedDriver: clinfo.Registration
---@field path? string the library's real file, if it loads
---@field linkerReason? string if it does not
---@field census? clinfo.Census with this driver alone; nil if OpenCL has already started in this process

---@param machine clinfo.Machine
---@return clinfo.Census
function censuses.take(machine)
  local census = { platforms = {}, hasDevice = false, hasGpu = false, reason = machine.reason }
  census.hasLoader = core.isLibraryLoaded(core.loaderName)
  for position, platform in ipairs(machine.platforms) do
    census.platforms[position] = platform.name or ""
  end
  for _, device in ipairs(machine:listCLDevices()) do
    census.hasDevice, census.hasGpu = true, census.hasGpu or device.type == "GPU"
  end
  return census
end

---The job that examines the only driver that the loader is shown.
---@param library string
---@param canStart boolean false if the parent has started OpenCL, which a forked child cannot use
---@return { path: string?, linkerReason: string?, census: clinfo.Census? }
function censuses.examineAlone(library, canStart)
  local path, reason = core.loadLibrary(library)
  local file = path and core.examineFile(path)
  local census = path and canStart and censuses.take(live.machine()) or nil
  return { path = file and file.realPath or path, linkerReason = reason, census = census }
end

---Adds to a driver what becomes of it in a process of its own; nothing if it crashes or hangs there.
---@param driver clinfo.SurveyedDriver
---@param timeout number
---@return clinfo.SurveyedDriver
function censuses.tryAlone(driver, timeout)
  local job = { module = MODULE, name = "examineAlone", arguments = { driver.library, not startup.isTooLate() } }
  local outcome = child.run(job, { drivers = { driver }, timeout = timeout, isQuiet = true })
  for key, value in pairs(outcome.returned and outcome.value or {}) do
    driver[key] = value
  end
  return driver
end

return censuses
