-- The OpenCL C expressions that scripts give: checking them, and blaming them when a build fails.
local errors = require "clinfo.errors"
local identifier = require "clinfo.compute.identifier"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable

---@class clinfo.Expression
---@field text string as the script gave it
---@field role string "expression", "condition" or "operator"
---@field names string[] those that it may use
---@field parameters string[] their declarations

local expression = {}

-- Compilers recurse through an expression, and crash when their stack ends.
local LONGEST, DEEPEST = 2000, 100

local IDENTIFIER, CONSTANT = identifier.PATTERN, "^[A-Z][A-Z0-9_][A-Z0-9_]+$"

local KEYWORDS = {}
for word in ([[bool char uchar short ushort int uint long ulong half float double size_t ptrdiff_t signed unsigned
  const sizeof true false void global local constant private if else for while do return switch case default break
  continue goto struct union enum typedef static extern inline volatile restrict auto register kernel]]):gmatch "%S+" do
  KEYWORDS[word] = true
end

-- Functions that treat each component of a vector as they treat a scalar.
local BY_COMPONENT = {}
for name in ([[sin cos tan sinpi cospi asin acos atan atan2 sinh cosh tanh exp exp2 exp10 expm1 log log2 log10 log1p
  pow sqrt rsqrt cbrt hypot erf erfc fabs floor ceil fmin fmax]]):gmatch "%S+" do
  BY_COMPONENT[name] = true
end

-- Lua's operators that C spells otherwise.
local IN_C = { ["and"] = "&&", ["or"] = "||", ["not"] = "!", ["~="] = "!=" }

---@param name any
function expression.checkName(name)
  if not identifier.is(name) then
    errors.raise("the variable's name '%s' is no identifier", printable(neutral.tostring(name)))
  elseif KEYWORDS[name] then
    errors.raise("the variable's name '%s' is a keyword of OpenCL C", name)
  end
end

---@param self clinfo.Expression
---@param problem string
local function refuse(self, problem)
  local text = #self.text > LONGEST and self.text:sub(1, 40) .. "..." or self.text
  errors.raise("the %s '%s' %s", self.role, printable((text:gsub("[ \t\r\n]+", " "))), problem)
end

---The text on one line, without comments, and with each character literal replaced by `literal` if given.
---@param text string
---@param literal? string
---@return string
local function stripped(text, literal)
  local pieces, at = {}, 1
  while at <= #text do
    local character = text:match("^'\\?.[0-9A-Fa-f]*'", at)
    local blank = text:match("^//[^\n]*", at) or text:match("^/%*.-%*/", at) or text:match("^[\t\r\n]", at)
    local piece = character or blank or text:sub(at, at)
    pieces[#pieces + 1], at = blank and " " or character and literal or piece, at + #piece
  end
  return table.concat(pieces)
end

---Raises unless the text stays inside the parentheses that it is put in.
---@param self clinfo.Expression
local function checkShape(self)
  if #self.text > LONGEST then
    refuse(self, ("is longer than %d characters"):format(LONGEST))
  end
  local code, depth = stripped(self.text, "0"), 0
  local stray = code:match "[;{}#\\\"'\0-\31]" or code:match "/%*" or code:match "_Pragma"
  if stray then
    refuse(self, ("must be one expression, but has '%s'"):format(printable(stray)))
  elseif not code:find "[^ ]" then
    refuse(self, "is empty")
  end
  for parenthesis in code:gmatch "[()]" do
    depth = depth + (parenthesis == "(" and 1 or -1)
    if depth < 0 then
      refuse(self, "closes a parenthesis that is not open")
    elseif depth > DEEPEST then
      refuse(self, ("is nested more than %d deep"):format(DEEPEST))
    end
  end
  if depth > 0 then
    refuse(self, "leaves a parenthesis open")
  end
end

---The first name in `code` that is not a variable, a function, a member, a type, or a constant such as M_PI.
---@param self clinfo.Expression
---@param code string
---@return string?
local function unknownName(self, code)
  local known = {}
  for _, name in ipairs(self.names) do
    known[name] = true
  end
  for name, after in code:gmatch("%f[A-Za-z0-9_.](" .. IDENTIFIER .. ") *()") do
    local isBuiltIn = KEYWORDS[name:match "^[a-z_]*"] or name:find(CONSTANT)
    if not (known[name] or isBuiltIn or code:sub(after, after) == "(") then
      return name
    end
  end
end

---Lua's `i // 2` would compile, and be `i`. So a comment after an operand must not read as the rest of the expression.
---@param self clinfo.Expression
local function checkComments(self)
  for comment in self.text:gsub("/%*.-%*/", " "):gmatch "[A-Za-z0-9_.)] *//([^\n]*)" do
    if comment:find "[A-Za-z0-9_]" and not unknownName(self, comment) then
      refuse(self, "has '//', which starts a comment in OpenCL C: '/' divides integers")
    end
  end
end

---@param self clinfo.Expression
---@return boolean
function expression.mentionsDouble(self)
  return stripped(self.text, "0"):find "%f[A-Za-z]double" ~= nil
end

---Whether it calls a function, and has nothing that would mean something else with vectors for its variables.
---@param self clinfo.Expression
---@param variables table<string, true>
---@return boolean
function expression.suitsVectors(self, variables)
  local code, hasCall = stripped(self.text), false
  for word in code:gmatch "[A-Za-z0-9_.]+" do
    if not (variables[word] or BY_COMPONENT[word] or word == "M_PI" or word:find "^[0-9.]+[eE]?[0-9]*f?$") then
      return false
    end
    hasCall = hasCall or BY_COMPONENT[word] == true
  end
  return hasCall and not code:find "[^A-Za-z0-9_.(), */+-]"
end

---The expression in parentheses, on one line.
---@param self clinfo.Expression
---@return string
function expression.code(self)
  checkShape(self)
  checkComments(self)
  return "(" .. stripped(self.text) .. ")"
end

---A function that returns the expression. It sees only its parameters and what OpenCL C has built in.
---@param self clinfo.Expression
---@param resultType string
---@param name string
---@return string
function expression.define(self, resultType, name)
  local form = "static inline __attribute__((always_inline)) %s %s(%s) {\n    return %s;\n}\n"
  return form:format(resultType, name, table.concat(self.parameters, ", "), expression.code(self))
end

---Directives that stop the compiler at a variable that is named like one of its constants, such as M_PI.
---@param self clinfo.Expression
---@return string
function expression.guardNames(self)
  local guards = {}
  for _, name in ipairs(self.names) do
    if name:find(CONSTANT) then
      guards[#guards + 1] = ("#ifdef %s\n#error no variable may be called %s, a constant of OpenCL C\n#endif\n")
        :format(name, name)
    end
  end
  return table.concat(guards)
end

---Raises with the compiler's first complaint, less its place. Later ones follow from it, and name generated source.
---@param self clinfo.Expression
---@param log string
function expression.blame(self, log)
  local complaint = log:match "error: ([^\n]*)" or log
  local said = printable((complaint:gsub("^.*:%d+:%d+[^ ]*:? ", ""):gsub("%f[_]_cl_", "")))
  local code = stripped(self.text, "0")
  local unknown, foreign = unknownName(self, code), code:match "[\128-\255]+"
  local operator = code:match "~=" or unknown
  if foreign and utf8.len(foreign) then
    refuse(self, ("has the character U+%04X, which is not ASCII: %s"):format(utf8.codepoint(foreign), said))
  elseif IN_C[operator] then
    refuse(self, ("has Lua's '%s', which is '%s' in OpenCL C: %s"):format(operator, IN_C[operator], said))
  elseif unknown then
    local form = "has the unknown variable '%s' (it may use %s): %s"
    refuse(self, form:format(unknown, table.concat(self.names, ", "), said))
  end
  refuse(self, "does not compile: " .. said)
end

---An operator, which combines `a` and `b`.
---@param text any
---@param typeName string of both
---@return clinfo.Expression
function expression.operator(text, typeName)
  local parameters = { ("const %s a"):format(typeName), ("const %s b"):format(typeName) }
  return { text = text, role = "operator", names = { "a", "b" }, parameters = parameters }
end

return expression
