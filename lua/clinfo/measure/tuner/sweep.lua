-- What `tuneProgram` tells of the variants that it tried: a list that prints as a table with bars.
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local sizes = require "clinfo.measure.profiling.sizes"

---@class clinfo.SweepRow
---@field defines clinfo.Defines
---@field localSize? clinfo.Size
---@field time? number the least, in milliseconds
---@field times? clinfo.ProfilingInfo
---@field reason? string in place of those three: why it cannot win

---The variants that were tried: fastest first, and then those that do not work.
---@class clinfo.ProgramSweep
---@field [integer] clinfo.SweepRow
---@field untried number combinations for which no time was left; in a huge space, at most so many
---@field cached boolean whether the winner was remembered, and so is the only row

local sweep = {}

local BAR_WIDTH, MOST_ROWS, LONGEST_REASON, MOST_REASONS = 20, 40, 300, 3

---@param reason string
---@return string
local function inOneLine(reason)
  local line = printable((reason:gsub("[ \t-\r]+", " ")))
  return utf8.len(line) > LONGEST_REASON and line:sub(1, utf8.offset(line, LONGEST_REASON) - 1) .. "..." or line
end

---@param rows string[][] all of one length; the last column is left as it is
---@return string[] lines
local function aligned(rows)
  local widths, lines = {}, {}
  for _, cells in ipairs(rows) do
    for column = 1, #cells - 1 do
      widths[column] = math.max(widths[column] or 0, #cells[column])
    end
  end
  for number, cells in ipairs(rows) do
    for column = 1, #cells - 1 do
      cells[column] = (" "):rep(widths[column] - #cells[column]) .. cells[column]
    end
    lines[number] = table.concat(cells, "  "):gsub(" +$", "")
  end
  return lines
end

---@param row clinfo.SweepRow
---@param least number the winner's time
---@return string[]
local function resultCells(row, least)
  if row.reason then
    return { inOneLine(row.reason) }
  end
  local ratio = row.time > least and row.time / least or 1
  local bar = ("#"):rep(math.max(math.floor(BAR_WIDTH / ratio + 0.5), 1))
  return { sizes.spell(row.localSize), neutral.format("%.4g ms", row.time), neutral.format("%.2f", ratio), bar }
end

---@param self clinfo.ProgramSweep
---@param space clinfo.Space
---@return string
local function tabulate(self, space)
  local rows, counts, notes = { { "local size", "least time", "ratio", "speed" } }, { slower = 0, failed = 0 }, {}
  for axis, each in ipairs(space.axes) do
    table.insert(rows[1], axis, each.name)
  end
  for _, row in ipairs(self) do
    local kind = row.reason and "failed" or "slower"
    counts[kind] = counts[kind] + 1
    if counts[kind] <= MOST_ROWS then
      rows[#rows + 1] = resultCells(row, self[1].time)
      for axis, each in ipairs(space.axes) do
        table.insert(rows[#rows], axis, printable(neutral.tostring(row.defines[each.name])))
      end
    end
  end
  for _, kind in ipairs { "slower", "failed" } do
    notes[#notes + 1] = counts[kind] > MOST_ROWS and ("not shown: %d more %s"):format(counts[kind] - MOST_ROWS, kind)
      or nil
  end
  if self.cached then
    notes[#notes + 1] = "remembered from an earlier run"
  elseif self.untried > 0 then
    notes[#notes + 1] = neutral.format("no time was left for %s%.0f more", space.isCounted and "" or "up to ",
      self.untried)
  end
  return table.concat(table.move(notes, 1, #notes, #rows + 1, aligned(rows)), "\n")
end

---@param space clinfo.Space
---@param rows clinfo.SweepRow[] which become the sweep
---@param untried number
---@param isCached boolean
---@return clinfo.ProgramSweep
function sweep.new(space, rows, untried, isCached)
  local self = { untried = untried, cached = isCached }
  for place, row in ipairs(rows) do
    self[place] = printing.mark(row)
  end
  return setmetatable(self, {
    __name = "clinfo.sweep",
    __index = errors.onlyFields("sweep", "untried cached"),
    __tostring = function()
      return tabulate(self, space)
    end,
  })
end

---Raises with the first few reasons, each in full and with the variants that share it.
---@param space clinfo.Space
---@param variants clinfo.Variant[] none of which works
function sweep.raiseReasons(space, variants)
  local groups, byReason = {}, {}
  for _, each in ipairs(variants) do
    local reason = each.reason --[[@as string]]
    byReason[reason] = byReason[reason] or {}
    groups[#groups + 1] = not byReason[reason][1] and byReason[reason] or nil
    table.insert(byReason[reason], each)
  end
  local lines = { ("no variant works, of %d that %s tried"):format(#variants, variants[2] and "were" or "was") }
  for place = 1, math.min(#groups, MOST_REASONS) do
    local group = groups[place]
    local name = space.axes[1] and space:spell(group[1].defines) or "the program"
    local others = group[2] and (" (and %d more)"):format(#group - 1) or ""
    lines[place + 1] = ("%s%s %s"):format(name, others, group[1].reason):gsub("[^\n\t]+", printable)
  end
  lines[#lines + 1] = #groups > MOST_REASONS and ("and %d other reasons"):format(#groups - MOST_REASONS) or nil
  errors.raise("%s", table.concat(lines, "\n"))
end

return sweep
