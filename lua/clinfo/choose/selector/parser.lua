-- Parses a selector into a filter.
--
--   selector = [ all ]          all = any { "," any }          any = one { "|" one }
--   one      = { "!" } ( "(" all ")" | word | field operator value )
local filter = require "clinfo.choose.selector.filter"
local printable = require("clinfo.base.text").printable
local terms = require "clinfo.choose.selector.terms"

local parser = {}

local MAX_LENGTH, MAX_DEPTH = 4096, 32

-- How much of the selector a message shows.
local MAX_SHOWN = 60

---Each step returns a filter, or nil after `fail` has set `problem`.
---@class clinfo.SelectorParser
---@field text string
---@field position integer
---@field problem string?
local Parser = {}
Parser.__index = Parser

---@param from integer where the offending part starts
---@param problem string?
---@return nil
function Parser:fail(from, problem)
  local part = self.text:sub(from, math.max(from, self.position - 1)):match "^.*%S"
  local shown = part and #part > MAX_SHOWN and part:sub(1, MAX_SHOWN) .. "..." or part
  local place = shown and ("column %d, '%s'"):format(from, shown) or "its end"
  self.problem = ("bad selector at %s: %s"):format(place, problem)
  return nil
end

---Skips spaces, and then takes what the pattern matches.
---@param pattern string
---@return string?
function Parser:take(pattern)
  self.position = self.text:find("%S", self.position) or #self.text + 1
  local taken = self.text:match("^" .. pattern, self.position)
  self.position = self.position + #(taken or "")
  return taken
end

---@param quote string
---@return string?
function Parser:quotedValue(quote)
  local from, pieces = self.position - 1, {}
  repeat
    local piece, again, after = self.text:match(("^([^%s]*)%s(%s?)()"):format(quote, quote, quote), self.position)
    if not piece then
      self.position = #self.text + 1
      return self:fail(from, "this quote is never closed")
    end
    pieces[#pieces + 1], self.position = piece, after
  until again == ""
  return table.concat(pieces, quote)
end

---An unquoted value may hold parentheses in pairs, as "Intel(R)" does.
---@param from integer where the term starts
---@return string?
function Parser:value(from)
  local quote = self:take "[\"']"
  if quote then
    return self:quotedValue(quote)
  end
  local first = self.position
  repeat
    self:take "[^,|()]*"
  until not self:take "%b()"
  return self.text:sub(first, self.position - 1):match "^.*%S" or self:fail(from, "the value is missing")
end

---@return clinfo.Filter?
function Parser:term()
  local padded = self:take "[^,|()!=<>~]+"
  if not padded then
    return self:fail(self.position, "expected a term, such as gpu or mem>=4GiB")
  end
  local name, from = padded:match "^.*%S", self.position - #padded
  local operator = self:take "[!=<>~][%s!=<>~]*"
  local term, problem
  if operator then
    local value = self:value(from)
    if not value then
      return nil
    end
    term, problem = terms.comparison(name, operator, value)
  else
    term, problem = terms.word(name)
  end
  return term or self:fail(from, problem)
end

---@param depth integer
---@return clinfo.Filter?
function Parser:group(depth)
  local from = self.position - 1
  if depth > MAX_DEPTH then
    return self:fail(from, ("parentheses are nested more than %d deep"):format(MAX_DEPTH))
  end
  local inner = self:all(depth)
  if not inner or self:take "%)" then
    return inner
  elseif self.position > #self.text then
    return self:fail(from, "this parenthesis is never closed")
  end
  return self:unexpected()
end

---@param depth integer
---@return clinfo.Filter?
function Parser:one(depth)
  local isNegated = false
  while self:take "!" do
    isNegated = not isNegated
  end
  local part
  if self:take "%(" then
    part = self:group(depth + 1)
  else
    part = self:term()
  end
  return part and isNegated and filter.negate(part) or part
end

---@param separator string
---@param step fun(self: clinfo.SelectorParser, depth: integer): clinfo.Filter?
---@param combine fun(parts: clinfo.Filter[]): clinfo.Filter
---@return fun(self: clinfo.SelectorParser, depth: integer): clinfo.Filter?
local function series(separator, step, combine)
  return function(self, depth)
    local parts = {}
    repeat
      parts[#parts + 1] = step(self, depth)
    until self.problem or not self:take(separator)
    return not self.problem and combine(parts) or nil
  end
end

Parser.all = series(",", series("|", Parser.one, filter.anyOf), filter.allOf)

---@return nil
function Parser:unexpected()
  local from = self.position
  local rest = self:take "[^,|]*"
  return self:fail(from, rest and rest:find "^%)" and "no parenthesis is open" or "expected ',' or '|' before this")
end

---@param text string
---@return clinfo.Filter?
---@return string? message one line that points at the fault
function parser.parse(text)
  if #text > MAX_LENGTH then
    return nil, ("bad selector: it is %d bytes long, and the limit is %d"):format(#text, MAX_LENGTH)
  elseif not text:find "%S" then
    return filter.all
  end
  local self = setmetatable({ text = text, position = 1 }, Parser)
  local result = self:all(0)
  if result and self.position <= #text then
    result = self:unexpected()
  end
  return result, self.problem and printable(self.problem)
end

return parser
