-- Tells who made a device, under whichever of its names the driver uses.
local names = require "clinfo.choose.hardware.names"

local vendors = {}

-- The list part matches vendor strings and product names; `aliases` are what a user may type, without spaces.
local VENDORS = {
  { name = "NVIDIA", id = 0x10DE, aliases = { "nvidia" }, "nvidia", "nouveau", "geforce", "quadro" },
  {
    name = "AMD",
    id = 0x1002,
    aliases = { "amd", "ati", "advancedmicrodevices" },
    "amd>", "advanced micro devices", "authenticamd", "ati>", "radeon", "gfx%d",
  },
  { name = "Intel", id = 0x8086, aliases = { "intel" }, "intel>", "genuineintel" },
  { name = "Apple", id = 0x106B, aliases = { "apple" }, "apple>" },
  { name = "Arm", id = 0x13B5, aliases = { "arm" }, "arm>", "mali>", "immortalis" },
  { name = "Qualcomm", id = 0x5143, aliases = { "qualcomm" }, "qualcomm", "adreno", "freedreno" },
  { name = "Imagination", id = 0x1010, aliases = { "imagination" }, "imagination", "powervr" },
  { name = "Broadcom", id = 0x14E4, aliases = { "broadcom" }, "broadcom", "videocore", "v3d>" },
  { name = "Moore Threads", id = 0x1ED5, aliases = { "moorethreads" }, "moore ?threads", "musa>", "mtt>" },
}

local byId, byAlias = {}, {}
for _, vendor in ipairs(VENDORS) do
  byId[vendor.id] = vendor.name
  for _, alias in ipairs(vendor.aliases) do
    byAlias[alias] = vendor.name
  end
end

---The vendor that a driver's text names, such as "AMD" for "Advanced Micro Devices, Inc.".
---@param text string?
---@return string?
function vendors.named(text)
  local vendor = names.lookUp(VENDORS, text)
  return vendor and vendor.name
end

---The vendor that a user means by exactly this word.
---@param alias string in lower case, without spaces
---@return string?
function vendors.byAlias(alias)
  return byAlias[alias]
end

---The vendor string comes before the id, since AMD's runtime gives its own id to every CPU and Apple's ids are not
---PCI's. Translation layers put their own name there, and leave the id or the device's name to tell.
---@param device clinfo.Device
---@return string?
function vendors.of(device)
  local vendor = vendors.named(device.vendor) or byId[device.vendorId] or vendors.named(device.name)
  -- In a list of names, only its platform tells whose a "Tesla T4" is.
  return vendor or not device.vendor and vendors.named(device.platform.name) or nil
end

---The rows, whose patterns the specs want examples of.
vendors.rows = VENDORS

return vendors
