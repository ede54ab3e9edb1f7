-- Machines: a set of platforms, live or recorded, with the functions that list and choose.

local class = require "clinfo.base.class"
local errors = require "clinfo.errors"
local lists = require "clinfo.model.lists"
local printing = require "clinfo.base.printing"
local recorded = require "clinfo.model.recorded"

---A whole machine as the driver's answers by `CL_` name. A platform also has `devices`, and may have `offline`
---(more devices) and `deviceError`. A failed query's answer is `{error = code}`.
---@class clinfo.Description
---@field platforms table[]
---@field loader? table
---@field nullPlatform? table the NULL platform, as one more platform
---@field nullBehavior? table what calls do when given no platform

---The platforms and devices of a snapshot or a saved report.
---@class clinfo.Machine
---@field platforms clinfo.Platform[]
---@field description? clinfo.Description of a machine that is not live
---@field gaps clinfo.Gap[] what its saved report lacks
---@field live? boolean whether it is this process's machine
---@field reason? string why a live machine has no platform
---@field lacksDrivers? boolean the loader works and finds no driver; `reason` then names the doctor
local Machine = {}

local metatable = { __name = "clinfo.Machine" }

---@param self any
---@return clinfo.Machine
local function checked(self)
  if getmetatable(self) ~= metatable then
    errors.raise("expected a machine, got %s (a method is called with ':')", type(self))
  end
  return self
end

---A choice may be wrong if the report lacks something.
---@param self any
---@return clinfo.Machine
local function warned(self)
  if not checked(self).live then
    require("clinfo.model.doubts").warn(self)
  end
  return self
end

---The platforms that pass every filter, in the loader's order.
---@param ... clinfo.FilterLike
---@return clinfo.Platform[]
function Machine:listCLPlatforms(...)
  return lists.filter(checked(self).platforms, ...)
end

---The platform of the highest version, the first on a tie; one with no device loses to any that has one.
---@param ... clinfo.FilterLike
---@return clinfo.Platform?
---@return string? message
function Machine:getDefault(...)
  return lists.defaultPlatform(warned(self).platforms, ...)
end

---The devices of every platform that pass every filter.
---@param ... clinfo.FilterLike
---@return clinfo.Device[]
function Machine:listCLDevices(...)
  local all = {}
  for _, platform in ipairs(checked(self).platforms) do
    local devices = platform:listCLDevices()
    table.move(devices, 1, #devices, #all + 1, all)
  end
  return lists.filter(all, ...)
end

---JOCL's rule: the largest compute units × MHz, the first on a tie. `select` chooses better.
---@param ... clinfo.FilterLike
---@return clinfo.Device?
---@return string? message
function Machine:getMaxFlopsDevice(...)
  return lists.maxFlopsDevice(warned(self):listCLDevices(), ...)
end

---The best device that passes every filter, or nil and why each was turned down.
---@param ... clinfo.AnyFilter
---@return clinfo.Device?
---@return string? message
function Machine:select(...)
  return require("clinfo.choose.rank").select(warned(self), ...)
end

---The devices that pass every filter, best first.
---@param ... clinfo.AnyFilter
---@return clinfo.Ranking
function Machine:rank(...)
  return require("clinfo.choose.rank").rank(warned(self), ...)
end

---Writes the machine to a file as clinfo's JSON.
---@param path string
function Machine:save(path)
  return require("clinfo.reports.write.save").toFile(checked(self), path)
end

metatable.__index = errors.onlyFields("machine", "platforms description gaps live reason lacksDrivers", Machine)
class.methodsOf.machine = Machine

function metatable:__tostring()
  local lines = {}
  for _, platform in ipairs(self.platforms) do
    lines[#lines + 1] = tostring(platform)
    for _, device in ipairs(platform:listCLDevices()) do
      lines[#lines + 1] = "  " .. tostring(device)
    end
  end
  for _, gap in ipairs(self.gaps) do
    lines[#lines + 1] = ("(%s)"):format(gap.message)
  end
  return #lines > 0 and table.concat(lines, "\n") or "a machine with no OpenCL platform"
end

local machine = {}

---@param fields table those of a clinfo.Machine
---@return clinfo.Machine
function machine.new(fields)
  printing.mark(fields.platforms)
  fields.gaps = printing.mark(fields.description and fields.description.gaps or {})
  return setmetatable(fields, metatable) --[[@as clinfo.Machine]]
end

---@param value any
---@return boolean
function machine.is(value)
  return getmetatable(value) == metatable
end

---@param description clinfo.Description
---@return clinfo.Machine
function machine.fromDescription(description)
  return machine.new { platforms = recorded.platforms(description), description = description }
end

return machine
