-- Saved reports: reads any form of them into a machine.
local errors = require "clinfo.errors"
local forms = require "clinfo.reports.read.forms"
local machine = require "clinfo.model.machine"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local refusal = require "clinfo.reports.read.refusal"

local saved = {}

local LARGEST = 16 * 1024 * 1024

---@param text string
---@return clinfo.Machine?
---@return string? message
function saved.parse(text)
  if #errors.checkType(text, "string", "the report") > LARGEST then
    return nil, "the report is larger than the limit of 16 MiB"
  end
  local description, message = refusal.catch(forms.describe, text)
  if not description then
    return nil, message
  end
  return machine.fromDescription(description), nil
end

---Reads the report in an open file, no further than just past the limit, so that an endless file is refused too.
---@param file file*
---@param name string begins a message
---@return clinfo.Machine?
---@return string? message
function saved.read(file, name)
  local loaded
  local text, message = neutral.call(file.read, file, LARGEST + 1)
  if not message then
    loaded, message = saved.parse(text or "")
  end
  if not loaded then
    return nil, ("%s: %s"):format(printable(name), message)
  end
  return loaded
end

---@param path string
---@return clinfo.Machine?
---@return string? message
function saved.load(path)
  if errors.checkType(path, "string", "the path"):find "\0" then
    return nil, printable(path) .. ": the path has a NUL byte"
  end
  local file <close>, message = neutral.open(path, "rb")
  if not file then
    return nil, printable(message --[[@as string]])
  end
  return saved.read(file, path)
end

return saved
