-- `cl.help`: finds the page for a name, a function or an object.
local catalogue = require "clinfo.help.catalogue"
local class = require "clinfo.base.class"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local pages = require "clinfo.help.pages"
local printing = require "clinfo.base.printing"
local properties = require "clinfo.model.properties"
local queries = require "clinfo.compat.lowlevel.queries"

local help = {}

-- More members of one name get a line each, and not a page.
local MOST_PAGES = 2
local MOST_RELATED, SHORTEST_PART, LONGEST_NAME = 20, 3, 100

-- Objects whose `__name` is not their class's.
local CLASSES = { scalar = "TypedArgument", localMemory = "TypedArgument", Findings = "Finding" }

---Lower case, whatever the locale.
---@param name string
---@return string
local function fold(name)
  return (name:gsub("[A-Z]", function(letter)
    return string.char(letter:byte() | 0x20)
  end))
end

---@type table<string, clinfo.HelpTopic>
local topics = {}
for _, topic in ipairs(catalogue.topics) do
  for _, name in ipairs { fold(topic.title), fold(topic.class.name:match "[^.]*$") } do
    topics[name] = topic.class.isAlias and topics[name] or topic
  end
end

---@param name string a title, a class or a `__name`
---@return clinfo.HelpTopic?
local function topicNamed(name)
  name = name:gsub("^clinfo%.", "")
  return topics[fold(CLASSES[name] or name)]
end

---@param accepts fun(member: clinfo.HelpMember, topic: clinfo.HelpTopic): any
---@return clinfo.HelpEntry[]
local function search(accepts)
  local entries = {}
  for _, topic in ipairs(catalogue.topics) do
    for _, member in ipairs(topic.members) do
      entries[#entries + 1] = accepts(member, topic) and { topic = topic, member = member } or nil
    end
  end
  return entries
end

---@param entries clinfo.HelpEntry[]
---@return string?
local function show(entries)
  if #entries > MOST_PAGES then
    return pages.ofList(entries)
  end
  local texts = {}
  for position, entry in ipairs(entries) do
    texts[position] = pages.ofMember(entry)
  end
  return texts[1] and table.concat(texts, "\n\n")
end

---A property's fields and getters, or the low-level call that answers the query.
---@param name string
---@return string?
local function onQuery(name)
  local row = properties.byName[name]
  return show(search(function(member)
    return row and pages.propertyOf(member) == row.name or queries[member.name] and queries[member.name][name]
  end))
end

---The nearest spelling, and the members whose names hold the word.
---@param word string
---@param owner? clinfo.HelpTopic
---@return string
local function onUnknown(word, owner)
  local names, part = {}, #word >= SHORTEST_PART and fold(word)
  local related = search(function(member, topic)
    if owner and topic ~= owner then
      return false
    end
    names[member.name], names[pages.propertyOf(member) or member.name] = true, true
    names[owner and member.name or topic.title] = true
    return part and fold(member.name):find(part, 1, true)
  end)
  local text = errors.explainUnknown(owner and owner.title .. " member" or "name", word, names)
  if not related[1] then
    return text
  end
  local more = #related > MOST_RELATED and ("\n  and %d more"):format(#related - MOST_RELATED) or ""
  local list = pages.ofList { table.unpack(related, 1, math.min(#related, MOST_RELATED)) }
  return ("%s\nThese have it in their names:\n%s%s"):format(text, list, more)
end

---@param topic clinfo.HelpTopic
---@return string
local function onTopic(topic)
  return topic == catalogue.byClass.clinfo and pages.ofModule() or pages.ofType(topic)
end

---@param name string a type, a member with or without its receiver, or a `CL_` name
---@return string
local function onName(name)
  name = name:sub(1, LONGEST_NAME):match "^ *(.-)[ ()]*$"
  local receiver, word = name:match "([0-9A-Za-z_]+)[.:]([0-9A-Za-z_]+)$"
  -- A receiver that is no type is the script's own variable.
  local owner = receiver and topicNamed(receiver)
  word = word or name
  local members = search(function(member, topic)
    return member.name == word and topic == (owner or topic)
  end)
  local topic = (not owner or owner == catalogue.byClass.clinfo and not members[1]) and topicNamed(word)
  if not topic then
    return show(members) or onQuery(word) or onUnknown(word, owner)
  end
  return onTopic(topic) .. (members[1] and "\n\nSee also\n" .. pages.ofList(members) or "")
end

---@param wanted function
---@param cl clinfo
---@return string
local function onFunction(wanted, cl)
  local methodsOf = { [catalogue.byClass.clinfo] = cl }
  for name, methods in pairs(class.methodsOf) do
    methodsOf[topicNamed(name) or name] = methods
  end
  return show(search(function(member, topic)
    return methodsOf[topic] and rawget(methodsOf[topic], member.name) == wanted
  end)) or "this function is not one of the module's"
end

---@param value any
---@return clinfo.HelpTopic?
local function topicOf(value)
  local name = getmetatable(value)
  if type(name) == "table" then
    name = rawget(name, "__name")
  end
  return type(name) == "string" and name:find "^clinfo" and topicNamed(name) or nil
end

---@param value any
---@return string
local function onValue(value)
  local topic = topicOf(value)
  local item = printing.isPlain(value) and topicOf(select(2, next(value)))
  if topic then
    return onTopic(topic)
  elseif item then
    return ("This is a table of items of the type %s.\n\n%s"):format(item.title, onTopic(item))
  elseif core.typeOf(value) == "null" then
    return onName "cl.null"
  end
  local what = printing.isPlain(value) and "an ordinary table, which pairs and print show" or core.describe(value)
  return ("this is %s; cl.help() lists what the module offers"):format(what)
end

---@param subject any
---@param cl clinfo
---@return string
function help.on(subject, cl)
  if subject == nil or subject == "" then
    return pages.ofModule()
  elseif type(subject) == "string" then
    return onName(subject)
  elseif type(subject) == "function" then
    return onFunction(subject, cl)
  end
  return onValue(subject)
end

return help
