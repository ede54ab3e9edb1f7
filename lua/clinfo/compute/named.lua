-- A kernel's arguments by name, for `queue:run`.
local core = require "clinfo.core"
local errors = require "clinfo.errors"

local named = {}

---@param notes clinfo.KernelNotes
---@return table<string, integer>
local function positionsOf(notes)
  local positions = {}
  for position = 1, notes.numArgs do
    local name = notes.signature and notes.signature[position].name or ""
    if name == "" then
      errors.raise("kernel '%s': the driver does not tell its arguments' names, so pass them in order to launch",
        notes.name)
    end
    positions[name] = position
  end
  return positions
end

---@param notes clinfo.KernelNotes
---@param key any
local function refuseKey(notes, key)
  if type(key) ~= "string" then
    errors.raise("kernel '%s': run takes the arguments by name, as in { x = buffer }; launch takes them in order",
      notes.name)
  end
  local names = {}
  for position, parameter in ipairs(notes.signature or {}) do
    names[position] = parameter.name
  end
  errors.raise("kernel '%s': %s", notes.name, errors.explainUnknown("argument", key, names))
end

---The values in the order of the kernel's parameters.
---@param kernel clinfo.Kernel
---@param arguments table<string, any>
---@return any ...
function named.inOrder(kernel, arguments)
  local notes, values = core.check(kernel, "kernel"), {}
  notes.positions = notes.positions or positionsOf(notes)
  if type(arguments) ~= "table" then
    errors.raise("kernel '%s': run takes a table of arguments by name, got %s", notes.name, core.describe(arguments))
  end
  for key in pairs(arguments) do
    if not notes.positions[key] then
      refuseKey(notes, key)
    end
  end
  for position = 1, notes.numArgs do
    local parameter = notes.signature[position]
    values[position] = arguments[parameter.name]
    if values[position] == nil then
      local cure = parameter.typeName:find "%*" and "; for a null pointer pass cl.null" or ""
      local message = "kernel '%s', argument %d (%s %s): missing, or given as nil%s"
      errors.raise(message, notes.name, position, parameter.typeName, parameter.name, cure)
    end
  end
  return table.unpack(values)
end

return named
