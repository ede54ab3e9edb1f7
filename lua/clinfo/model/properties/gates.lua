-- Gates: whether a query is valid for a platform or device.
--
-- A gate is alternatives joined by "|", each made of terms joined by "&". A term is an OpenCL version (that one or
-- later), "before VERSION", "platform VERSION", an extension, or one of the conditions below.

local byName = require("clinfo.model.properties").byName

---@alias clinfo.GateTest fun(source: clinfo.Source): boolean

---Holds when a query's answer is true, or has one of the bits of `mask` (any bit by default).
---@param name string
---@param mask? integer
---@return clinfo.GateTest
local function answered(name, mask)
  return function(source)
    local answer = source:answer(byName[name])
    return answer == true or math.type(answer) == "integer" and answer & (mask or -1) ~= 0
  end
end

---@type table<string, clinfo.GateTest>
local CONDITIONS = {
  ["GPU"] = answered("CL_DEVICE_TYPE", 1 << 2),
  ["compiler"] = answered "CL_DEVICE_COMPILER_AVAILABLE",
  ["images"] = answered "CL_DEVICE_IMAGE_SUPPORT",
  ["cache"] = answered "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE",
  ["local memory"] = answered "CL_DEVICE_LOCAL_MEM_TYPE",
  ["peers"] = answered "CL_DEVICE_NUM_P2P_DEVICES_AMD",
  ["scheduling controls"] = answered "CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM",
  ["register allocation"] = answered("CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM", 1 << 4),
}

---@param term string
---@return clinfo.GateTest
local function compileTerm(term)
  if term:find "^cl_" then
    return function(source)
      return source:hasExtension(term)
    end
  end
  local qualifier, major, minor = term:match "^([a-z]*) ?(%d)%.(%d)$"
  if not qualifier then
    return assert(CONDITIONS[term], term)
  end
  major, minor = tonumber(major, 10), tonumber(minor, 10)
  return function(source)
    local subject = qualifier == "platform" and source.platformSource or source
    return subject:isAtLeast(major, minor) == (qualifier ~= "before")
  end
end

---Each gate as lists of tests, compiled when first used.
---@type table<string, clinfo.GateTest[][]>
local compiled = setmetatable({}, {
  __index = function(cache, gate)
    local alternatives = {}
    for alternative in gate:gmatch "[^|]+" do
      local tests = {}
      for term in alternative:gmatch "[^& ][^&]*[^& ]" do
        tests[#tests + 1] = compileTerm(term)
      end
      alternatives[#alternatives + 1] = tests
    end
    cache[gate] = alternatives
    return alternatives
  end,
})

---@param tests clinfo.GateTest[]
---@param source clinfo.Source
local function allHold(tests, source)
  for _, test in ipairs(tests) do
    if not test(source) then
      return false
    end
  end
  return true
end

local gates = {}

---@param gate string?
---@param source clinfo.Source
---@return boolean
function gates.isOpen(gate, source)
  if not gate then
    return true
  end
  for _, tests in ipairs(compiled[gate]) do
    if allHold(tests, source) then
      return true
    end
  end
  return false
end

return gates
