-- Ten times the size: time and memory, beside those of a tenth.
local process = require "bench.process"
local results = require "bench.results"

-- Linear is ten times, and a fifth more allows for caches and for the collector's steps.
local LINEAR = 12

-- A fleet keeps a few lines of text for each report. A whole machine would take many times this.
local BYTES_A_REPORT = 8000

local ROUNDS = 5
local MEASURES = { { "time", "s" }, { "resident", "B" }, { "Lua's heap", "B" } }

---@param title string
---@param size integer
---@param run fun(size: integer): string gives the line that bench/scaled.lua prints
---@param measures? integer how many of MEASURES apply
---@param rounds? integer
---@return number[] resident the samples of the whole size
local function compare(title, size, run, measures, rounds)
  local whole, tenth = { {}, {}, {} }, { {}, {}, {} }
  local function sample(samples, line)
    for measure, figure in ipairs { line:match "(%S+)\t(%S+)\t(%S+)" } do
      table.insert(samples[measure], tonumber(figure))
    end
  end
  for _ = 1, rounds or ROUNDS do
    sample(tenth, run(size // 10))
    sample(whole, run(size))
  end
  for measure, names in ipairs { table.unpack(MEASURES, 1, measures or #MEASURES) } do
    results.add(("%s, %s"):format(title, names[1]), {
      unit = names[2], ours = whole[measure], peer = "a tenth", theirs = tenth[measure], atMost = LINEAR,
    })
  end
  return whole[2]
end

-- The elements are not in Lua's heap.
compare("10^8 elements", 100000000, function(size)
  return process.ask("lua5.4 bench/scaled.lua elements " .. size)
end, 2)

local FLEET = 10000
local folder = process.ask "mktemp -d"
process.ask(([[lua5.4 -e 'assert(require "clinfo".snapshot():save "%s/report")']]):format(folder))
for _, size in ipairs { 1, FLEET // 10, FLEET } do
  local copy = "cd '%s' && mkdir %d && cd %d && seq %d | xargs -n 500 sh -c 'tee \"$@\" <../report' sh >/dev/null"
  process.ask(copy:format(folder, size, size, size))
end
local resident = compare("a folder of 10,000 reports", FLEET, function(size)
  return process.ask(("lua5.4 bench/scaled.lua reports %d '%s'"):format(size, folder))
end, 2, 1)
results.add("resident for each report", { unit = "B", ours = { resident[1] / FLEET }, atMost = BYTES_A_REPORT })
process.ask(("rm -r '%s'"):format(folder))

if not process.useFakeDriver(1) then
  return results.absent("256 devices", "the fake driver is absent")
end
compare("256 devices", 256, function(size)
  process.useFakeDriver(size)
  return process.ask("lua5.4 bench/scaled.lua devices " .. size)
end)
