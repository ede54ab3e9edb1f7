-- Lays a ranking out as the table of `lua-clinfo --rank`.
local fleet = require "clinfo.choose.rank.fleet"
local printable = require("clinfo.base.text").printable
local units = require "clinfo.base.units"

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

---@param file string?
---@return string?
local function labelOf(file)
  return file and printable(file)
end

---@param rows clinfo.RankRow[]
---@param cards clinfo.FleetEntry[]
local function addCards(rows, cards)
  local most = 0
  for _, card in ipairs(cards) do
    most = math.max(most, card.flops)
  end
  for place, card in ipairs(cards) do
    rows[#rows + 1] = {
      place = tostring(place),
      machine = labelOf(card.file),
      address = card.address,
      flops = units.formatFlops(card.flops),
      bar = bar(most > 0 and card.flops / most or 0),
      title = card.title,
      remarks = card.remarks,
      style = card.isFlawed and YELLOW or place == 1 and GREEN or nil,
    }
  end
end

---@param rows clinfo.RankRow[]
---@param summary clinfo.Summary
local function addRefusals(rows, summary)
  local machine = labelOf(summary.file)
  for _, refusal in ipairs(summary.refusals) do
    rows[#rows + 1] = {
      place = "-",
      machine = machine,
      address = refusal.address,
      flops = "turned down",
      title = refusal.title,
      remarks = refusal.remarks,
      style = RED,
    }
  end
  for _, absence in ipairs(summary.absences) do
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
---@param summaries clinfo.Summary[] at least one
---@param color? boolean
---@return string
function rankTable.format(summaries, color)
  local function paint(style, text)
    return color and style and ("\27[%sm%s\27[0m"):format(style, text) or text
  end
  local first = summaries[1]
  local flops = first.isMeasured and "Measured" or "Estimate"
  local rows = { { place = "#", address = "Device", flops = flops, title = "Name", remarks = {}, style = BOLD } }
  rows[1].machine = first.file and "Machine"
  addCards(rows, fleet.cards(summaries))
  for _, summary in ipairs(summaries) do
    addRefusals(rows, summary)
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

return rankTable
