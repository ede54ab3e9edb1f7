-- Whether a binary is whole and laid out as a driver's are, for the drivers that crash on one that is not. Each
-- function may also raise, where a binary ends in the middle of a number.

---@type table<string, fun(binary: string): boolean>
local layouts = {}

local POCL_HEADER_BYTES, POCL_HAS_VARIABLES = 77, 2

function layouts.pocl(binary)
  if binary:sub(1, 8) ~= "poclbin\0" then
    return not ("poclbin\0"):find(binary, 1, true) -- PoCL itself refuses another driver's, and takes LLVM's bitcode
  end
  local version, kernels, flags, files = ("<I4I4I8I4"):unpack(binary, 17)
  if version < 9 or version > 11 then
    return true -- not a layout that is known here
  end
  local offset = POCL_HEADER_BYTES + (flags & POCL_HAS_VARIABLES ~= 0 and 8 or 0)
  for part = 1, files + kernels do
    local size = ("<I8"):unpack(binary, offset + 1)
    if size < 0 or size > #binary or part > files and size == 0 then
      return false
    end
    offset = offset + size + (part <= files and 8 or 0) -- a kernel's size counts itself
  end
  return offset <= #binary
end

function layouts.rusticl(binary)
  local version, size, _, magic = ("=I4I4I4I4"):unpack(binary)
  return version == 1 and magic == 0x07230203 and #binary == 12 + size
end

function layouts.clover(binary)
  local position = 1
  local function number()
    local value
    value, position = ("=I4"):unpack(binary, position)
    return value
  end
  local function skipList(itemBytes)
    local count = number()
    position = position + count * itemBytes
  end
  for _ = 1, number() do -- kernels: the name, attributes, required size, place and parameters
    skipList(1)
    skipList(1)
    skipList(8)
    position = position + 8
    skipList(24)
  end
  local sections = number()
  for _ = 1, sections do
    position = position + 12
    skipList(1)
  end
  for _ = 1, number() do -- calls of printf: the sizes and the strings
    skipList(4)
    skipList(1)
  end
  return sections > 0 and position + 3 == #binary
end

return layouts
