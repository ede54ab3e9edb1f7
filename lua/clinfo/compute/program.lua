-- Programs: building them, and their logs, kernels and binaries.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local kernel = require "clinfo.compute.kernel"
local options = require "clinfo.compute.options"
local printable = require("clinfo.base.text").printable
local resource = require "clinfo.compute.resource"
local types = require "clinfo.compute.types"

---The outcome of the last build is noted, since PoCL claims success for devices that it left out.
---@class clinfo.ProgramNotes
---@field context clinfo.Context
---@field devices clinfo.Device[]
---@field source? string nil for a binary or SPIR-V
---@field builtFor clinfo.Device[] empty unless the last build succeeded
---@field statuses table<clinfo.Device, "BUILD_SUCCESS"|"BUILD_ERROR">
---@field facts clinfo.ProgramFacts
---@field keepFacts? fun() to call after adding to the facts
---@field buildWith? fun(text: string): clinfo.Program?, string? the last build again with more source; nil and the log

---What has been learned about the last build, as plain data.
---@class clinfo.ProgramFacts
---@field signatures table<string, clinfo.Parameter[]> by kernel
---@field types table<string, clinfo.TypeFact> the compiler's answers, by type

---@class clinfo.Program: clinfo.OpenCLObject
---@field context clinfo.Context
local Program = {}

local CL_PROGRAM_DEVICES, CL_PROGRAM_BINARY_SIZES, CL_PROGRAM_KERNEL_NAMES = 0x1163, 0x1165, 0x1168
local CL_INVALID_VALUE = -30

---@return clinfo.Context
function Program:getContext()
  return core.check(self, "program").context
end

---The devices that the program is for.
---@return clinfo.Device[]
function Program:getCLDevices()
  return { table.unpack(core.check(self, "program").devices) }
end

---@return string? source nil for a binary or SPIR-V
function Program:getSource()
  return core.check(self, "program").source
end

---@param self clinfo.Program
---@param device clinfo.Device
---@return string
local function statusOn(self, device)
  return core.check(self, "program").statuses[check.device(device)] or "BUILD_NONE"
end

---"BUILD_NONE", "BUILD_SUCCESS" or "BUILD_ERROR"; without a device, a table of them by device.
---@param device? clinfo.Device
---@return string|table<clinfo.Device, string>
function Program:getBuildStatus(device)
  if device ~= nil then
    return statusOn(self, device)
  end
  local statuses = {}
  for _, each in ipairs(Program.getCLDevices(self)) do
    statuses[each] = statusOn(self, each)
  end
  return statuses
end

---Whether it has been built for a device.
---@return boolean
function Program:isExecutable()
  return core.check(self, "program").builtFor[1] ~= nil
end

---What the compiler said; without a device, for each that it spoke of, under that device's name if there are several.
---@param device? clinfo.Device
---@return string
function Program:getBuildLog(device)
  local devices, logs = device ~= nil and { device } or Program.getCLDevices(self), {}
  for _, each in ipairs(devices) do
    local log = statusOn(self, each) == "BUILD_NONE" and "" or core.buildLog(self, each)
    log = log:match "^[^\0]*":match "^.*%S"
    logs[#logs + 1] = log and (devices[2] and ("%s:\n"):format(each) or "") .. log
  end
  return table.concat(logs, "\n")
end

---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param source string
local function checkCompiles(context, devices, source)
  for _, device in ipairs(devices) do
    if device.compilerAvailable == false then
      errors.raise("%s has no compiler (CL_DEVICE_COMPILER_AVAILABLE): it runs only binaries", device)
    end
  end
  for pattern, feature in pairs(core.check(context, "context").quirks.abortsOn or {}) do
    if source:find(pattern) then
      errors.raise("kernels with %s need another driver: %s aborts on them", feature, context:getPlatform().name)
    end
  end
end

---Forgets the earlier build.
---@param self clinfo.Program
local function renew(self)
  local notes = core.notesOf(self)
  if not notes.source then
    -- PoCL aborts on it, and other options would change nothing.
    errors.raise "a program from a binary or SPIR-V is built only once: create another"
  elseif not core.renewProgram(self, notes.source) then
    -- Kernels that were dropped count until they are collected.
    collectgarbage()
    if not core.renewProgram(self, notes.source) then
      errors.raise "a program cannot be built again while it has kernels: release them first"
    end
  end
  notes.builtFor, notes.statuses = {}, {}
end

---Compiles and links, or raises with the build log. A build replaces the one before, for all devices.
---It takes, in any order: options, a table of defines, the devices to build for, a function to call afterwards.
---@param ... string|string[]|table<string, string|number|boolean>|clinfo.Device|fun(program: clinfo.Program)
---@return clinfo.Program self
function Program:build(...)
  local notes, request = core.check(self, "program"), options.read(...)
  local devices = request.devices[1] and check.among(notes.devices, request.devices) or notes.devices
  local words = options.join(request, core.notesOf(notes.context).quirks)
  if notes.source then
    checkCompiles(notes.context, devices, notes.source)
  end
  if next(notes.statuses) then
    renew(self)
  end
  local revealsTypes = notes.source and check.hasVersion(notes.context, "1.2")
  local status = core.buildProgram(self, devices, (revealsTypes and "-cl-kernel-arg-info " or "") .. words)
  notes.builtFor = status == 0 and devices or {}
  notes.facts = { signatures = {}, types = {} }
  notes.buildWith = notes.source and function(text)
    local source = ("%s\n\n%s"):format(notes.source, text)
    local variant = core.programFromSource(notes.context, source)
    if core.buildProgram(variant --[[@as clinfo.Program]], { devices[1] }, words .. " -w") ~= 0 then
      local failed <close> = variant --[[@as clinfo.Program]]
      return nil, core.buildLog(failed, devices[1])
    end
    local facts = { signatures = {}, types = {} }
    return core.note(variant,
      { context = notes.context, devices = devices, builtFor = { devices[1] }, statuses = {}, facts = facts })
  end
  for _, device in ipairs(devices) do
    notes.statuses[device] = status == 0 and "BUILD_SUCCESS" or "BUILD_ERROR"
  end
  if status ~= 0 then
    local hasLog, log = pcall(Program.getBuildLog, self)
    log = hasLog and log ~= "" and log or "the options were: " .. words
    errors.raise("clBuildProgram: %s\n%s", errors.status(status), (log:gsub("\r", ""):gsub("[^\n\t]+", printable)))
  end
  if request.listener then
    request.listener(self)
  end
  return self
end

---@param self clinfo.Program
local function checkBuilt(self)
  if not Program.isExecutable(self) then
    local hasFailed = select(2, next(core.notesOf(self).statuses)) == "BUILD_ERROR"
    errors.raise("the program is not built: %s", hasFailed and "it failed; see getBuildLog()" or "call build() first")
  end
end

---Every kernel, by name.
---@return table<string, clinfo.Kernel>
function Program:createCLKernels()
  checkBuilt(self)
  local kernels = {}
  for _, made in ipairs(core.createKernels(self)) do
    local each = kernel.wrap(made, self)
    kernels[each.name] = each
  end
  return kernels
end

---The kernels' names, in the driver's order where it tells one and else sorted.
---@return string[]
function Program:getKernelNames()
  checkBuilt(self)
  local names, listed = {}, core.info(self, CL_PROGRAM_KERNEL_NAMES, "string")
  for name in (listed or ""):gmatch "[^;%s]+" do
    names[#names + 1] = name
  end
  if not listed then
    for name, each in pairs(self:createCLKernels()) do
      names[#names + 1] = name
      each:release()
    end
    table.sort(names)
  end
  return names
end

---@param name string
---@return clinfo.Kernel
function Program:createCLKernel(name)
  local names = Program.getKernelNames(self)
  for _, known in ipairs(names) do
    if known == name then
      return kernel.wrap(core.createKernel(self, name), self, name)
    end
  end
  local nearest = errors.nearest(errors.checkType(name, "string", "the kernel's name"), names)
  local hint = nearest and ("did you mean '%s'? The"):format(nearest) or "the"
  local has = names[1] and "has: " .. table.concat(names, ", ") or "has no kernel"
  return errors.raise("%s", printable(("unknown kernel '%s'; %s program %s"):format(name, hint, has)))
end

---An element type for arrays, buffers and local memory, laid out by this program's compiler.
---@param name string a typedef, or one such as "struct Particle"
---@param members? table a struct's members: `{ "mass", shape = { "radius" } }`
---@return clinfo.Type
function Program:getType(name, members)
  checkBuilt(self)
  return types.get(self, name, members)
end

---The compiled program by device, which `context:createProgram` takes back.
---@return table<clinfo.Device, string>
function Program:getBinaries()
  checkBuilt(self)
  local addresses = core.info(self, CL_PROGRAM_DEVICES, "pointer[]")
  local sizes, code = core.info(self, CL_PROGRAM_BINARY_SIZES, "size[]")
  if not (addresses and sizes) then
    errors.raise("clGetProgramInfo: %s", errors.status(code or CL_INVALID_VALUE))
  end
  local byAddress, binaries = {}, {}
  for position, binary in ipairs(core.programBinaries(self, sizes)) do
    byAddress[addresses[position] or 0] = binary ~= "" and binary or nil
  end
  for _, device in ipairs(core.notesOf(self).builtFor) do
    -- PoCL lists a sub-device as its parent.
    binaries[device] = byAddress[device.ID] or device.parentDevice and byAddress[device.parentDevice.ID]
  end
  return binaries
end

resource.define("program", {
  methods = { Program },
  fields = { ID = core.address, context = Program.getContext },
  describe = function(self)
    return self:isExecutable() and ("program {%s}"):format(table.concat(self:getKernelNames(), ", "))
      or "program, not built"
  end,
})
