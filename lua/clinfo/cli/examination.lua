-- What --doctor prints, for this machine and for saved ones alike.

local doctor = require "clinfo.doctor"
local json = require "clinfo.base.json"
local requirements = require "clinfo.doctor.requirements"
local results = require "clinfo.cli.results"

local KEYS = { "kind", "severity", "message", "advice", "cure" }
local FLEET_KEYS = { "file", table.unpack(KEYS) }

---@class clinfo.Examination
---@field package settings clinfo.Settings
---@field package parts string[] a text for each machine, or a JSON object for each finding
---@field package status? integer
local Examination = {}
Examination.__index = Examination

---@param machine? clinfo.Machine this one unless given
---@param file? string its name in a fleet
function Examination:add(machine, file)
  local settings = self.settings
  local findings = doctor.examine { machine = machine, timeout = settings.timeout, required = settings.required }
  self.status = doctor.hasFault(findings) and results.NO or self.status
  if not settings.json then
    return table.insert(self.parts, results.heading(file) .. doctor.render(findings))
  end
  for _, found in ipairs(findings) do
    local fields = setmetatable({ file = file }, { __index = found })
    table.insert(self.parts, json.record(fields, file and FLEET_KEYS or KEYS))
  end
end

---@return clinfo.CommandResult
function Examination:result()
  if self.settings.json then
    return { output = json.object { json.member("findings", json.array(self.parts)) } .. "\n", status = self.status }
  end
  return { output = table.concat(self.parts, "\n"), status = self.status }
end

local examination = {}

---@param settings clinfo.Settings
---@return clinfo.Examination
function examination.new(settings)
  requirements.check(settings.required) -- a wrong selector is no machine's fault
  return setmetatable({ settings = settings, parts = {} }, Examination)
end

return examination
