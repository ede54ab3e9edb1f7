-- Reads LuaLS annotations: classes with their fields and functions, and aliases.
local annotations = {}

---A field, a parameter or a result.
---@class clinfo.HelpValue
---@field name? string
---@field type string
---@field isOptional? boolean
---@field text string

---A field or a function of a class.
---@class clinfo.HelpMember: clinfo.HelpValue
---@field parameters? clinfo.HelpValue[] only of a function, and without `self`
---@field results? clinfo.HelpValue[]
---@field isMethod? boolean
---@field usage? string its arguments, where the comment spells them on a line of their own: `(a, [b,] c)`
---@field overloads? clinfo.HelpMember[]

---A class, or an alias.
---@class clinfo.HelpClass
---@field name string
---@field text string
---@field type string a class's parents, or what an alias stands for
---@field isAlias? boolean
---@field members clinfo.HelpMember[]

local BRACKETS = { ["("] = "^%b()", ["{"] = "^%b{}", ["["] = "^%b[]", ["<"] = "^%b<>", ['"'] = '^%b""' }

---Cuts text at the first separator that is outside brackets.
---@param text string
---@param separator string a pattern
---@return string head
---@return string rest
local function cut(text, separator)
  local at = 1
  while at <= #text do
    local _, last = text:find("^" .. separator, at)
    if last then
      return text:sub(1, at - 1), text:sub(last + 1)
    end
    _, last = text:find(BRACKETS[text:sub(at, at)] or "^.", at)
    at = (last or at) + 1
  end
  return text, ""
end

---A type ends at a space, unless that follows a colon or a comma.
---@param text string
---@return string type
---@return string rest
local function cutType(text)
  return cut(text, "%f[ :,] ")
end

---@param name string
---@param typeText string
---@param text string
---@return clinfo.HelpValue
local function value(name, typeText, text)
  return { name = name:match "[^?]*", type = typeText, isOptional = name:sub(-1) == "?", text = text }
end

---Reads "name? type text".
---@param line string
---@return clinfo.HelpValue
local function namedValue(line)
  local name, rest = line:match "^(%S+) *(.*)"
  return value(name, cutType(rest))
end

---@param member clinfo.HelpMember
---@param parameters clinfo.HelpValue[]
local function setParameters(member, parameters)
  if parameters[1] and parameters[1].name == "self" then
    member.isMethod = true
    table.remove(parameters, 1)
  end
  member.parameters = parameters
end

---Gives a member whose type is "fun(a: A, b?: B): R" its parameters and results.
---@param member any
---@return clinfo.HelpMember
local function expand(member)
  local list, results = member.type:match "^fun(%b())(.*)"
  if not list or results:find "^|" then
    return member
  end
  local parameters, rest = {}, list:sub(2, -2)
  while rest ~= "" do
    local parameter
    parameter, rest = cut(rest, ", ")
    local name, typeText = parameter:match "^([^:]*):? *(.*)"
    parameters[#parameters + 1] = value(name, typeText, "")
  end
  setParameters(member, parameters)
  member.results = { results ~= "" and { type = results:sub(3), text = "" } or nil }
  return member
end

---What the comment above a definition says.
---@class clinfo.HelpComment
---@field [integer] string its lines of prose
---@field tags table<string, string[]> the rest of each line, by its tag
---@field usage? string

---@param comment clinfo.HelpComment
---@param name string
---@param names? string its parameters, as the code lists them
---@return clinfo.HelpMember
local function definition(comment, name, names)
  local tags = comment.tags
  local member = { name = name, type = tags.type and tags.type[1] or "", text = table.concat(comment, " ") }
  member.usage, member.overloads = comment.usage, {}
  for position, line in ipairs(tags.overload or {}) do
    member.overloads[position] = expand { name = name, type = line }
  end
  if tags.type or not names then
    return expand(member)
  end
  local declared, parameters = {}, {}
  for _, line in ipairs(tags.param or {}) do
    local parameter = namedValue(line)
    declared[parameter.name] = parameter
  end
  for each in names:gmatch "[0-9A-Za-z_.]+" do
    -- A `...` that is not declared only catches mistakes.
    local isHidden = each == "..." and not declared[each]
    parameters[#parameters + 1] = not isHidden and (declared[each] or value(each, "", "")) or nil
  end
  setParameters(member, parameters)
  member.results = {}
  for position, line in ipairs(tags["return"] or {}) do
    local typeText, rest = cutType(line)
    local resultName, text = rest:match "^(%S*) *(.*)"
    member.results[position] = { name = resultName ~= "" and resultName or nil, type = typeText, text = text }
  end
  return member
end

---@param classes table<string, clinfo.HelpClass>
---@param comment clinfo.HelpComment
---@return clinfo.HelpClass? class the one that the comment declares
local function declare(classes, comment)
  local text = table.concat(comment, " ")
  for _, line in ipairs(comment.tags.alias or {}) do
    local name, meaning = line:match "^(%S+) *(.*)"
    classes[name] = { name = name, text = text, type = meaning, isAlias = true, members = {} }
  end
  if not comment.tags.class then
    return nil
  end
  local name, parents = comment.tags.class[1]:match "^([0-9A-Za-z.]+):? *(.*)"
  local class = { name = name, text = text, type = parents, members = {} }
  for _, line in ipairs(comment.tags.field or {}) do
    class.members[#class.members + 1] = not line:find "^package " and expand(namedValue(line)) or nil
  end
  classes[name] = class
  return class
end

---@param lines string
---@return clinfo.HelpComment
local function readComment(lines)
  local comment = { tags = {} }
  for line in lines:gmatch "%-%-%-([^\n]*)" do
    local tag, rest = line:match "^@(%S+) *(.*)"
    if tag then
      comment.tags[tag] = comment.tags[tag] or {}
      table.insert(comment.tags[tag], rest)
    elseif line:find "^`%b()`$" then
      comment.usage = line:sub(2, -2)
    else
      comment[#comment + 1] = line
    end
  end
  return comment
end

---Adds what a file declares. A function belongs to the class that was declared for the local table that holds it.
---@param source string
---@param classes table<string, clinfo.HelpClass> by name
function annotations.read(source, classes)
  local byLocal, lines = {}, ""
  source = source:gsub("\r", "") .. "\n\n"
  for start, line in source:gmatch "()([^\n]*)\n" do
    if line:find "^%-%-%-" then
      lines = lines .. line .. "\n"
    else
      local holder, mark, name = line:match "^function ([0-9A-Za-z_]+)([.:])([0-9A-Za-z_]+)"
      local self = mark == ":" and "self " or ""
      local names = holder and self .. source:match("%b()", start --[[@as integer]])
      if not holder then
        holder, name = line:match "^([0-9A-Za-z_]+)%.([0-9A-Za-z_]+) = "
      end
      if byLocal[holder] and not name:find "^__" then
        table.insert(byLocal[holder].members, definition(readComment(lines), name, names))
      elseif lines:find "@class " or lines:find "@alias " then
        byLocal[line:match "^local ([0-9A-Za-z_]+) = " or ""] = declare(classes, readComment(lines))
      end
      lines = ""
    end
  end
end

return annotations
