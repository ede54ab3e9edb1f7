-- CLUtils' helpers for source text.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"

local source = {}

---@param path any
---@return string?
---@return string? reason
local function readFile(path)
  local file <close>, reason = neutral.open(errors.checkType(path, "string", "a path"), "rb")
  if not file then
    return nil, reason
  end
  local contents, failure = neutral.call(file.read, file, "a")
  return contents, failure and ("%s: %s"):format(path, failure)
end

---@param paths string|string[]
---@return string[]? contents of each file
---@return string? reason why one cannot be read
function source.readSource(paths)
  errors.checkType(paths, "string|table", "the path or list of paths")
  local contents = {}
  for position, path in ipairs(type(paths) == "table" and paths or { paths }) do
    local text, reason = readFile(path)
    if not text then
      return nil, printable(reason --[[@as string]])
    end
    contents[position] = text
  end
  return printing.mark(contents)
end

---The fields between delimiters. Empty ones stay, except a final one.
---@param text string
---@param delimiter string plain text, not a pattern
---@return string[]
function source.split(text, delimiter)
  errors.checkType(text, "string", "the text")
  if type(delimiter) ~= "string" or delimiter == "" then
    errors.raise("the delimiter must be a string that is not empty, got %s", core.describe(delimiter))
  end
  local fields, from = {}, 1
  while from <= #text do
    local stop = text:find(delimiter, from, true) or #text + 1
    fields[#fields + 1], from = text:sub(from, stop - 1), stop + #delimiter
  end
  return printing.mark(fields)
end

---@param text string
---@return string text
---@return integer length in bytes, without a terminator
function source.makeKernelPair(text)
  return text, #errors.checkType(text, "string", "the source")
end

return source
