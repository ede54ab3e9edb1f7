-- Copies of the memory among a kernel's arguments, from which it is put back after each run.
local array = require "clinfo.compute.array"
local core = require "clinfo.core"

---Hold it in a `<close>` variable, which puts the memory back once more, also after an error, and frees the copies.
---@class clinfo.Snapshot
---@field package queue clinfo.Queue
---@field package copies table<any, any> by the original
local Snapshot = {}
Snapshot.__index = Snapshot

local snapshot = {}

---@class clinfo.SavedKind
---@field save fun(queue: clinfo.Queue, original: any): any
---@field restore fun(queue: clinfo.Queue, original: any, copy: any)

---By the core's name for the type. An array that a kernel takes is a shared one.
---@type table<string, clinfo.SavedKind>
local KINDS = {
  buffer = {
    save = function(queue, buffer)
      local copy = queue.context:createBuffer(buffer.type, #buffer)
      queue:putCopyBuffer(buffer, copy):finish()
      return copy
    end,
    restore = function(queue, buffer, copy)
      queue:putCopyBuffer(copy, buffer):finish()
    end,
  },
  image = {
    save = function(queue, image)
      return queue:read(image)
    end,
    restore = function(queue, image, copy)
      queue:write(image, copy)
    end,
  },
  array = {
    save = function(_, shared)
      return array.new(array.element(shared), shared)
    end,
    restore = function(_, shared, copy)
      shared:set(copy)
    end,
  },
}

---Each copy is over before the next starts, since two arguments may share memory.
function Snapshot:restore()
  self.queue:finish()
  for original, copy in pairs(self.copies) do
    if not original:isReleased() then
      KINDS[core.typeOf(original)].restore(self.queue, original, copy)
    end
  end
end

---Tries twice, in case Ctrl-C has cut the first try short.
---@param caught any the error that ends the scope, which a failure here must not hide
function Snapshot:__close(caught)
  local isRestored, failure = pcall(self.restore, self)
  if not isRestored then
    pcall(self.restore, self)
  end
  for _, copy in pairs(self.copies) do
    copy:release()
  end
  if not isRestored and caught == nil then
    error(failure, 0)
  end
end

---@param queue clinfo.Queue
---@param trials clinfo.Trial[]
---@return clinfo.Snapshot
function snapshot.take(queue, trials)
  local copies = {}
  queue:finish()
  for _, each in ipairs(trials) do
    for _, argument in pairs(each.arguments) do
      local kind = KINDS[core.typeOf(argument)]
      if kind and not copies[argument] then
        copies[argument] = kind.save(queue, argument)
      end
    end
  end
  return setmetatable({ queue = queue, copies = copies }, Snapshot)
end

return snapshot
