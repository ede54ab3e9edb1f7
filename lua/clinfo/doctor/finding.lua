-- One thing that the doctor has found.
local printable = require("clinfo.base.text").printable

---A fault or an oddity, from `cl.doctor`.
---@class clinfo.Finding
---@field kind string a fixed name for what was found
---@field severity "fault"|"note" a fault stops work; a note is an oddity
---@field message string
---@field advice string what the cure does, and what else would help
---@field cure string a shell command or setting

local finding = {}

---@param kind string
---@param isFault any
---@param message string it may hold any text from drivers and files
---@param advice string
---@param cure string
---@return clinfo.Finding
function finding.new(kind, isFault, message, advice, cure)
  local severity = isFault and "fault" or "note"
  return { kind = kind, severity = severity, message = printable(message), advice = advice, cure = cure }
end

return finding
