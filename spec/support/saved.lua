-- What the specs of saved reports share: sample reports in every form, and machines as plain data to compare.
local cl = require "clinfo"
local machine = require "clinfo.model.machine"
local machines = require "spec.support.fake_machines"

local saved = {}

saved.FORMS = { "human", "raw", "json", "amd" }

function saved.render(description, form, options)
  options = options or {}
  options.machine, options.format = machine.fromDescription(description), form
  return cl.report(options)
end

-- The report of a laptop with three platforms, one of them NVIDIA's.
function saved.sample(form)
  local description = machines.laptop()
  description.loader = {
    CL_ICDL_NAME = "Loader",
    CL_ICDL_VENDOR = "Nobody",
    CL_ICDL_VERSION = "2.3.1",
    CL_ICDL_OCL_VERSION = "OpenCL 3.0",
  }
  return saved.render(description, form)
end

local function copy(value, spell)
  if type(value) ~= "table" then
    return type(value) == "string" and spell(value) or value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = copy(item, spell)
  end
  return result
end

-- A copy of a description's platforms in which no string has padding.
function saved.trimmed(platforms)
  return copy(platforms, function(text)
    return text:match "^ *(.-) *$"
  end)
end

-- A copy of a description's platforms in which every run of spaces is one.
function saved.collapsed(platforms)
  return copy(platforms, function(text)
    return (text:gsub(" +", " "))
  end)
end

function saved.describe(text)
  return assert(cl.parse(text)).description
end

-- The message with which the text is refused.
function saved.refusal(text)
  local loaded, message = cl.parse(text)
  assert(loaded == nil, "the report was accepted")
  return message
end

-- Replaces the first `old`, taken literally.
function saved.replace(text, old, new)
  local first, last = assert(text:find(old, 1, true))
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

return saved
