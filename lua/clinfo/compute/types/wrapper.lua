-- For a driver that knows an image or a sampler only by its type's name, and would pass one behind a typedef as plain
-- bytes: the kernel is called from another whose parameters spell those types out.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local scopes = require "clinfo.compute.types.scopes"

local wrapper = {}

local NAME = "clinfo_wrapper"
local CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1

---@param kernel any the core's kernel
---@param device clinfo.Device
---@return string
local function attributesOf(kernel, device)
  local sizes = core.workGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, ("TTT"):packsize())
  local x, y, z = ("TTT"):unpack(sizes)
  return x > 0 and ("__attribute__((reqd_work_group_size(%d, %d, %d)))"):format(x, y, z) or ""
end

---Makes the driver run such a wrapper in the kernel's place.
---@param kernel any the core's kernel, with no argument set
---@param notes clinfo.KernelNotes
---@param typeNames string[] of the wrapper's parameters
function wrapper.substitute(kernel, notes, typeNames)
  local program, declared, passed = core.notesOf(notes.program), {}, {}
  for position, typeName in ipairs(typeNames) do
    passed[position] = "clinfo_" .. position
    declared[position] = typeName .. " " .. passed[position]
  end
  local heading = ("__kernel void %s(%s)"):format(NAME, table.concat(declared, ", "))
  local source = ("%s %s { %s(%s); }"):format(attributesOf(kernel, program.builtFor[1]), heading, notes.name,
    table.concat(passed, ", "))
  local symbol = NAME
  if core.notesOf(program.context).quirks.findsLocalsByName then
    -- The symbol of a local variable is its kernel's name, a dot and its own.
    symbol = notes.name .. "."
    source = ('%s __asm__("%s");\n%s'):format(heading, symbol, source)
  end
  local buildWith = scopes.ofKernel(notes.program, notes.symbol).buildWith
  local variant <close> = buildWith and buildWith(source, program.builtFor)
  if variant then
    return core.substituteKernel(kernel, variant, symbol)
  end
  errors.raise("kernel '%s': %s does not recognise an image or a sampler behind a typedef; spell its type out",
    notes.name, program.context:getPlatform().name)
end

return wrapper
