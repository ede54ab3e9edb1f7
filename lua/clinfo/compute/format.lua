-- Image formats: a channel order and a channel type, by their OpenCL names without "CL_".
local check = require "clinfo.compute.check"
local errors = require "clinfo.errors"
local printing = require "clinfo.base.printing"

---Equal formats are the same object.
---@class clinfo.ImageFormat
---@field order string "RGBA", "R", ...
---@field type string "UNORM_INT8", "FLOAT", ...

local format = {}

-- The code and the number of channels. Orders whose pixel is no OpenCL C type (three bytes, or padded) are left out.
local ORDERS = {
  R = { 0x10B0, 1 }, A = { 0x10B1, 1 }, RG = { 0x10B2, 2 }, RA = { 0x10B3, 2 }, RGB = { 0x10B4, 3 },
  RGBA = { 0x10B5, 4 }, BGRA = { 0x10B6, 4 }, ARGB = { 0x10B7, 4 }, INTENSITY = { 0x10B8, 1 },
  LUMINANCE = { 0x10B9, 1 }, RGBx = { 0x10BC, 3 }, DEPTH = { 0x10BD, 1 }, sRGBA = { 0x10C1, 4 },
  sBGRA = { 0x10C2, 4 }, ABGR = { 0x10C3, 4 },
}

-- The code, the scalar, and how many channels are packed into one of it.
local TYPES = {
  SNORM_INT8 = { 0x10D0, "char" }, SNORM_INT16 = { 0x10D1, "short" }, UNORM_INT8 = { 0x10D2, "uchar" },
  UNORM_INT16 = { 0x10D3, "ushort" }, UNORM_SHORT_565 = { 0x10D4, "ushort", 3 },
  UNORM_SHORT_555 = { 0x10D5, "ushort", 3 }, UNORM_INT_101010 = { 0x10D6, "uint", 3 },
  SIGNED_INT8 = { 0x10D7, "char" }, SIGNED_INT16 = { 0x10D8, "short" }, SIGNED_INT32 = { 0x10D9, "int" },
  UNSIGNED_INT8 = { 0x10DA, "uchar" }, UNSIGNED_INT16 = { 0x10DB, "ushort" }, UNSIGNED_INT32 = { 0x10DC, "uint" },
  HALF_FLOAT = { 0x10DD, "half" }, FLOAT = { 0x10DE, "float" }, UNORM_INT_101010_2 = { 0x10E0, "uint", 4 },
}

local metatable = {
  __name = "clinfo.imageFormat",
  __tostring = function(self)
    return self.order .. "/" .. self.type
  end,
}

---@type table<clinfo.ImageFormat, {order: integer, type: integer, pixel: clinfo.Element}>
local details = {}
---@type table<integer, clinfo.ImageFormat>
local byCodes = {}

for orderName, order in pairs(ORDERS) do
  for typeName, channel in pairs(TYPES) do
    local channels, packed = order[2], channel[3]
    if packed == channels or not packed and channels ~= 3 then
      local self = setmetatable({ order = orderName, type = typeName }, metatable)
      local pixel = check.element(channel[2] .. ((packed or channels == 1) and "" or channels))
      details[self] = { order = order[1], type = channel[1], pixel = pixel }
      byCodes[order[1] << 32 | channel[1]] = self
    end
  end
end

---@param order string
---@param channelType string
---@return clinfo.ImageFormat
function format.new(order, channelType)
  local orderCode = check.oneOf(order, ORDERS, "channel order")[1]
  local codes = orderCode << 32 | check.oneOf(channelType, TYPES, "channel type")[1]
  if not byCodes[codes] then
    errors.raise("the channel order %s does not go with the type %s", order, channelType)
  end
  return byCodes[codes]
end

---@param self clinfo.ImageFormat|string[] a format, or `{order, type}`
---@return clinfo.ImageFormat
---@return {order: integer, type: integer, pixel: clinfo.Element}
function format.check(self)
  if not details[errors.checkType(self, "table", "the image format")] then
    self = format.new(self[1] or self.order, self[2] or self.type)
  end
  return self, details[self]
end

---@param packed string `cl_image_format` structs
---@return clinfo.ImageFormat[]
function format.unpackList(packed)
  local list = {}
  for position = 1, #packed, 8 do
    local order, channelType = ("I4I4"):unpack(packed, position)
    list[#list + 1] = byCodes[order << 32 | channelType]
  end
  return printing.mark(list)
end

return format
