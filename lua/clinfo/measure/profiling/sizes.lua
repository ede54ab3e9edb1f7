-- The local sizes that a device may take for a kernel, the most promising first.
local check = require "clinfo.compute.check"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"

local sizes = {}

-- Groups of about this size do well on most devices.
local USUAL_GROUP = 256

-- No device takes more; it stands in for a limit that a driver leaves out.
local LARGEST_GROUP = 1 << 14

---@param globalSize clinfo.Size
---@return integer[]
function sizes.checkGlobal(globalSize)
  if type(globalSize) ~= "table" then
    return { check.count(globalSize, "the global size", 1) }
  elseif #globalSize < 1 or #globalSize > 3 then
    errors.raise("the global size must have 1 to 3 dimensions, got %d", #globalSize)
  end
  local extents = {}
  for axis = 1, #globalSize do
    extents[axis] = check.count(globalSize[axis], "the global size", 1)
  end
  return extents
end

---@param reported integer?
---@return integer
local function limit(reported)
  return reported and reported > 0 and math.min(reported, LARGEST_GROUP) or LARGEST_GROUP
end

---Every shape whose sides divide the extents and keep within the limits.
---@param extents integer[]
---@param sideLimits integer[]
---@param groupLimit integer
---@return { items: integer, sides: integer[] }[]
local function shapesWithin(extents, sideLimits, groupLimit)
  local shapes = { { items = 1, sides = {} } }
  for axis, extent in ipairs(extents) do
    local longer = {}
    for _, shape in ipairs(shapes) do
      for side = 1, math.min(extent, limit(sideLimits[axis]), groupLimit // shape.items) do
        if extent % side == 0 then
          longer[#longer + 1] = { items = shape.items * side, sides = { table.unpack(shape.sides) } }
          longer[#longer].sides[axis] = side
        end
      end
    end
    shapes = longer
  end
  return shapes
end

---How unlikely a shape is to win: an unusual size, lanes left idle, or rows too short for coalesced reads.
---@param shape { items: integer, sides: integer[] }
---@param lanes integer
---@return number
local function doubt(shape, lanes)
  local unusual = math.abs(math.log(shape.items / USUAL_GROUP, 2))
  local narrow = math.max(math.log(lanes / shape.sides[1], 2), 0)
  return unusual + narrow + (shape.items % lanes == 0 and 0 or 2)
end

---@param kernel clinfo.Kernel
---@param device clinfo.Device
---@param extents integer[]
---@return { sides: integer[] }[]
local function rankedShapes(kernel, device, extents)
  local required = kernel:getCompileWorkGroupSize(device)
  if required[1] > 0 then
    return { { sides = { table.unpack(required, 1, #extents) } } }
  end
  -- OpenCL 1.0 has no such query.
  local isKnown, multiple = pcall(kernel.getPreferredWorkGroupSizeMultiple, kernel, device)
  local lanes = isKnown and math.max(multiple, 1) or 1
  -- Not the kernel's own limit: NVIDIA and rusticl run larger groups, and a size that is refused is passed over.
  local shapes = shapesWithin(extents, device.maxWorkItemSizes or {}, limit(device.maxWorkGroupSize))
  local doubts, places = {}, {}
  for place, shape in ipairs(shapes) do
    doubts[shape], places[shape] = doubt(shape, lanes), place
  end
  table.sort(shapes, function(a, b)
    return doubts[a] < doubts[b] or doubts[a] == doubts[b] and places[a] > places[b]
  end)
  return shapes
end

---@param kernel clinfo.Kernel
---@param device clinfo.Device
---@param globalSize clinfo.Size
---@return clinfo.Size[] localSizes numbers or lists, like the global size
function sizes.legal(kernel, device, globalSize)
  local list = {}
  for place, shape in ipairs(rankedShapes(kernel, device, sizes.checkGlobal(globalSize))) do
    list[place] = type(globalSize) == "table" and shape.sides or shape.sides[1]
  end
  return list
end

---@param size clinfo.Size
---@return string
function sizes.spell(size)
  return type(size) == "table" and neutral.call(table.concat, size, " x ") or neutral.tostring(size)
end

return sizes
