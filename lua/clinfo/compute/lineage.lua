-- Which objects were made from which, for the calls that list them.
local core = require "clinfo.core"
local printing = require "clinfo.base.printing"

local lineage = {}

---@type table<any, table<any, integer>>
local children = setmetatable({}, { __mode = "k" })
local born = 0

---Records that `child` was made from `parent`, without keeping either alive.
---@generic T
---@param parent any
---@param child T
---@return T
function lineage.adopt(parent, child)
  children[parent] = children[parent] or setmetatable({}, { __mode = "k" })
  born = born + 1
  children[parent][child] = born
  return child
end

---The open objects of the given types that were made from `parent`, oldest first.
---@param parent any
---@param typeNames table<string, true>
---@return any[]
function lineage.childrenOf(parent, typeNames)
  local order, list = children[parent] or {}, {}
  for child in pairs(order) do
    if typeNames[core.typeOf(child)] and not core.isReleased(child) then
      list[#list + 1] = child
    end
  end
  table.sort(list, function(a, b)
    return order[a] < order[b]
  end)
  return printing.mark(list)
end

return lineage
