-- Tells the core what each parameter of a kernel takes: from the driver's words where those settle it, and else from
-- a probe of the program's compiler.
local core = require "clinfo.core"
local elements = require "clinfo.compute.elements"
local errors = require "clinfo.errors"
local imageKinds = require "clinfo.compute.image_kinds"
local members = require "clinfo.compute.types.members"
local neutral = require "clinfo.base.neutral"
local probe = require "clinfo.compute.types.probe"
local scopes = require "clinfo.compute.types.scopes"
local signatures = require "clinfo.compute.signatures"
local types = require "clinfo.compute.types"
local wrapper = require "clinfo.compute.types.wrapper"

local parameters = {}

local SPACE_LOCAL, SPACE_PRIVATE, TYPE_PIPE = 0x119C, 0x119E, 8
local POINTER_SPACES = { [0x119B] = "__global", [SPACE_LOCAL] = "__local", [0x119D] = "__constant" }
local ACCESS = { [0x11A0] = "__read_only", [0x11A1] = "__write_only", [0x11A2] = "__read_write" }
local NOT_OF_THE_TYPE = { const = "", volatile = "", restrict = "", unsigned = "u" }
for _, space in pairs(POINTER_SPACES) do
  NOT_OF_THE_TYPE[space] = ""
end
local IMAGES = {
  image1d_t = imageKinds.IMAGE1D, image1d_buffer_t = imageKinds.IMAGE1D_BUFFER,
  image1d_array_t = imageKinds.IMAGE1D_ARRAY, image3d_t = imageKinds.IMAGE3D,
  image2d_t = imageKinds.IMAGE2D, image2d_depth_t = imageKinds.IMAGE2D,
  image2d_array_t = imageKinds.IMAGE2D_ARRAY, image2d_array_depth_t = imageKinds.IMAGE2D_ARRAY,
}
local DEPTH_IMAGES = { image2d_depth_t = true, image2d_array_depth_t = true }
local MULTISAMPLE_IMAGES = {
  image2d_msaa_t = true, image2d_msaa_depth_t = true, image2d_array_msaa_t = true, image2d_array_msaa_depth_t = true,
}

---The type of the value, of what a pointer points at, or of the items if that is an array. Drivers differ on spaces,
---qualifiers and "unsigned int".
---@param parameter clinfo.Parameter
---@return string
local function spellingOf(parameter)
  local words = (parameter.typeName:gsub("%b[]", ""):gsub("%*", " ", 1) .. " "):gsub("([^ ]+) +", NOT_OF_THE_TYPE)
  return words:match "^ *(.-) *$"
end

---@param parameter clinfo.Parameter
---@return boolean
local function isPipe(parameter)
  return parameter.qualifiers & TYPE_PIPE ~= 0
end

---@param parameter clinfo.Parameter
---@return string? access if it is an image
local function imageAccess(parameter)
  local isOther = isPipe(parameter) or parameter.typeName:find "%*" or elements.builtIn[spellingOf(parameter)]
  return not isOther and ACCESS[parameter.access] or nil
end

---@param name string
---@return string? image the image type of OpenCL C that the name holds
local function imageIn(name)
  local image = name:match "%f[A-Za-z0-9_]image[123]d[a-z_]*_t$"
  return (IMAGES[image] or MULTISAMPLE_IMAGES[image]) and image
end

---@param name string
---@return boolean
local function isStructByName(name)
  return (name:find "^struct " or name:find "^union ") ~= nil
end

---What to ask the compiler, if the driver's name for the type says too little.
---@param parameter clinfo.Parameter
---@return string? key of the answer among the program's facts
---@return { name: string, access: string? }?
local function questionOn(parameter)
  local name, access = spellingOf(parameter), imageAccess(parameter)
  local isPlain = elements.builtIn[name] or imageIn(name) or name == "void" or name == "sampler_t" or name == "queue_t"
  if isPlain or isStructByName(name) or not probe.isTypeName(name) then
    return nil
  end
  return access and access .. " " .. name or name, { name = name, access = access }
end

---Asks at once about the parameters of every kernel in a scope, so that it needs only one such probe.
---@param program clinfo.Program
---@param scope clinfo.Scope
local function identifyAll(program, scope)
  local wanted = {}
  for symbol, signature in pairs(signatures.ofProgram(program)) do
    for _, parameter in ipairs(signature) do
      local key, question = questionOn(parameter)
      if key and scopes.ofKernel(program, symbol).facts == scope.facts then
        wanted[key] = question
      end
    end
  end
  probe.identify(scope, wanted)
end

---@param notes clinfo.KernelNotes
---@param parameter clinfo.Parameter
---@return string name OpenCL C's own for the type, if there is one and it is known; else the driver's
---@return clinfo.TypeFact? fact if the compiler has been asked
local function resolve(notes, parameter)
  local key = questionOn(parameter)
  local scope = key and scopes.ofKernel(notes.program, notes.symbol)
  if scope and not scope.facts.types[key] then
    identifyAll(notes.program, scope)
  end
  local fact = scope and scope.facts.types[key]
  return fact and fact.type or spellingOf(parameter), fact
end

---@param parameter clinfo.Parameter
---@param name string
---@param fact clinfo.TypeFact?
---@return clinfo.ParameterKind
local function kindOf(parameter, name, fact)
  if isPipe(parameter) then
    return "pipe"
  elseif name == "queue_t" then
    return "unsupported"
  elseif name == "sampler_t" then
    return "sampler"
  elseif imageAccess(parameter) then
    return MULTISAMPLE_IMAGES[imageIn(name)] and "multisample" or "image"
  elseif parameter.space ~= SPACE_PRIVATE then
    return parameter.space == SPACE_LOCAL and "local" or "buffer"
  elseif elements.builtIn[name] then
    return "value"
  end
  return (fact or isStructByName(name) and probe.isTypeName(name)) and "struct" or "hidden"
end

---How a wrapper declares the parameter.
---@param parameter clinfo.Parameter
---@param kind clinfo.ParameterKind
---@param name string
---@return string
local function declaration(parameter, kind, name)
  if kind == "image" or kind == "multisample" then
    return imageAccess(parameter) .. " " .. name
  elseif kind == "buffer" or kind == "local" then
    return ("%s void *"):format(POINTER_SPACES[parameter.space])
  end
  return name
end

---@param notes clinfo.KernelNotes
---@param name string
---@return clinfo.TypeFact? layout of a type that the source declares, if the compiler tells it
local function layoutOf(notes, name)
  if elements.builtIn[name] or not probe.isTypeName(name) then
    return nil
  end
  local scope = scopes.ofKernel(notes.program, notes.symbol)
  return probe.layOut(scope, { [name] = {} }) and scope.facts.types[name] or nil
end

---@param notes clinfo.KernelNotes
---@param name string
---@return clinfo.Element? packet the type that a pipe carries, if the compiler tells it
local function packetOf(notes, name)
  local layout = layoutOf(notes, name)
  return layout and types.elementOf(layout, name) or elements.builtIn[name]
end

---Describes every parameter of a kernel that the core has just made.
---@param kernel any
---@param notes clinfo.KernelNotes
function parameters.describe(kernel, notes)
  local quirks, declarations, needsWrapper = core.notesOf(notes.program.context).quirks, {}, false
  local isMissed = { image = quirks.missesImagesBehindTypedefs, sampler = quirks.missesSamplersBehindTypedefs }
  for position = 1, notes.numArgs do
    local parameter = notes.signature and notes.signature[position]
    if parameter then
      local name, fact = resolve(notes, parameter)
      local kind, image = kindOf(parameter, name, fact), imageIn(name)
      local isAlias = fact ~= nil or parameter.typeName:find "%[" ~= nil
      declarations[position] = declaration(parameter, kind, name)
      needsWrapper = needsWrapper or isMissed[kind] == true and questionOn(parameter) ~= nil
      notes.structs[position] = kind == "struct" and { typeName = name } or nil
      notes.packets[position] = kind == "pipe" and packetOf(notes, name) or nil
      core.describeParameter(kernel, position, kind, parameter.name, parameter.typeName,
        notes.packets[position] or elements.builtIn[name], isAlias, parameter.access,
        IMAGES[image] and IMAGES[image].code, DEPTH_IMAGES[image])
    else
      core.describeParameter(kernel, position)
    end
  end
  if needsWrapper then
    wrapper.substitute(kernel, notes, declarations)
  end
end

---A struct parameter, as far as it is known.
---@class clinfo.StructParameter
---@field typeName string
---@field fact? clinfo.TypeFact
---@field element? clinfo.Element made from that fact; this keeps its layout alive for the core

---@param notes clinfo.KernelNotes
---@param position integer
---@return fun(format: string, ...: any)
local function refuser(notes, position)
  local parameter = notes.signature[position]
  return function(format, ...)
    local message = "kernel '%s', argument %d (%s %s): %s"
    errors.raise(message, notes.name, position, parameter.typeName, parameter.name, neutral.format(format, ...))
  end
end

---Gives a struct parameter the members that its value names.
---@param kernel clinfo.Kernel
---@param position integer
---@param names clinfo.MemberNames
---@return boolean hasChanged
local function extend(kernel, position, names)
  local notes = core.notesOf(kernel)
  local scope, parameter = scopes.ofKernel(notes.program, notes.symbol), notes.signature[position]
  local struct = notes.structs[position] --[[@as clinfo.StructParameter]]
  if not probe.layOut(scope, { [struct.typeName] = names }) then
    if probe.layOut(scope, { [struct.typeName] = {} }) then
      refuser(notes, position)("%s", members.explainFailure(scope, struct.typeName, names))
    end
    notes.structs[position] = nil
    core.describeParameter(kernel, position, "hidden", parameter.name, parameter.typeName)
    return true
  end
  local fact = scope.facts.types[struct.typeName]
  if fact == struct.fact then
    return false
  end
  local element = types.elementOf(fact, struct.typeName)
  core.describeParameter(kernel, position, element.layout and "struct" or "value", parameter.name, parameter.typeName,
    element, true)
  struct.fact, struct.element = fact, element
  return true
end

---Tells the core how a pointer to a struct must be aligned, which only a slice of a shared array can fail to be.
---@param kernel clinfo.Kernel
---@param position integer
---@return boolean hasChanged
local function align(kernel, position)
  local notes = core.notesOf(kernel)
  local parameter = notes.signature and notes.signature[position]
  local name = parameter and resolve(notes, parameter) or "void"
  local layout = name ~= "void" and layoutOf(notes, name)
  return core.alignPointer(kernel, position, layout and layout.alignment or 1)
end

---The core calls this when an argument needs a struct, or names a member, that it does not know. It then starts again,
---so this must either change a parameter or raise.
---@param kernel clinfo.Kernel
---@param first integer the position of the first value
---@param ... any
function core.learnStructs(kernel, first, ...)
  local notes, wanted, used = core.check(kernel, "kernel"), {}, {}
  for position = first, first + select("#", ...) - 1 do
    local struct, value = notes.structs[position], select(position - first + 1, ...)
    if struct then
      used[position], wanted[struct.typeName] = {}, wanted[struct.typeName] or {}
      members.usedBy(value, used[position], refuser(notes, position))
      members.usedBy(value, wanted[struct.typeName], refuser(notes, position))
    end
  end
  -- One probe serves all the arguments. If it fails, each is tried alone to find the one to blame.
  probe.layOut(scopes.ofKernel(notes.program, notes.symbol), wanted)
  local hasChanged = false
  for position = first, first + select("#", ...) - 1 do
    hasChanged = used[position] and extend(kernel, position, used[position]) or hasChanged
    hasChanged = core.typeOf((select(position - first + 1, ...))) == "array" and align(kernel, position) or hasChanged
  end
  if not hasChanged then
    errors.raise("kernel '%s': a struct's table changed while it was being passed", notes.name)
  end
end

return parameters
