-- Programs: building them, and their logs, kernels and binaries.
local binaries = require "clinfo.compute.build.binaries"
local build = require "clinfo.compute.build"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local kernel = require "clinfo.compute.kernel"
local linker = require "clinfo.compute.build.linker"
local logs = require "clinfo.compute.build.logs"
local options = require "clinfo.compute.options"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local resource = require "clinfo.compute.resource"
local signatures = require "clinfo.compute.signatures"
local sortedKeys = require "clinfo.base.sorted_keys"
local types = require "clinfo.compute.types"

---The outcome of the last build is noted, since PoCL claims success for devices that it left out.
---@class clinfo.ProgramNotes: clinfo.Scope
---@field devices clinfo.Device[]
---@field create? fun(devices?: clinfo.Device[]): userdata makes it afresh in the driver; nil for a linked program
---@field source? string nil for a binary, SPIR-V or a linked program
---@field joined? clinfo.JoinedSource the source as the driver has it
---@field isBinary? boolean
---@field origin? clinfo.BinaryOrigin for a binary that `getBinaries` gave
---@field needsCompiler? boolean it is not to come from the cache
---@field recipe? clinfo.Recipe of the last build, if that succeeded
---@field linkage? clinfo.Linkage in place of that, if it was compiled or linked
---@field recompiled table<integer, clinfo.Program> the units that have been compiled again, by position
---@field key? string of the last build in the cache
---@field binaryType clinfo.BinaryType
---@field links table<string, string> the folders that the last build knew by another path
---@field cachedLogs? table<clinfo.Device, string> only if the last build came from the cache
---@field builtFor clinfo.Device[] empty unless the last build succeeded
---@field statuses table<clinfo.Device, "BUILD_SUCCESS"|"BUILD_ERROR">
---@field facts clinfo.ProgramFacts
---@field recoverSignatures? fun() adds to the facts the signatures that the driver has forgotten

---What the last build, compilation or link made of it.
---@alias clinfo.BinaryType "NONE"|"COMPILED_OBJECT"|"LIBRARY"|"EXECUTABLE"

---The last build again with more source; nil if that fails.
---@alias clinfo.BuildWith fun(more: string, devices: clinfo.Device[]): clinfo.Program?

---What has been learned about the last build, as plain data.
---@class clinfo.ProgramFacts
---@field signatures table<string, clinfo.Parameter[]> by kernel
---@field types table<string, clinfo.TypeFact> the compiler's answers, by type
---@field units? { types: table<string, clinfo.TypeFact> }[] the same for each unit of a linked program
---@field homes? table<string, integer|false> the unit of each kernel of a linked program; false if it has no source

---Source or a binary, which `build` makes into kernels.
---@class clinfo.Program: clinfo.OpenCLObject
---@field context clinfo.Context
local Program = {}

local CL_PROGRAM_KERNEL_NAMES = 0x1168
local CL_INVALID_KERNEL_NAME = -46
local UNFINISHED = { COMPILED_OBJECT = "compiled but not linked", LIBRARY = "a library" }

---The context that it belongs to.
---@return clinfo.Context
function Program:getContext()
  return core.check(self, "program").context
end

---The devices that the program is for.
---@return clinfo.Device[]
function Program:getCLDevices()
  return printing.mark { table.unpack(core.check(self, "program").devices) }
end

---The text that it was made from.
---@return string? source nil for a binary, SPIR-V or a linked program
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
  return printing.mark(statuses)
end

---Whether it has been built or linked for a device, so that it gives kernels.
---@return boolean
function Program:isExecutable()
  return core.check(self, "program").binaryType == "EXECUTABLE"
end

---What the compiler said; without a device, for each that it spoke of, under that device's name if there are several.
---@param device? clinfo.Device
---@return string
function Program:getBuildLog(device)
  local notes, texts = core.check(self, "program"), {}
  local devices = device ~= nil and { device } or notes.devices
  for _, each in ipairs(devices) do
    if statusOn(self, each) ~= "BUILD_NONE" then
      local log = notes.cachedLogs and notes.cachedLogs[each] or core.buildLog(self, each)
      log = logs.translate(log, notes.joined and notes.joined.pieces, notes.links):match "^.*[^ \t-\r]"
      texts[#texts + 1] = log and (devices[2] and ("%s:\n"):format(each) or "") .. log
    end
  end
  return table.concat(texts, "\n")
end

---@param devices clinfo.Device[]
local function checkCompilers(devices)
  for _, device in ipairs(devices) do
    if device.compilerAvailable == false then
      errors.raise("%s has no compiler (CL_DEVICE_COMPILER_AVAILABLE): it runs only binaries", device)
    end
  end
end

---Forgets the earlier build, and makes the program afresh: drivers do not build one again while a command, or on
---rusticl a finished one's event, refers to it.
---@param self clinfo.Program
local function renew(self)
  local notes = core.notesOf(self)
  if not notes.source and core.notesOf(notes.context).quirks.buildsBinariesOnce then
    errors.raise "on this driver a program from a binary or SPIR-V is built only once: create another"
  end
  local fresh <close> = notes.create() --[[@as clinfo.Program]]
  if not core.swapPrograms(self, fresh) then
    -- Kernels that were dropped count until they are collected.
    collectgarbage()
    if not core.swapPrograms(self, fresh) then
      errors.raise "a program cannot be built again while it has kernels: release them first"
    end
  end
  build.forget(notes)
end

---Reads the options, and readies the program for a run of the compiler.
---@param self clinfo.Program
---@param request clinfo.BuildRequest
---@return clinfo.Device[] devices
---@return string[] words
---@return string[] folders
local function prepare(self, request)
  local notes = core.notesOf(self)
  if not notes.create then
    errors.raise "a linked program cannot be built or compiled again: link its parts again instead"
  end
  local devices = request.devices[1] and check.among(notes.devices, request.devices) or notes.devices
  local words, folders = options.parse(request, core.notesOf(notes.context).quirks)
  if notes.source then
    checkCompilers(devices)
  end
  if next(notes.statuses) then
    renew(self)
  end
  return devices, words, folders
end

---@param self clinfo.Program
---@param request clinfo.BuildRequest
---@param call string
---@param status integer
---@return clinfo.Program self
local function conclude(self, request, call, status)
  if status ~= 0 then
    local hasLog, log = pcall(Program.getBuildLog, self)
    build.raise(call, status, hasLog and log or "", request.words)
  elseif request.listener then
    request.listener(self)
  end
  return self
end

---Compiles and links, or raises with the build log. A build replaces the one before, for all devices.
---It takes, in any order: options, a table of defines, the devices to build for, a function to call afterwards.
---@param ... string|string[]|table<string, string|number|boolean>|clinfo.Device|fun(program: clinfo.Program)
---@return clinfo.Program self
function Program:build(...)
  local notes, request = core.check(self, "program"), options.read(...)
  if request.headers then
    errors.raise "build takes no headers: give them to compile, and then call context:link"
  end
  local devices, words, folders = prepare(self, request)
  local status = notes.source and build.fromSource(self, devices, words, folders)
    or build.fromCode(self, devices, words)
  return conclude(self, request, "clBuildProgram", status)
end

---Compiles for `context:link`, or raises with the build log.
---It takes what `build` takes, and `{ headers = { ["name.h"] = source } }` for the source to include.
---@param ... string|string[]|table<string, any>|clinfo.Device|fun(program: clinfo.Program)
---@return clinfo.Program self
function Program:compile(...)
  local notes, request = core.check(self, "program"), options.read(...)
  linker.checkSupport(notes.context)
  if notes.isBinary then
    errors.raise "a binary cannot be compiled: give that of a compiled program or a library straight to context:link"
  end
  local devices, words, folders = prepare(self, request)
  local status = notes.source and build.fromSource(self, devices, words, folders, request.headers or {})
    or build.objectFromCode(self, devices, words)
  return conclude(self, request, "clCompileProgram", status)
end

---@param self clinfo.Program
local function checkBuilt(self)
  local notes = core.check(self, "program")
  if notes.binaryType == "NONE" then
    local hasFailed = select(2, next(notes.statuses)) == "BUILD_ERROR"
    errors.raise("the program is not built: %s", hasFailed and "it failed; see getBuildLog()" or "call build() first")
  elseif notes.binaryType ~= "EXECUTABLE" then
    errors.raise("the program is %s: give it to context:link first", UNFINISHED[notes.binaryType])
  end
end

---@param self clinfo.Program
---@return string[]? names as the source has them; nil before OpenCL 1.2
---@return table<string, string> symbols the driver's name for each, also under that name itself
local function listedNames(self)
  checkBuilt(self)
  local names, symbols, listed = {}, {}, core.info(self, CL_PROGRAM_KERNEL_NAMES, "string")
  for symbol in (listed or ""):gmatch "[^; \t-\r]+" do
    local name = signatures.sourceName(self, symbol)
    names[#names + 1], symbols[name], symbols[symbol] = name, symbol, symbol
  end
  return listed and names, symbols
end

---@param self clinfo.Program
---@param name string
local function checkNameFits(self, name)
  local longest = core.notesOf(self.context).quirks.longestKernelName
  if longest and #name > longest then
    errors.raise("kernel '%s...' needs a name of at most %d bytes: this driver aborts on a longer one",
      printable(name:sub(1, 20)), longest)
  end
end

---@param self clinfo.Program
---@param name string one that the program has
---@param symbol string the driver's name for it
---@return clinfo.Kernel
local function createKernel(self, name, symbol)
  checkNameFits(self, symbol)
  local isMade, made = pcall(core.createKernel, self, symbol)
  if isMade then
    return kernel.wrap(made, self, name, symbol)
  elseif core.failedCall(made) == CL_INVALID_KERNEL_NAME then
    errors.raise("%s\nkernel '%s' may call a function that is declared but not defined", errors.cause(made),
      printable(name))
  end
  error(made, 0)
end

---Every kernel, by name.
---@return table<string, clinfo.Kernel>
function Program:createCLKernels()
  local kernels, names, symbols = {}, listedNames(self)
  -- One by one where the names are known, since Oclgrind's call for all of them gives NULL for one that it cannot make.
  for _, name in ipairs(names or {}) do
    kernels[name] = createKernel(self, name, symbols[name])
  end
  for _, made in ipairs(names and {} or core.createKernels(self)) do
    local each = kernel.wrap(made, self)
    kernels[each.name] = each
  end
  return printing.mark(kernels)
end

---The kernels' names, in the driver's order where it tells one and else sorted.
---@return string[]
function Program:getKernelNames()
  local names = listedNames(self)
  if names then
    return printing.mark(names)
  end
  local kernels = self:createCLKernels()
  for _, each in pairs(kernels) do
    each:release()
  end
  return printing.mark(sortedKeys(kernels))
end

---A new kernel object for the kernel of that name.
---@param name string
---@return clinfo.Kernel
function Program:createCLKernel(name)
  local names, symbols = listedNames(self)
  names = names or Program.getKernelNames(self)
  for _, known in ipairs(names) do
    if name == known or name == (symbols[known] or known) then
      return createKernel(self, name, symbols[name] or name)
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
  local notes = core.check(self, "program")
  if not UNFINISHED[notes.binaryType] then
    for _, name in ipairs(listedNames(self) or {}) do
      checkNameFits(self, name)
    end
    -- A kernel that cannot be made has no signature, but the others are still of use in the binary.
    pcall(signatures.ofProgram, self)
  end
  local byDevice = binaries.of(self)
  for _, binary in pairs(byDevice) do
    binaries.remember(binary, { facts = notes.facts, recipe = notes.recipe, linkage = linker.plainLinkage(notes) })
  end
  return printing.mark(byDevice)
end

---C code may keep the id that it is given before the first build, so that build must not put another in its place.
---@param self clinfo.Program
---@return integer
local function address(self)
  local notes = core.check(self, "program")
  notes.needsCompiler = notes.needsCompiler or next(notes.statuses) == nil
  return core.address(self)
end

resource.define("program", {
  methods = { Program },
  fields = { ID = address, context = Program.getContext },
  describe = function(self)
    return self:isExecutable() and ("program {%s}"):format(table.concat(self:getKernelNames(), ", "))
      or "program, " .. (UNFINISHED[core.notesOf(self).binaryType] or "not built")
  end,
})
