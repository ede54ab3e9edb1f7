-- Kernels: JOCL's argument cursor and the work-group queries. The core checks and sets the arguments.
local argument = require "clinfo.compute.argument"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local parameters = require "clinfo.compute.parameters"
local printing = require "clinfo.base.printing"
local resource = require "clinfo.compute.resource"
local signatures = require "clinfo.compute.signatures"
local subgroups = require "clinfo.compute.subgroups"

---The core keeps each argument's object alive at its position, and finds the kernel's name after the last. Its
---indirect arrays follow that.
---@class clinfo.KernelNotes
---@field [integer] any
---@field name string
---@field symbol string the driver's name for it
---@field numArgs integer
---@field program clinfo.Program
---@field cursor integer the position that `putArg` sets next
---@field signature? clinfo.Parameter[] nil where the driver does not tell it
---@field structs table<integer, clinfo.StructParameter?> by position
---@field packets table<integer, clinfo.Element?> by position, of each pipe; this keeps a struct's layout alive
---@field positions? table<string, integer> by name, once `run` has needed them

---One function of a program, which `queue:launch` runs.
---@class clinfo.Kernel: clinfo.OpenCLObject
---@field name string
---@field numArgs integer
---@field program clinfo.Program
---@field setArg fun(self: clinfo.Kernel, position: integer, value: any): clinfo.Kernel Sets one argument, from 1.
local Kernel = {}

local kernel = {}

local CL_KERNEL_FUNCTION_NAME = 0x1190
local setArg = core.classes.kernel.methods.setArg

---Completes a kernel that the core has just made.
---@param made userdata
---@param program clinfo.Program
---@param name? string
---@param symbol? string the driver's name for it
---@return clinfo.Kernel
function kernel.wrap(made, program, name, symbol)
  name = name or core.info(made, CL_KERNEL_FUNCTION_NAME, "string") or "?"
  local count = core.describeKernel(made, name, core.notesOf(program).builtFor)
  ---@type clinfo.KernelNotes
  local notes = {
    name = name, symbol = symbol or name, numArgs = count, program = program, cursor = 1, structs = {}, packets = {},
  }
  notes.signature = signatures.ofKernel(program, notes.symbol, made, count)
  -- The places of the arguments are filled, so that Lua keeps them in an array, where a launch reaches them faster.
  for position = 1, count + 1 do
    notes[position] = position > count and name
  end
  parameters.describe(made, notes)
  return core.note(made, notes)
end

---Sets the arguments from the first on.
---@param ... any
---@return clinfo.Kernel self
function Kernel:setArgs(...)
  core.check(self, "kernel")
  for position = 1, select("#", ...) do
    setArg(self, position, (select(position, ...)))
  end
  return self
end

---Gives a `local` parameter that many bytes.
---@param position integer
---@param bytes integer
---@return clinfo.Kernel self
function Kernel:setNullArg(position, bytes)
  return setArg(self, position, argument.localBytes(bytes))
end

---Sets the argument at the cursor, and moves the cursor on.
---@param value any
---@return clinfo.Kernel self
function Kernel:putArg(value)
  local notes = core.check(self, "kernel")
  setArg(self, notes.cursor, value)
  notes.cursor = notes.cursor + 1
  return self
end

---Sets the arguments from the cursor on, and moves the cursor past them.
---@param ... any
---@return clinfo.Kernel self
function Kernel:putArgs(...)
  core.check(self, "kernel")
  for position = 1, select("#", ...) do
    self:putArg((select(position, ...)))
  end
  return self
end

---Gives the `local` parameter at the cursor that many bytes, and moves the cursor on.
---@param bytes integer of local memory
---@return clinfo.Kernel self
function Kernel:putNullArg(bytes)
  return Kernel.putArg(self, argument.localBytes(bytes))
end

---The position that `putArg` sets next, from 1.
---@return integer
function Kernel:position()
  return core.check(self, "kernel").cursor
end

---Moves the cursor back to the first argument.
---@return clinfo.Kernel self
function Kernel:rewind()
  core.check(self, "kernel").cursor = 1
  return self
end

---Names the shared arrays that the kernel reaches through pointers in memory, rather than as arguments.
---@param arrays clinfo.Array[]
---@return clinfo.Kernel self
function Kernel:setIndirectArrays(arrays)
  if errors.hasKeysOnly(errors.checkType(arrays, "table", "the list of shared arrays")) then
    errors.raise "expected a list of shared arrays, got a table with other keys"
  end
  core.setIndirectArrays(self, arrays)
  return self
end

---The device that a question about the kernel means.
---@param self clinfo.Kernel
---@param device clinfo.Device?
---@return clinfo.Device
function kernel.deviceMeant(self, device)
  local devices = core.notesOf(core.check(self, "kernel").program).builtFor
  if device == nil and devices[2] then
    errors.raise("kernel '%s' is on %d devices: say which one", self.name, #devices)
  end
  return device or devices[1]
end

---@param self clinfo.Kernel
---@param device clinfo.Device?
---@param code integer
---@param layout string for string.unpack
---@return integer ...
local function ask(self, device, code, layout)
  return layout:unpack(core.workGroupInfo(self, kernel.deviceMeant(self, device), code, layout:packsize()))
end

---The most work-items in a group of this kernel.
---@param device? clinfo.Device needed if the program has several
---@return integer
function Kernel:getWorkGroupSize(device)
  return (ask(self, device, 0x11B0, "T"))
end

---The kernel's `reqd_work_group_size`, or three zeros.
---@param device? clinfo.Device
---@return integer[]
function Kernel:getCompileWorkGroupSize(device)
  local x, y, z = ask(self, device, 0x11B1, "TTT")
  return printing.mark { x, y, z }
end

---Its bytes of local memory, with those of the `local` arguments that are set.
---@param device? clinfo.Device
---@return integer
function Kernel:getLocalMemorySize(device)
  return (ask(self, device, 0x11B2, "I8"))
end

---The number that a group's size is best a multiple of.
---@param device? clinfo.Device
---@return integer
function Kernel:getPreferredWorkGroupSizeMultiple(device)
  return (ask(self, device, 0x11B3, "T"))
end

---Its bytes of private memory for each work-item.
---@param device? clinfo.Device
---@return integer
function Kernel:getPrivateMemSize(device)
  return (ask(self, device, 0x11B4, "I8"))
end

---The work-items in a sub-group, in a launch with that local size. A group's last sub-group may have fewer.
---@param localSize clinfo.Size
---@param device? clinfo.Device
---@return integer
function Kernel:getSubGroupSize(localSize, device)
  return (subgroups.ask(self, kernel.deviceMeant(self, device), 0x2033, subgroups.checkLocalSize(localSize), 1))
end

---The context that it belongs to.
---@return clinfo.Context
function Kernel:getContext()
  return core.check(self, "kernel").program.context
end

resource.define("kernel", {
  methods = { Kernel },
  fields = {
    ID = core.address,
    name = resource.noted("kernel", "name"),
    numArgs = resource.noted("kernel", "numArgs"),
    program = resource.noted("kernel", "program"),
  },
  describe = function(self)
    local signature, shown = core.check(self, "kernel").signature or {}, {}
    for position = 1, self.numArgs do
      local parameter = signature[position]
      local isHidden = not parameter or parameter.name .. parameter.typeName == ""
      shown[position] = isHidden and "?" or parameter.typeName .. " " .. parameter.name
    end
    return ("kernel %s(%s)"):format(self.name, table.concat(shown, ", "))
  end,
})

return kernel
