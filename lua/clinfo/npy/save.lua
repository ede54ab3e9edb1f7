-- Saves an array as a .npy file.
local array = require "clinfo.compute.array"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local header = require "clinfo.npy.header"
local printable = require("clinfo.base.text").printable
local shape = require "clinfo.npy.shape"

local save = {}

---The file is replaced whole or not at all. A vector's components become a last axis.
---@param source clinfo.Array
---@param path string
---@param lengths? integer[]
---@return true?
---@return string? reason
function save.toFile(source, path, lengths)
  local element = array.checkNumeric(array.element(source), "save")
  errors.checkType(path, "string", "the path")
  local isVector = element.width > 1
  lengths = lengths == nil and { #source } or shape.check(lengths, header.MOST_AXES - (isVector and 1 or 0))
  if shape.count(lengths) ~= #source then
    errors.raise("the shape %s does not fit the array's %d elements", header.tuple(lengths), #source)
  end
  lengths[#lengths + 1] = isVector and element.width or nil
  local unpadded <close> = element.width == 3 and source:convert(element.scalar) or nil
  local written, reason = core.writeArray(path, header.write(element.scalar, lengths), unpadded or source)
  if not written then
    return nil, printable(reason --[[@as string]])
  end
  return true
end

return save
