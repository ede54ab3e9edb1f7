-- Loads an array from a .npy file, or from raw bytes.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local header = require "clinfo.npy.header"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local shape = require "clinfo.npy.shape"

local loader = {}

-- Data in Fortran's order is read so many elements at a time, so that there is no second copy of it.
local PIECE = 1 << 16

local ZIP_SIGNATURE = "PK\3\4"

---@param file file*
---@param start integer the data's offset in the file
---@param target clinfo.Array
---@param lengths integer[]
---@return true?
---@return string? reason
local function readColumnMajor(file, start, target, lengths)
  local element = array.element(target)
  local room <close> = array.zeros(element, math.min(PIECE, #target))
  for offset = 0, #target - 1, PIECE do
    local piece <close> = room:slice(0, math.min(PIECE, #target - offset))
    local isRead, reason = core.readArray(file, start + offset * element.size, piece)
    if not isRead then
      return nil, reason
    end
    core.storeColumnMajor(target, lengths, offset, piece)
  end
  return true
end

---The shape in elements of the type that the script asked for.
---@param stored clinfo.Element
---@param lengths integer[]
---@param wanted clinfo.Element
---@return integer[]? lengths without the axis that the vectors take up
---@return string? reason
local function shapeAs(stored, lengths, wanted)
  if wanted == stored then
    return lengths
  elseif wanted.scalar ~= stored.name then
    return nil, ("it is a .npy file of %s, not of %s: load it without a type, and convert it"):format(
      stored.name, wanted.name)
  elseif lengths[#lengths] ~= wanted.width then
    return nil, ("its shape is %s, and %s needs a last axis of %d"):format(
      header.tuple(lengths), wanted.name, wanted.width)
  end
  return table.move(lengths, 1, #lengths - 1, 1, {})
end

---@param file file*
---@param described clinfo.NpyHeader
---@param element clinfo.Element the file's, or a vector of it without padding
---@param count integer of those
---@return clinfo.Array?
---@return string? reason
local function readData(file, described, element, count)
  local result = array.zeros(element, count)
  local stored = check.element(described.typeName)
  -- The same memory, in the elements that the shape counts.
  local flat <close> = array.at(stored.name, count * (element.size // stored.size), result:getPointer())
  local read = described.isColumnMajor and #described.shape > 1 and readColumnMajor or core.readArray
  local isRead, reason = read(file, file:seek(), flat, described.shape)
  if not isRead then
    result:release()
    return nil, reason
  end
  if described.isSwapped then
    core.swapBytes(result, stored.size // stored.width)
  end
  return result
end

---@param file file* just after the signature
---@param size integer of the whole file
---@param wanted? clinfo.Element
---@return clinfo.Array?
---@return integer[]|string? shapeOrReason
local function readNpy(file, size, wanted)
  local described, reason = header.read(file)
  if not described then
    return nil, reason
  end
  local stored, count, left = check.element(described.typeName), shape.count(described.shape), size - file:seek()
  if not count or count > left // stored.size then
    return nil, ("the file is cut short: its header promises %s of %s, but only %d bytes follow"):format(
      header.tuple(described.shape), stored.name, left)
  end
  wanted = wanted or stored
  local lengths, mismatch = shapeAs(stored, described.shape, wanted)
  if not lengths then
    return nil, mismatch
  elseif wanted.width == 3 then
    local unpadded <close>, failure = readData(file, described, stored, count)
    return unpadded and unpadded:convert(wanted.name), failure or lengths
  end
  local result, failure = readData(file, described, wanted, count // (wanted.size // stored.size))
  return result, failure or lengths
end

---@param file file*
---@param size integer
---@param element clinfo.Element
---@return clinfo.Array?
---@return integer[]|string? shapeOrReason
local function readRaw(file, size, element)
  if size % element.size ~= 0 then
    return nil, ("it has %d bytes, not a multiple of the %d of a %s"):format(size, element.size, element.name)
  end
  local result = array.zeros(element, size // element.size)
  local isRead, reason = core.readArray(file, 0, result)
  if not isRead then
    result:release()
    return nil, reason
  end
  return result, { #result }
end

---@param path string
---@param wanted? clinfo.Element
---@return clinfo.Array?
---@return integer[]|string? shapeOrReason
local function read(path, wanted)
  -- Opening a pipe could wait for ever, and only a file's size shows whether its header is honest.
  local facts, absence = core.examineFile(path)
  if not facts then
    return nil, absence
  elseif not facts.isRegular then
    return nil, facts.isFolder and "it is a folder" or "it is not a regular file"
  end
  local file <close>, refusal = neutral.open(path, "rb")
  if not file then
    return nil, refusal and refusal:sub(#path + #": " + 1)
  end
  local size = facts.size -- not from file:seek, which may have only 32 bits on Windows
  local start = file:read(#header.SIGNATURE) or ""
  if start == header.SIGNATURE then
    return readNpy(file, size, wanted)
  elseif wanted then
    return readRaw(file, size, wanted)
  elseif start:sub(1, #ZIP_SIGNATURE) == ZIP_SIGNATURE then
    return nil, "it is a zip archive, such as a .npz: unzip it, and load one of its .npy files"
  elseif start == header.SIGNATURE:sub(1, #start) then
    return nil, ("the file is cut short: it has %d bytes"):format(#start)
  end
  return nil, "it is not a .npy file; to load raw bytes, give their type"
end

---@param path string
---@param typeName? clinfo.TypeName
---@return clinfo.Array?
---@return integer[]|string shapeOrReason
function loader.fromFile(path, typeName)
  errors.checkType(path, "string", "the path")
  local result, shapeOrReason = read(path, typeName ~= nil and check.element(typeName) or nil)
  if not result then
    return nil, printable(("%s: %s"):format(path, shapeOrReason))
  end
  return result, printing.mark(shapeOrReason) --[[@as integer[] ]]
end

return loader
