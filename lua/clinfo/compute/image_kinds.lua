-- The kinds of image, by their OpenCL names without "CL_MEM_OBJECT_".

---@alias clinfo.ImageType "IMAGE1D"|"IMAGE1D_BUFFER"|"IMAGE1D_ARRAY"|"IMAGE2D"|"IMAGE2D_ARRAY"|"IMAGE3D"

---@class clinfo.ImageKind
---@field name clinfo.ImageType
---@field code integer
---@field label string for messages
---@field version string of OpenCL, which brought it
---@field sides string[] one for each coordinate; an array's layers come last
---@field limits string[] the device's property for each side
---@field isArray? boolean

local WIDTH, HEIGHT, LAYERS = "image2dMaxWidth", "image2dMaxHeight", "imageMaxArraySize"

---@type clinfo.ImageKind[]
local KINDS = {
  { name = "IMAGE1D", code = 0x10F4, label = "1D", version = "1.2", sides = { "width" }, limits = { WIDTH } },
  {
    name = "IMAGE1D_BUFFER", code = 0x10F6, label = "1D buffer", version = "1.2",
    sides = { "width" }, limits = { "imageMaxBufferSize" },
  },
  {
    name = "IMAGE1D_ARRAY", code = 0x10F5, label = "1D array", version = "1.2", isArray = true,
    sides = { "width", "array size" }, limits = { WIDTH, LAYERS },
  },
  {
    name = "IMAGE2D", code = 0x10F1, label = "2D", version = "1.0",
    sides = { "width", "height" }, limits = { WIDTH, HEIGHT },
  },
  {
    name = "IMAGE2D_ARRAY", code = 0x10F3, label = "2D array", version = "1.2", isArray = true,
    sides = { "width", "height", "array size" }, limits = { WIDTH, HEIGHT, LAYERS },
  },
  {
    name = "IMAGE3D", code = 0x10F2, label = "3D", version = "1.0",
    sides = { "width", "height", "depth" }, limits = { "image3dMaxWidth", "image3dMaxHeight", "image3dMaxDepth" },
  },
}

---@type table<clinfo.ImageType, clinfo.ImageKind>
local kinds = {}
for _, kind in ipairs(KINDS) do
  kinds[kind.name] = kind
end

return kinds
