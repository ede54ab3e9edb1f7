-- What names a physical card whichever driver shows it: its PCI address and its UUID; and what to call it.
local identity = {}

local TOPOLOGY_PCIE = 1

---@param device clinfo.Device
---@return table<string, integer?>
local function pciRecord(device)
  local standard, topology = device.pciBusInfoKhr, device.topologyAmd
  if standard then
    return standard
  elseif topology and topology.type == TOPOLOGY_PCIE then
    return topology
  end
  return { pciDomain = device.pciDomainIdNv, pciBus = device.pciBusIdNv, pciDevice = device.pciSlotIdNv }
end

---@param domain integer?
---@param bus integer
---@param slot integer
---@param pciFunction integer?
---@return string
local function format(domain, bus, slot, pciFunction)
  return ("%04x:%02x:%02x.%x"):format(domain or 0, bus, slot, pciFunction or 0)
end

---As lspci writes it: "0000:01:00.0". The domain is 0 where the driver does not tell it.
---@param device clinfo.Device
---@return string?
function identity.pci(device)
  local record = pciRecord(device)
  local address = record.pciBus
    and record.pciDevice
    and format(record.pciDomain, record.pciBus, record.pciDevice, record.pciFunction)
  -- An address of all zeros is the host bridge's, and drivers give it when they do not know.
  return address ~= format(0, 0, 0, 0) and address or nil
end

---A user's PCI address, with or without its domain and function, in the form that `pci` gives.
---@param text string
---@return string?
function identity.parsePci(text)
  local place, pciFunction = text:match "^([%x:]+)%.(%x)$"
  place = place or text
  local domain, bus, slot = (place:find ":.*:" and place or "0:" .. place):match "^(%x+):(%x%x?):(%x%x?)$"
  if not domain or #domain > 8 then
    return nil
  end
  return format(tonumber(domain, 16), tonumber(bus, 16), tonumber(slot, 16), tonumber(pciFunction or "0", 16))
end

---Nil also when it is all zeros or all ones.
---@param device clinfo.Device
---@return string?
function identity.uuid(device)
  local uuid = device.uuidKhr
  return uuid and uuid:find "[^0-]" and uuid:find "[^f-]" and uuid or nil
end

---AMD's layout gives the name last, so a report that stops early has only the board's.
---@param device clinfo.Device
---@return string?
function identity.name(device)
  return device.name or device.boardNameAmd
end

return identity
