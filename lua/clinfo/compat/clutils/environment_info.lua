-- CLUtils' CLEnvInfo: the indices at which one part of an application finds its objects in a shared CLEnv.
local check = require "clinfo.compute.check"
local class = require "clinfo.base.class"
local errors = require "clinfo.errors"
local printing = require "clinfo.base.printing"

---A record of indices into a CLEnv.
---@class clinfo.CLEnvInfo
---@field pIdx integer platform
---@field dIdx integer device
---@field ctxIdx integer context
---@field qIdx integer[] queues
---@field pgIdx integer program
local CLEnvInfo = {}

local info = {}

---A copy with only one of the queues.
---@param position integer in `qIdx`
---@return clinfo.CLEnvInfo
function CLEnvInfo:getCLEnvInfo(position)
  if check.count(position, "the position in qIdx", 1) > #self.qIdx then
    errors.raise("qIdx has no position %d: the last is %d", position, #self.qIdx)
  end
  return info.new(self.pIdx, self.dIdx, self.ctxIdx, { self.qIdx[position] }, self.pgIdx)
end

local metatable = class.define("CLEnvInfo", CLEnvInfo, function(self)
  local form = "CLEnvInfo {pIdx = %s, dIdx = %s, ctxIdx = %s, qIdx = {%s}, pgIdx = %s}"
  return form:format(self.pIdx, self.dIdx, self.ctxIdx, table.concat(self.qIdx, ", "), self.pgIdx)
end)

---@param pIdx? integer
---@param dIdx? integer
---@param ctxIdx? integer
---@param qIdx? integer[]
---@param pgIdx? integer
---@return clinfo.CLEnvInfo
function info.new(pIdx, dIdx, ctxIdx, qIdx, pgIdx)
  local queues = {}
  for position, index in ipairs(errors.checkType(qIdx or { 1 }, "table", "qIdx")) do
    queues[position] = check.count(index, "each of qIdx", 1)
  end
  return setmetatable({
    pIdx = check.count(pIdx or 1, "pIdx", 1),
    dIdx = check.count(dIdx or 1, "dIdx", 1),
    ctxIdx = check.count(ctxIdx or 1, "ctxIdx", 1),
    qIdx = printing.mark(queues),
    pgIdx = check.count(pgIdx or 1, "pgIdx", 1),
  }, metatable)
end

return info
