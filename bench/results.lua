-- Prints the table of results, a line at a time.
local results = {}

local LINE = "%-42s %12s  %-25s %9s %-19s %-9s %s"

---@class bench.Result
---@field unit string of the samples: "s", "B", "B/s", "FLOP/s", or "" for a count
---@field ours number[] a sample for each round
---@field theirs? number[] from the same rounds; nil when the peer is absent
---@field peer? string
---@field judge? "ratio"|"speed"|"excess"|"none" ours / theirs (the default), theirs / ours, ours - theirs, or none
---@field atMost? number
---@field atLeast? number

local PREFIXES = { [-3] = "n", [-2] = "u", [-1] = "m", [0] = "", "k", "M", "G", "T" }

---@param value number
---@param unit string? nil for a ratio
---@return string
local function show(value, unit)
  if not unit then
    return ("%.2fx"):format(value)
  end
  local power = value == 0 and 0 or math.max(math.floor(math.log(math.abs(value), 1000)), unit == "s" and -3 or 0)
  return ("%.4g %s%s"):format(value / 1000 ^ power, PREFIXES[power], unit)
end

---Between two samples it takes the outer, so that a few rounds never look steadier than they were.
---@param samples number[]
---@param share number
---@return number
local function quantile(samples, share)
  local sorted = table.move(samples, 1, #samples, 1, {})
  table.sort(sorted)
  return sorted[1 + (share < 0.5 and math.floor or math.ceil)(share * (#sorted - 1))]
end

---The figure that the goal is about, round by round.
---@param result bench.Result
---@return number[] figures
---@return string? unit
local function figuresOf(result)
  if not result.theirs then
    return result.ours, result.unit
  end
  local figures = {}
  for round, ours in ipairs(result.ours) do
    local theirs = result.theirs[round]
    local byJudge = { ratio = ours / theirs, speed = theirs / ours, excess = ours - theirs }
    figures[round] = byJudge[result.judge or "ratio"]
  end
  return figures, result.judge == "excess" and result.unit or nil
end

local function printLine(...)
  print((LINE:format(...):gsub(" +$", "")))
  io.stdout:flush()
end

function results.heading()
  printLine("", "median", "beside", "result", "quartiles", "goal", "")
end

---@param title string
---@param reason string
function results.absent(title, reason)
  printLine(title, "", reason, "", "", "", "")
end

---@param title string
---@param result bench.Result
function results.add(title, result)
  local ours = show(quantile(result.ours, 0.5), result.unit)
  if result.peer and not result.theirs then
    return printLine(title, ours, result.peer .. " is absent", "", "", "", "")
  end
  local theirs = result.theirs and ("%s %s"):format(show(quantile(result.theirs, 0.5), result.unit), result.peer) or ""
  if result.judge == "none" then
    return printLine(title, ours, theirs, "", "", "", "")
  end
  local figures, unit = figuresOf(result)
  local median, bound = quantile(figures, 0.5), result.atMost or result.atLeast
  local isMet = median <= (result.atMost or math.huge) and median >= (result.atLeast or -math.huge)
  printLine(
    title,
    ours,
    theirs,
    show(median, unit),
    figures[2] and ("%s..%s"):format(show(quantile(figures, 0.25), unit), show(quantile(figures, 0.75), unit)) or "",
    bound and (result.atMost and "<= " or ">= ") .. show(bound, unit) or "",
    bound and (isMet and "met" or "MISSED") or ""
  )
end

---Sets our seconds beside those of the checkout that BENCH_BASELINE names, if it names one.
---@param title string
---@param ours number[]
---@param theirs number[]?
function results.addBaseline(title, ours, theirs)
  if theirs then
    results.add(title, { unit = "s", ours = ours, peer = "baseline", theirs = theirs })
  end
end

---Says what differs between the sides of the lines above.
---@param text string
function results.note(text)
  print("  " .. text)
end

return results
