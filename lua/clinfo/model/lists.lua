-- Lists of platforms and devices: filtering them, and JOCL's two rules for picking from them.

local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"

local lists = {}

---A new list of the objects that pass every filter. It prints one object a line.
---@generic T
---@param objects T[]
---@param ... clinfo.FilterLike
---@return T[]
function lists.filter(objects, ...)
  local accepts = select("#", ...) > 0 and require("clinfo.choose.selector").compile(...)
  local list = {}
  for _, candidate in ipairs(objects) do
    if not accepts or accepts(candidate) then
      list[#list + 1] = candidate
    end
  end
  return printing.mark(list)
end

---The best of the objects that pass the filters; of equals, the earliest.
---@generic T
---@param objects T[]
---@param kind string
---@param beats fun(a: T, b: T): boolean
---@param ... clinfo.FilterLike
---@return T?
---@return string? message
local function best(objects, kind, beats, ...)
  local winner
  for _, candidate in ipairs(lists.filter(objects, ...)) do
    if not winner or beats(candidate, winner) then
      winner = candidate
    end
  end
  if winner then
    return winner
  elseif #objects == 0 then
    return nil, "there is no OpenCL " .. kind
  end
  return nil, ("no %s passes the filters (%d tried)"):format(kind, #objects)
end

---A float, because two absurd 32-bit answers overflow an integer.
---@param device clinfo.Device
---@return number
local function unitsTimesClock(device)
  return 1.0 * (device.maxComputeUnits or 0) * (device.maxClockFrequency or 0)
end

---The device with the largest compute units × MHz.
---@param devices clinfo.Device[]
---@param ... clinfo.FilterLike
---@return clinfo.Device?
---@return string? message
function lists.maxFlopsDevice(devices, ...)
  return best(devices, "device", function(a, b)
    return unitsTimesClock(a) > unitsTimesClock(b)
  end, ...)
end

---The platform of the highest version among those that have a device, or among all if none has.
---@param platforms clinfo.Platform[]
---@param ... clinfo.FilterLike
---@return clinfo.Platform?
---@return string? message
function lists.defaultPlatform(platforms, ...)
  return best(platforms, "platform", function(a, b)
    local hasDevice = #a:listCLDevices() > 0
    if hasDevice ~= (#b:listCLDevices() > 0) then
      return hasDevice
    end
    return a.version ~= nil and a.version > (b.version or "0.0")
  end, ...)
end

---One line for an object: its heading, then in brackets the details that it has.
---@param heading string
---@param ... any
---@return string
function lists.line(heading, ...)
  local details = {}
  for index = 1, select("#", ...) do
    local detail = select(index, ...)
    details[#details + 1] = detail and tostring(detail) or nil
  end
  local line = #details > 0 and ("%s (%s)"):format(heading, table.concat(details, ", ")) or heading
  return printable(line)
end

return lists
