-- Saves a machine to a file.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local gather = require "clinfo.reports.gather"
local json = require "clinfo.reports.write.json"
local printable = require("clinfo.base.text").printable

local save = {}

---Writes a machine as clinfo's JSON. The file is replaced whole or not at all.
---@param source clinfo.Machine
---@param path string
---@return true?
---@return string? message
function save.toFile(source, path)
  errors.checkType(path, "string", "the path")
  local description = source.description or assert(gather.snapshot().description)
  local written, message = core.replaceFile(path, json.write(description))
  if not written then
    return nil, printable(message --[[@as string]])
  end
  return true
end

return save
