-- The listeners of events. Drivers never call into Lua, so the core has them called after each wait or poll.
local core = require "clinfo.core"

local listeners = {}

---@class clinfo.Listening
---@field context clinfo.Context
---@field event clinfo.Event
---@field listener fun(event: clinfo.Event, status: integer)
---@field number integer counts the registrations
---@field turn integer the command's place in its queue
---@field status? integer once the command is over

---The listeners of commands that end in order, from `first` to `last`. Only the earliest needs to be asked about.
---@class clinfo.ListenerLine
---@field [integer] clinfo.Listening
---@field first integer
---@field last integer
---@field isSorted boolean by turn

---An in-order queue has one line, and any other event a line of its own.
---@type table<clinfo.Context, table<clinfo.Queue|clinfo.Event, clinfo.ListenerLine>>
local lines = setmetatable({}, { __mode = "k" })

---Those whose commands are over, and whom no call is about to tell.
---@type clinfo.Listening[]
local due = {}
local registered = 0

---Has the core report the context's progress, until `takeDue` finds no line in it.
---@param context clinfo.Context
---@return table<clinfo.Queue|clinfo.Event, clinfo.ListenerLine>
local function listenTo(context)
  core.listen(context, true)
  lines[context] = lines[context] or {}
  return lines[context]
end

---@param event clinfo.Event
---@param queue clinfo.Queue?
---@param listener fun(event: clinfo.Event, status: integer)
function listeners.add(event, queue, listener)
  local context, turn = core.ownerOf(queue or event), core.eventTurn(event)
  local key = queue and not core.notesOf(queue).outOfOrder and queue or event
  local own = listenTo(context)
  local line = own[key] or { first = 1, last = 0, isSorted = true }
  line.isSorted = line.isSorted and (not line[line.last] or line[line.last].turn <= turn)
  registered, line.last = registered + 1, line.last + 1
  line[line.last] = { context = context, event = event, listener = listener, number = registered, turn = turn }
  own[key] = line
end

---@param line clinfo.ListenerLine
local function sortByTurn(line)
  local entries = table.move(line, line.first, line.last, 1, {})
  table.sort(entries, function(a, b)
    return a.turn < b.turn
  end)
  table.move(entries, 1, #entries, line.first, line)
  line.isSorted = true
end

---Moves the listeners of the commands that are over to `due`, and drops those of released events.
---@param line clinfo.ListenerLine
local function advance(line)
  if not line.isSorted then
    sortByTurn(line)
  end
  while line.first <= line.last do
    local entry = line[line.first]
    if not entry.event:isReleased() then
      entry.status = core.eventStatus(entry.event, true)
      if entry.status > 0 then
        return
      end
      due[#due + 1] = entry
    end
    line[line.first], line.first = nil, line.first + 1
  end
end

---@return clinfo.Listening[]? nil if there are none
local function takeDue()
  for context, own in pairs(lines) do
    for key, line in pairs(own) do
      advance(line)
      own[key] = line.first <= line.last and line or nil
    end
    if not next(own) then
      lines[context] = nil
      if not context:isReleased() then
        core.listen(context, false)
      end
    end
  end
  local batch = due
  due = {}
  return batch[1] and batch
end

---@param batch clinfo.Listening[]
local function putBack(batch)
  for _, entry in ipairs(batch) do
    if not entry.event:isReleased() then
      due[#due + 1] = entry
      listenTo(entry.context)
    end
  end
end

---Tells them in the order of their registration. A listener that waits does not find the rest of its batch due, so
---calls do not nest as deep as the batch is long; if one raises, the rest are put back for the next wait or poll.
---@param batch clinfo.Listening[]
local function tell(batch)
  table.sort(batch, function(a, b)
    return a.number > b.number
  end)
  local _ <close> = setmetatable(batch, { __close = putBack })
  while batch[1] do
    local entry = table.remove(batch)
    if not entry.event:isReleased() then
      entry.listener(entry.event, entry.status)
    end
  end
end

function core.onProgress()
  for batch in takeDue do
    tell(batch)
  end
end

return listeners
