-- The start of a .npy file: a signature, a version, a length, and a Python dictionary that describes the data.
local neutral = require "clinfo.base.neutral"

local header = {}

---@class clinfo.NpyHeader
---@field typeName clinfo.TypeName
---@field shape integer[]
---@field isSwapped boolean its byte order is not this machine's
---@field isColumnMajor boolean

header.SIGNATURE = "\x93NUMPY"

-- NumPy's own limit.
header.MOST_AXES = 64

-- All that version 1 can hold. Only an array of records needs more.
local LONGEST = 0xFFFF

local LENGTH_FORMATS = { "<I2", "<I4", "<I4" }
local ALIGNMENT = 64
local NATIVE, FOREIGN = "<", ">"
if ("=I2"):pack(1) == (">I2"):pack(1) then
  NATIVE, FOREIGN = FOREIGN, NATIVE
end

local CODES = {
  char = "i1", uchar = "u1", short = "i2", ushort = "u2", int = "i4", uint = "u4", long = "i8", ulong = "u8",
  half = "f2", float = "f4", double = "f8",
}

local TYPES = { b1 = "uchar", c8 = "float2", c16 = "double2" }
for typeName, code in pairs(CODES) do
  TYPES[code] = typeName
end

local OTHER_KINDS = {
  O = "Python objects", S = "strings", U = "strings", M = "dates", m = "time spans", V = "raw records",
}

local BLANKS = "[ \t\r\n]*"

---Reads the few Python literals that a header has, from left to right.
---@class clinfo.NpyScanner
---@field text string
---@field at integer
local Scanner = {}
Scanner.__index = Scanner

---Passes over blanks and the pattern, if it comes next.
---@param pattern string
---@return string? found its capture, or all of it
function Scanner:take(pattern)
  self.at = self.text:match("^" .. BLANKS .. "()", self.at)
  local first, last, capture = self.text:find("^" .. pattern, self.at)
  if not first then
    return nil
  end
  self.at = last + 1
  return capture or self.text:sub(first, last)
end

---@return string?
function Scanner:string()
  return self:take "u?'([^']*)'" or self:take 'u?"([^"]*)"'
end

---@return boolean?
function Scanner:boolean()
  return ({ True = true, False = false })[self:take "True" or self:take "False"]
end

---A tuple of lengths, which Python 2 wrote with a final L.
---@return integer[]?
function Scanner:lengths()
  local lengths, mayGoOn = {}, self:take "%("
  while mayGoOn do
    local digits = self:take "([0-9]+)L?"
    local length = digits and neutral.tonumber(digits)
    if math.type(length) ~= "integer" then
      return not digits and self:take "%)" and lengths or nil
    end
    lengths[#lengths + 1] = length
    mayGoOn = self:take ","
  end
  return lengths[2] and self:take "%)" and lengths or nil
end

local READERS = { descr = Scanner.string, fortran_order = Scanner.boolean, shape = Scanner.lengths }

---@param text string
---@return table? fields
---@return string? reason
local function readFields(text)
  local scanner = setmetatable({ text = text, at = 1 }, Scanner)
  local function damaged(expected)
    return nil, ("the header is damaged: expected %s at its byte %d"):format(expected, scanner.at)
  end
  if not scanner:take "{" then
    return damaged "'{'"
  end
  local fields = {}
  while not scanner:take "}" do
    local key = scanner:string() or ""
    if not (READERS[key] and scanner:take ":") then
      return damaged "'descr':, 'fortran_order': or 'shape':"
    elseif key == "descr" and scanner:take "[%[(]" then
      return nil, "it holds records (a structured dtype): save each field as an array of its own"
    end
    fields[key] = READERS[key](scanner)
    if fields[key] == nil then
      return damaged(("a valid '%s'"):format(key))
    elseif not (scanner:take "," or scanner:take "%f[}]") then
      return damaged "',' or '}'"
    end
  end
  if not scanner:take "$" then
    return damaged "its end"
  end
  return fields
end

---@param text string the dictionary
---@return clinfo.NpyHeader?
---@return string? reason
local function parse(text)
  local fields, reason = readFields(text)
  if not fields then
    return nil, reason
  end
  for _, key in ipairs { "descr", "fortran_order", "shape" } do
    if fields[key] == nil then
      return nil, ("the header is damaged: it has no '%s'"):format(key)
    end
  end
  local order, code = fields.descr:match "^([<>|=]?)(.*)$"
  if not TYPES[code] then
    local kind = OTHER_KINDS[code:sub(1, 1)] or "values"
    return nil, ("it holds %s (dtype '%s'), for which OpenCL C has no type"):format(kind, fields.descr:sub(1, 32))
  elseif #fields.shape > header.MOST_AXES then
    return nil, ("its shape has %d axes, and the limit is %d"):format(#fields.shape, header.MOST_AXES)
  end
  return {
    typeName = TYPES[code], shape = fields.shape, isSwapped = order == FOREIGN, isColumnMajor = fields.fortran_order,
  }
end

---@param file file*
---@param size integer
---@return string? bytes all of them, or none
local function readExactly(file, size)
  local bytes = file:read(size) or ""
  return #bytes == size and bytes or nil
end

---Reads from just after the signature up to the data.
---@param file file*
---@return clinfo.NpyHeader?
---@return string? reason
function header.read(file)
  local CUT = "the file is cut short: it ends inside its header"
  local version = readExactly(file, 2)
  if not version then
    return nil, CUT
  end
  local major, minor = version:byte(1, 2)
  local format = minor == 0 and LENGTH_FORMATS[major]
  if not format then
    return nil, ("it has version %d.%d of the format; 1.0, 2.0 and 3.0 are known"):format(major, minor)
  end
  local packed = readExactly(file, format:packsize())
  local length = packed and format:unpack(packed)
  if length and length > LONGEST then
    return nil, ("its header claims %d bytes, and the limit is %d: it is damaged, or holds records"):format(
      length, LONGEST)
  end
  local text = length and readExactly(file, length)
  if not text then
    return nil, CUT
  end
  return parse(text)
end

---A shape as Python writes it.
---@param shape integer[]
---@return string
function header.tuple(shape)
  return "(" .. table.concat(shape, ", ") .. (#shape == 1 and ",)" or ")")
end

---All that comes before the data, in version 1.0.
---@param scalar string
---@param shape integer[]
---@return string
function header.write(scalar, shape)
  local code = CODES[scalar]
  local order = code:sub(2) == "1" and "|" or NATIVE
  local text = ("{'descr': '%s%s', 'fortran_order': False, 'shape': %s, }"):format(order, code, header.tuple(shape))
  local start = header.SIGNATURE .. "\1\0"
  local unpadded = start .. ("<s2"):pack(text .. "\n")
  return start .. ("<s2"):pack(text .. (" "):rep(-#unpadded % ALIGNMENT) .. "\n")
end

return header
