-- The source of the kernel that asks a program's compiler about its types, and the reading of its answers. Every driver
-- that names its parameters' types is built on Clang, whose built-ins answer for any type without knowing its kind.

---What the compiler said about a type, or about a member of a struct.
---@class clinfo.TypeFact
---@field type? string OpenCL C's own name for it, or for its innermost item; nil if it has none
---@field sizes? integer[] its bytes, and then those of the items of each dimension; nil until its layout was asked for
---@field alignment? integer in bytes; it comes with the sizes
---@field isStruct? boolean it, or its innermost item, is a struct or a union
---@field isInteger? boolean it has no name in OpenCL C, but is held as an integer: a bool or a pointer
---@field offset? integer of a member
---@field members? table<string, clinfo.TypeFact> those that have been asked for

---Names of members, each with those of its own.
---@alias clinfo.MemberNames table<string, clinfo.MemberNames>

---@class clinfo.Questions
---@field private lines string[]
---@field private readers fun(answer: integer)[] one for each number that the kernel stores
local Questions = {}
Questions.__index = Questions

local questions = { KERNEL = "clinfo_probe" }

local MOST_DIMENSIONS = 4

-- Stored first, so that a kernel which did not run is not taken for one that answered 0 to everything.
local PROOF = 0x636C696E

-- The classes that __builtin_classify_type gives; an array counts as a pointer.
local BOOL, POINTER, STRUCT, UNION = 4, 5, 12, 13

local SCALARS = { "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double" }
local HAS_HALF, HAS_DOUBLE = "defined(cl_khr_fp16)", "defined(cl_khr_fp64) || defined(__opencl_c_fp64)"

---A type that another may turn out to be, and the condition under which the compiler knows it.
---@alias clinfo.Candidate { name: string, spelling: string?, guard: string? }

---@type clinfo.Candidate[]
local VALUES = { { name = "char", spelling = "signed char" }, { name = "sampler_t" }, { name = "void" } }
for _, scalar in ipairs(SCALARS) do
  for _, width in ipairs { "", "2", "3", "4", "8", "16" } do
    local guard = scalar == "double" and HAS_DOUBLE or scalar == "half" and width ~= "" and HAS_HALF or nil
    VALUES[#VALUES + 1] = { name = scalar .. width, guard = guard }
  end
end

-- An atomic member holds a plain value.
local MEMBERS = table.move(VALUES, 1, #VALUES, 1, {})
for _, name in ipairs { "int", "uint", "float" } do
  MEMBERS[#MEMBERS + 1] = { name = name, spelling = "atomic_" .. name, guard = "__OPENCL_C_VERSION__ >= 200" }
end

---@param access string
---@return clinfo.Candidate[]
local function imageCandidates(access)
  local list = {}
  local function add(kinds, guard)
    for kind in kinds:gmatch "[^ ]+" do
      local name = ("image%s_t"):format(kind)
      list[#list + 1] = { name = name, spelling = access .. " " .. name, guard = guard }
    end
  end
  add "1d 1d_buffer 1d_array 2d 2d_array"
  add("3d", access ~= "__read_only" and "defined(cl_khr_3d_image_writes)" or nil)
  add("2d_depth 2d_array_depth", "defined(cl_khr_depth_images)")
  add("2d_msaa 2d_msaa_depth 2d_array_msaa 2d_array_msaa_depth", "defined(cl_khr_gl_msaa_sharing)")
  return list
end

local PREAMBLE = ([[
#if %s
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_gl_msaa_sharing
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
#endif
#define CLINFO_SAME __builtin_types_compatible_p
#define CLINFO_CHOOSE __builtin_choose_expr
#define CLINFO_CLASS(T) __builtin_classify_type(CLINFO_CHOOSE(CLINFO_SAME(T, half), 0, *(T *)0))
#define CLINFO_IF(condition, T) CLINFO_CHOOSE(condition, *(T *)0, (char *)0)
#define CLINFO_DECAYS(T) (CLINFO_CLASS(T) == %d)
#define CLINFO_IS_ARRAY(T) (CLINFO_DECAYS(T) && !CLINFO_SAME(T, __typeof__(1 ? CLINFO_IF(CLINFO_DECAYS(T), T) : 0)))
#define CLINFO_ITEM(T) __typeof__(CLINFO_CHOOSE(CLINFO_IS_ARRAY(T), CLINFO_IF(CLINFO_IS_ARRAY(T), T)[0], *(T *)0))
__kernel void %s(__global uint *clinfo_answers) {]]):format(HAS_HALF, POINTER, questions.KERNEL)

---@return clinfo.Questions
function questions.new()
  local self = setmetatable({ lines = {}, readers = {} }, Questions)
  for _, candidate in ipairs(VALUES) do
    -- Programs do such things as `#define float double`.
    self:add("#undef %s", candidate.name)
  end
  self:add("%s", PREAMBLE)
  self:ask(tostring(PROOF), function() end)
  return self
end

---@package
---@param format string
---@param ... any
function Questions:add(format, ...)
  self.lines[#self.lines + 1] = format:format(...)
end

---@package
---@param expression string
---@param read fun(answer: integer)
function Questions:ask(expression, read)
  self:add("clinfo_answers[%d] = %s;", #self.readers, expression)
  self.readers[#self.readers + 1] = read
end

---Declares a name for a type, and gives that name.
---@private
---@param spelling string
---@return string
function Questions:declare(spelling)
  local name = "clinfo_type_" .. #self.lines
  self:add("typedef %s %s;", spelling, name)
  return name
end

---@private
---@param typeName string
---@param candidates clinfo.Candidate[]
---@param fact clinfo.TypeFact
function Questions:askWhich(typeName, candidates, fact)
  local terms = {}
  for position, candidate in ipairs(candidates) do
    local term = ("CLINFO_SAME(%s, %s) ? %d :"):format(typeName, candidate.spelling or candidate.name, position)
    terms[position] = candidate.guard and ("\n#if %s\n%s\n#endif\n"):format(candidate.guard, term) or term
  end
  self:ask(table.concat(terms, " ") .. " 0", function(position)
    fact.type = candidates[position] and candidates[position].name
  end)
end

---Asks which of OpenCL C's own types this is. Any type's name can be asked about, also one that has no size.
---@param typeName string
---@param access? string of an image, such as "__read_only"
---@return clinfo.TypeFact fact to be filled by `read`
function Questions:identify(typeName, access)
  local fact = {}
  -- The driver gave this name, so a macro of the same name was defined only after the kernel.
  self:add("#undef %s", typeName:match "[^ ]+$")
  self:askWhich(typeName, access and imageCandidates(access) or VALUES, fact)
  return fact
end

---Asks for a type's size and dimensions, and for the same of the named members.
---@param typeName string
---@param names clinfo.MemberNames
---@return clinfo.TypeFact fact to be filled by `read`
function Questions:layOut(typeName, names)
  local fact, item = { sizes = {}, members = {} }, self:declare(typeName)
  local function addSize(size)
    fact.sizes[#fact.sizes + 1] = size > 0 and size or nil
  end
  self:ask(("sizeof(%s)"):format(item), addSize)
  self:ask(("__alignof__(%s)"):format(item), function(alignment)
    fact.alignment = alignment
  end)
  for _ = 1, MOST_DIMENSIONS do
    local outer = item
    item = self:declare(("CLINFO_ITEM(%s)"):format(outer))
    self:ask(("CLINFO_IS_ARRAY(%s) ? sizeof(%s) : 0"):format(outer, item), addSize)
  end
  self:askWhich(item, MEMBERS, fact)
  self:ask(("CLINFO_IS_ARRAY(%s) ? 0 : CLINFO_CLASS(%s)"):format(item, item), function(class)
    fact.isInteger = class == BOOL or class == POINTER
    fact.isStruct = class == STRUCT or class == UNION
  end)
  for name, inner in pairs(names) do
    local member = self:layOut(("__typeof__(((%s *)0)->%s)"):format(item, name), inner)
    self:ask(("__builtin_offsetof(%s, %s)"):format(item, name), function(offset)
      member.offset = offset
    end)
    fact.members[name] = member
  end
  return fact
end

---@return string source to add to the program's own
---@return integer count of the numbers that its kernel stores
function Questions:source()
  return table.concat(self.lines, "\n") .. "\n}\n", #self.readers
end

---Fills the facts from what the kernel stored.
---@param answers integer[]
---@return boolean hasRun
function Questions:read(answers)
  if answers[1] ~= PROOF then
    return false
  end
  for position, read in ipairs(self.readers) do
    read(answers[position])
  end
  return true
end

return questions
