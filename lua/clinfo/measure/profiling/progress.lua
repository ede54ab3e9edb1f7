-- A line on standard error that shows how far a long measurement has come, if a person is watching.
local core = require "clinfo.core"
local printable = require("clinfo.base.text").printable

---Hold it in a `<close>` variable, so that the line is erased at the end and on an error.
---@class clinfo.Progress
---@field package isWatched boolean
---@field package width integer of the text on the screen
local Progress = {}
Progress.__index = Progress

local progress = {}

local BAR_WIDTH = 20

-- A line that wraps cannot be erased, so the whole stays within 80 columns.
local LONGEST_LABEL = 44

---Overwrites with spaces rather than with an escape code, which works on any terminal.
---@param self clinfo.Progress
---@param text string
local function draw(self, text)
  io.stderr:write("\r", (" "):rep(self.width), "\r", text):flush()
  self.width = #text
end

---@param label string what is being done now
---@param done integer steps
---@param total integer
function Progress:show(label, done, total)
  if self.isWatched then
    local filled = math.min(BAR_WIDTH * done // math.max(total, 1), BAR_WIDTH)
    local bar = ("#"):rep(filled) .. ("."):rep(BAR_WIDTH - filled)
    draw(self, ("[%s] %d/%d %s"):format(bar, done, total, printable(label:sub(1, LONGEST_LABEL))))
  end
end

function Progress:__close()
  if self.width > 0 then
    draw(self, "")
  end
end

---@return clinfo.Progress
function progress.new()
  return setmetatable({ isWatched = core.isTerminal(io.stderr), width = 0 }, Progress)
end

return progress
