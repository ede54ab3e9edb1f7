-- Whether a copy between buffers would write what it reads. Drivers look only at the ids, if at all, so they miss a
-- sub-buffer's parent, and then copy wrongly.
local core = require "clinfo.core"

local overlap = {}

---The buffer that owns the memory of a sub-buffer, a view or an image over a buffer; other memory owns its own.
---@generic T: clinfo.Memory
---@param buffer T
---@return T
function overlap.storageOf(buffer)
  while core.typeOf(core.ownerOf(buffer)) == "buffer" do
    buffer = core.ownerOf(buffer)
  end
  return buffer
end

---@param buffer clinfo.Buffer|clinfo.Image
---@param place integer[]
---@param region integer[]
---@return fun(row: integer): integer where a row, counted from 0 through all slices, starts in the storage
local function rowsOf(buffer, place, region)
  local x, y, z = (core.notesOf(buffer).start or 0) + place[1], place[2] or 0, place[3] or 0
  local rowPitch, slicePitch, height = place[4] or 0, place[5] or 0, region[2] or 1
  return function(row)
    return x + (y + row % height) * rowPitch + (z + row // height) * slicePitch
  end
end

---Places and the region are as `core.copy` takes them.
---@param source clinfo.Buffer|clinfo.Image
---@param target clinfo.Buffer|clinfo.Image
---@param sourcePlace integer[]
---@param targetPlace integer[]
---@param region integer[]
---@return boolean
function overlap.exists(source, target, sourcePlace, targetPlace, region)
  if overlap.storageOf(source) ~= overlap.storageOf(target) then
    return false
  end
  local sourceRow, targetRow = rowsOf(source, sourcePlace, region), rowsOf(target, targetPlace, region)
  local width, rows = region[1], (region[2] or 1) * (region[3] or 1)
  -- Rows ascend on both sides, so one pass that always steps the lower one meets every pair that could touch.
  local read, written = 0, 0
  while read < rows and written < rows do
    local distance = targetRow(written) - sourceRow(read)
    if math.abs(distance) < width then
      return true
    elseif distance > 0 then
      read = read + 1
    else
      written = written + 1
    end
  end
  return false
end

return overlap
