-- What the driver says of a program's kernels' parameters. It is kept among the program's facts, because some drivers
-- forget it in a binary.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"

---@class clinfo.Parameter
---@field name string
---@field typeName string as the source spells it, without qualifiers; empty where the driver hides it
---@field space integer a `CL_KERNEL_ARG_ADDRESS_` code
---@field access integer a `CL_KERNEL_ARG_ACCESS_` code
---@field qualifiers integer `CL_KERNEL_ARG_TYPE_` bits

local signatures = {}

local CL_PROGRAM_KERNEL_NAMES, CL_KERNEL_NUM_ARGS = 0x1168, 0x1191
local CL_KERNEL_ARG_INFO_NOT_AVAILABLE = -19

---What the source calls a kernel or a parameter that the driver has given this name.
---@param program clinfo.Program
---@param symbol string
---@return string
function signatures.sourceName(program, symbol)
  return core.notesOf(core.notesOf(program).context).quirks.renamesKernels and symbol:match "^_cl_(.+)" or symbol
end

---The parameters of a kernel; nil where the driver does not tell them.
---@param program clinfo.Program
---@param name string
---@param kernel any the core's kernel of that name
---@param count integer of its parameters
---@return clinfo.Parameter[]?
---@return integer? status of the query that failed
function signatures.ofKernel(program, name, kernel, count)
  local notes = core.notesOf(program)
  local known = notes.facts.signatures[name]
  if known and #known == count or not check.hasVersion(notes.context, "1.2") then
    return known
  end
  local signature = {}
  for position = 1, count do
    local parameter, status = core.readParameter(kernel, position)
    if not parameter then
      local recover = notes.recoverSignatures
      if recover and status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE then
        notes.recoverSignatures = nil
        recover()
      end
      known = notes.facts.signatures[name]
      return known and #known == count and known or nil, status
    end
    parameter.name = signatures.sourceName(program, parameter.name)
    signature[position] = parameter
  end
  notes.facts.signatures[name] = signature
  return signature
end

---@param program clinfo.Program
---@param name string
local function learn(program, name)
  local kernel <close> = core.createKernel(program, name) --[[@as clinfo.Kernel]]
  local count = core.info(kernel, CL_KERNEL_NUM_ARGS, "uint")
  if count then
    signatures.ofKernel(program, name, kernel, count)
  end
end

---The parameters of each kernel that can be made, and whose parameters the driver tells.
---@param program clinfo.Program a built one
---@return table<string, clinfo.Parameter[]>
function signatures.ofProgram(program)
  local notes = core.check(program, "program")
  local names = check.hasVersion(notes.context, "1.2") and core.info(program, CL_PROGRAM_KERNEL_NAMES, "string") or ""
  for name in names:gmatch "[^; ]+" do
    if not notes.facts.signatures[name] then
      pcall(learn, program, name)
    end
  end
  return notes.facts.signatures
end

return signatures
