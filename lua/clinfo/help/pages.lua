-- Lays the help out: a page for a type, a page for one member, and a list of members.
local catalogue = require "clinfo.help.catalogue"
local neutral = require "clinfo.base.neutral"

local pages = {}

local WIDTH, COLUMN = 110, 42

---One member of one type.
---@alias clinfo.HelpEntry { topic: clinfo.HelpTopic, member: clinfo.HelpMember }

---@param text string
---@return integer
local function widthOf(text)
  return utf8.len(text) or #text
end

---Adds words to the last line, and goes on in new ones that start with `indent` spaces.
---@param lines string[]
---@param text string
---@param indent integer
local function flow(lines, text, indent)
  for word in text:gmatch "[^ ]+" do
    local line = lines[#lines]
    if not line:find "[^ ]$" then
      lines[#lines] = line .. word
    elseif widthOf(line) + 1 + widthOf(word) <= WIDTH then
      lines[#lines] = line .. " " .. word
    else
      lines[#lines + 1] = (" "):rep(indent) .. word
    end
  end
end

---@param lines string[]
---@param text string
---@param indent integer
local function addParagraph(lines, text, indent)
  lines[#lines + 1] = (" "):rep(indent)
  flow(lines, text, indent + (indent > 0 and 2 or 0))
end

---@param lines string[]
---@param left string
---@param right string it starts a line of its own if the left is too wide
local function addRow(lines, left, right)
  addParagraph(lines, left, 2)
  if right ~= "" then
    lines[#lines + 1] = widthOf(lines[#lines]) > COLUMN - 2 and "" or nil
    lines[#lines] = lines[#lines] .. (" "):rep(COLUMN - widthOf(lines[#lines]))
    flow(lines, right, COLUMN)
  end
end

---@param typeText string
---@return string
local function short(typeText)
  return (typeText:gsub("clinfo%.", ""):gsub("^%((.*)%)$", "%1"):gsub("%(([0-9A-Za-z]+)%)%[", "%1["))
end

---@param value clinfo.HelpValue
---@return string
local function typeAndText(value)
  return short(value.type) .. (value.text ~= "" and value.type ~= "" and ": " or "") .. value.text
end

---@param text string
---@return string
local function firstSentence(text)
  return text:match "^(.-[^.]%.) [A-Z`]" or text
end

---As a script writes it: "queue:launch", "cl.select".
---@param topic clinfo.HelpTopic
---@param member clinfo.HelpMember
---@return string
function pages.nameOf(topic, member)
  return topic.title .. (member.isMethod and ":" or ".") .. member.name
end

---@param member clinfo.HelpMember
---@return string arguments nothing for a field
local function argumentsOf(member)
  local names = {}
  for position, parameter in ipairs(member.parameters or {}) do
    local name = parameter.name
    if name == "..." then
      name = (parameter.type:match "^clinfo%.([0-9A-Za-z]+)%??$" or "") .. name
    end
    names[position] = parameter.isOptional and ("[%s]"):format(name) or name
  end
  return member.usage or member.parameters and ("(%s)"):format(table.concat(names, ", ")) or ""
end

---@param member clinfo.HelpMember
---@return string
local function summaryOf(member)
  return member.parameters and firstSentence(member.text) or typeAndText(member)
end

---The `CL_` name of the property that a field or a getter reads.
---@param member clinfo.HelpMember
---@return string?
function pages.propertyOf(member)
  return member.text:match "^`(CL_[0-9A-Za-z_]+)`"
end

---Fields of which the same is said share a row.
---@param lines string[]
---@param heading string
---@param members clinfo.HelpMember[]
---@param say fun(member: clinfo.HelpMember): string
local function addFields(lines, heading, members, say)
  local rows, byText = {}, {}
  for _, member in ipairs(members) do
    local text = say(member)
    if not byText[text] then
      byText[text] = { text = text }
      rows[#rows + 1] = byText[text]
    end
    table.insert(byText[text], member.name .. argumentsOf(member))
  end
  lines[#lines + 1] = rows[1] and "\n" .. heading
  for _, row in ipairs(rows) do
    addRow(lines, table.concat(row, ", "), row.text)
  end
end

---@param topic clinfo.HelpTopic
---@return string
local function headingOf(topic)
  local class = topic.class
  local meaning = class.isAlias and " = " .. short(class.type):gsub("|", " | ") or ""
  return topic.title .. meaning .. (class.text ~= "" and ": " .. class.text or "")
end

---The methods come last, where a terminal still shows them after a device's properties.
---@param topic clinfo.HelpTopic
---@return string
function pages.ofType(topic)
  local lines, properties, fields, functions = {}, {}, {}, {}
  for _, member in ipairs(topic.members) do
    if pages.propertyOf(member) then
      properties[#properties + 1] = member
    else
      table.insert(member.parameters and functions or fields, member)
    end
  end
  addParagraph(lines, headingOf(topic), 0)
  addFields(lines, "Properties, as fields and as methods", properties, function(member)
    return member.text
  end)
  addFields(lines, "Fields", fields, summaryOf)
  lines[#lines + 1] = functions[1] and (functions[1].isMethod and "\nMethods" or "\nFunctions")
  for _, member in ipairs(functions) do
    addRow(lines, pages.nameOf(topic, member) .. argumentsOf(member), summaryOf(member))
  end
  return table.concat(lines, "\n")
end

---The module, and the types that have methods.
---@return string
function pages.ofModule()
  local lines, titles = { pages.ofType(catalogue.byClass.clinfo), "" }, {}
  for _, topic in ipairs(catalogue.topics) do
    for _, member in ipairs(topic ~= catalogue.byClass.clinfo and topic.members or {}) do
      if member.parameters then
        titles[#titles + 1] = topic.title
        break
      end
    end
  end
  neutral.sort(titles)
  addParagraph(lines, 'For more, try cl.help "cl.select", cl.help "queue:launch", cl.help(value) or one of these '
    .. "names: " .. table.concat(titles, ", ") .. ".", 0)
  return table.concat(lines, "\n")
end

---Spells out the aliases and the tables of options that the parameters name.
---@param lines string[]
---@param parameters clinfo.HelpValue[]
local function addGlossary(lines, parameters)
  local isExplained = {}
  for _, parameter in ipairs(parameters) do
    for name in parameter.type:gmatch "clinfo%.[0-9A-Za-z]+" do
      local topic = catalogue.byClass[name]
      if topic and not isExplained[name] and (topic.class.isAlias or name:find "Options$") then
        lines[#lines + 1] = next(isExplained) == nil and "" or nil
        isExplained[name] = true
        addParagraph(lines, topic.class.isAlias and headingOf(topic) or short(name) .. " has:", 2)
        for _, field in ipairs(topic.members) do
          addRow(lines, field.name, summaryOf(field))
        end
      end
    end
  end
end

---@param entry clinfo.HelpEntry
---@return string
function pages.ofMember(entry)
  local lines, member = {}, entry.member
  for _, form in ipairs { member, table.unpack(member.overloads or {}) } do
    addParagraph(lines, pages.nameOf(entry.topic, form) .. argumentsOf(form), 0)
  end
  addParagraph(lines, member.parameters and member.text or typeAndText(member), 2)
  lines[#lines + 1] = member.parameters and (member.parameters[1] or member.results[1]) and ""
  for _, parameter in ipairs(member.parameters or {}) do
    addRow(lines, parameter.name, typeAndText(parameter))
  end
  for position, result in ipairs(member.results or {}) do
    addRow(lines, (position == 1 and "returns " or "and ") .. (result.name or ""), typeAndText(result))
  end
  addGlossary(lines, member.parameters or {})
  return table.concat(lines, "\n")
end

---@param entries clinfo.HelpEntry[]
---@return string
function pages.ofList(entries)
  local lines = {}
  for _, entry in ipairs(entries) do
    addRow(lines, pages.nameOf(entry.topic, entry.member) .. argumentsOf(entry.member), summaryOf(entry.member))
  end
  return table.concat(lines, "\n")
end

return pages
