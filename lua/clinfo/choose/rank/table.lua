-- Lays a ranking out as the table of `lua-clinfo --rank`.
local fleet = require "clinfo.choose.rank.fleet"
local printable = require("clinfo.base.text").printable
local units = require "clinfo.base.units"
local wording = require "clinfo.choose.rank.wording"

local rankTable = {}

local BAR_WIDTH = 16
local EIGHTHS = { [0] = "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" }

local BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "31", "32", "33"

-- The last column is a driver's text of any length, so it comes last and is not padded.
local COLUMNS = { "place", "machine", "address", "flops", "bar" }
local ALIGNED_RIGHT = { place = true, flops = true }

---A cell for each column, and then `title` with the `remarks` under it.
---@class clinfo.RankRow: {[string]: any}
---@field title string
---@field remarks string[]
---@field style string?

---Never empty for a device that computes at all.
---@param share number
---@return string
local function bar(share)
  local eighths = share > 0 and math.ceil(share * BAR_WIDTH * 8) or 0
  return ("█"):rep(eighths // 8) .. EIGHTHS[eighths % 8]
end

---@param survey clinfo.Survey
---@return string?
local function labelOf(survey)
  return survey.label and printable(survey.label)
end

---@param rows clinfo.RankRow[]
---@param cards clinfo.FleetCard[]
local function addCards(rows, cards)
  local most = 0
  for _, ranked in ipairs(cards) do
    most = math.max(most, ranked.card[1].flops)
  end
  for place, ranked in ipairs(cards) do
    local best = ranked.card[1]
    rows[#rows + 1] = {
      place = tostring(place),
      machine = labelOf(ranked.survey),
      address = best.device.address,
      flops = units.formatFlops(best.flops),
      bar = bar(most > 0 and best.flops / most or 0),
      title = wording.title(best.device),
      remarks = wording.remarks(ranked.card),
      style = best.flaw and YELLOW or place == 1 and GREEN or nil,
    }
  end
end

---@param rows clinfo.RankRow[]
---@param survey clinfo.Survey
local function addRefusals(rows, survey)
  local machine = labelOf(survey)
  for _, refusal in ipairs(survey.refusals) do
    rows[#rows + 1] = {
      place = "-",
      machine = machine,
      address = refusal.device.address,
      flops = "turned down",
      title = wording.title(refusal.device),
      remarks = { printable(refusal.reason) },
      style = RED,
    }
  end
  for _, absence in ipairs(wording.absences(survey.machine)) do
    rows[#rows + 1] = { place = "-", machine = machine, title = absence, remarks = {}, style = DIM }
  end
end

---@param rows clinfo.RankRow[]
---@return table<string, integer>
local function widthsOf(rows)
  local widths = {}
  for _, column in ipairs(COLUMNS) do
    widths[column] = 0
    for _, row in ipairs(rows) do
      widths[column] = math.max(widths[column], utf8.len(row[column] or "") or 0)
    end
  end
  return widths
end

---Everything before the title. A column with nothing in it takes no room.
---@param row table
---@param widths table<string, integer>
---@return string
local function cells(row, widths)
  local line = ""
  for _, column in ipairs(COLUMNS) do
    local cell = row[column] or ""
    local padding = (" "):rep(widths[column] - utf8.len(cell))
    if widths[column] > 0 then
      line = line .. (ALIGNED_RIGHT[column] and padding .. cell or cell .. padding) .. "  "
    end
  end
  return line
end

---The table, without a final newline.
---@param surveys clinfo.Survey[]
---@param color? boolean
---@return string
function rankTable.format(surveys, color)
  local function paint(style, text)
    return color and style and ("\27[%sm%s\27[0m"):format(style, text) or text
  end
  local first = surveys[1]
  local flops = first.request.measure and "Measured" or "Estimate"
  local rows = { { place = "#", address = "Device", flops = flops, title = "Name", remarks = {}, style = BOLD } }
  rows[1].machine = first.label and "Machine"
  addCards(rows, fleet.cards(surveys))
  for _, survey in ipairs(surveys) do
    addRefusals(rows, survey)
  end
  local widths, lines = widthsOf(rows), {}
  local indent = (" "):rep(widths.place + 4)
  for _, row in ipairs(rows) do
    lines[#lines + 1] = paint(row.style, cells(row, widths) .. row.title)
    for _, remark in ipairs(row.remarks) do
      lines[#lines + 1] = indent .. paint(DIM, remark)
    end
  end
  return table.concat(lines, "\n")
end

---The table for one machine or several, and whether any device passed the filters.
---@param members clinfo.FleetMember[] at least one
---@param options {color: boolean?}
---@param ... clinfo.AnyFilter
---@return string text ends with a newline
---@return boolean matched
function rankTable.render(members, options, ...)
  local surveys, matched = fleet.survey(members, ...), false
  for _, survey in ipairs(surveys) do
    matched = matched or #survey.cards > 0
  end
  return rankTable.format(surveys, options.color) .. "\n", matched
end

return rankTable
